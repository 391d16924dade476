#include "mwif_pbem/mailbox/pile.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/mailbox/protocols.h"

namespace mwif::mailbox {
namespace {

constexpr ByteView separator = "From ";
constexpr std::size_t longest_mbox_line = 64 * limits::kib;
constexpr std::size_t longest_separator = 1000;
constexpr int deepest_folder = 32;

/// Growing by doubling would take three times the memory of a large message.
void append_to_message(Bytes& message, ByteView more) {
  if (message.size() + more.size() > 8 * limits::mib) {
    message.reserve(limits::email_bytes + limits::mib);
  }
  message += more;
}

/// Takes a file in pieces. It is one message, unless it starts as an mbox does.
class Splitter {
 public:
  Splitter(std::string name, const Reader& reader) : name_(std::move(name)), reader_(&reader) {}

  void add(ByteView piece) {
    append_to_message(pending_, piece);
    if (count_ == 0 && !pending_.starts_with(separator)) {
      if (pending_.size() > limits::email_bytes) {
        throw too_large(name_);
      }
      return;
    }
    std::size_t start = 0;
    for (std::size_t end = end_of_run(start); end != Bytes::npos; end = end_of_run(start)) {
      add_line(ByteView(pending_).substr(start, end + 1 - start));
      start = end + 1;
    }
    pending_.erase(0, start);
    if (pending_.size() > longest_mbox_line) {
      add_line(std::exchange(pending_, {}));
    }
  }

  void finish() {
    if (count_ == 0) {
      reader_->take(name_, std::move(pending_));
      return;
    }
    add_line(pending_);
    hand_over(count_ == 1 ? name_ : numbered());
  }

 private:
  [[nodiscard]] std::string numbered() const {
    return fmt::format("{}, message {}", name_, count_);
  }

  /// The end of the whole lines from `start` that hold no "From ", or else of the line there.
  [[nodiscard]] std::size_t end_of_run(std::size_t start) const {
    const std::size_t end = pending_.find('\n', start);
    const std::size_t mark = pending_.find(separator, start);
    return end == Bytes::npos || mark < end ? end : pending_.rfind('\n', mark);
  }

  /// Not every program escapes a "From " in the text, but only a separator has a time of day.
  static bool is_separator(ByteView line) {
    return line.starts_with(separator) && line.size() <= longest_separator &&
           std::ranges::any_of(split(line, " "), [](const std::string& word) {
             const Strings parts = split(trim(word), ":");
             return parts.size() >= 2 && std::ranges::all_of(parts, is_digits);
           });
  }

  /// Lines without a "From " come several at a time, and a long line in several pieces.
  void add_line(ByteView line) {
    const bool starts = std::exchange(at_line_start_, line.ends_with('\n'));
    if (count_ == 0 || (starts && is_separator(line))) {
      if (count_ > 0) {
        hand_over(numbered());
      }
      ++count_;
    } else if (message_.size() <= limits::email_bytes) {
      const bool escaped =
          starts && line.starts_with('>') &&
          line.substr(std::min(line.find_first_not_of('>'), line.size())).starts_with(separator);
      append_to_message(message_, line.substr(escaped ? 1 : 0));
    }
  }

  void hand_over(const std::string& source) {
    Bytes message = std::exchange(message_, {});
    if (message.size() > limits::email_bytes) {
      reader_->miss(too_large(source));
    } else {
      reader_->take(source, std::move(message));
    }
  }

  std::string name_;
  const Reader* reader_;
  Bytes pending_;
  Bytes message_;
  bool at_line_start_ = true;
  std::size_t count_ = 0;  ///< Of an mbox's messages, begun so far.
};

void read_messages(const std::optional<Path>& file, const Reader& reader) {
  Splitter splitter(file ? file->string() : "the standard input", reader);
  read_pieces(file, [&](ByteView piece) { splitter.add(piece); });
  splitter.finish();
}

/// Runs `work`, and tells the reader of a file that could not be read.
void attempt_reading(const Reader& reader, const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.code() != "file" && error.code() != "too-large") {
      throw;
    }
    reader.miss(error);
  }
}

void read_folder(const Path& folder, int depth, const Reader& reader) {
  // What is in a Maildir's tmp is still being written.
  const bool maildir = is_folder(folder / "cur") && is_folder(folder / "new");
  for (const Path& path : list_folder(folder)) {
    attempt_reading(reader, [&] {
      if (is_plain_file(path)) {
        // A Maildir's other files are its indexes.
        if (!maildir) {
          read_messages(path, reader);
        }
      } else if (is_folder(path) && !is_link(path) && depth < deepest_folder &&
                 !(maildir && path.filename() == "tmp")) {
        read_folder(path, depth + 1, reader);
      }
    });
  }
}

}  // namespace

void read_pile(const Path& path, const Reader& reader) {
  attempt_reading(reader, [&] {
    if (path == "-") {
      read_messages(std::nullopt, reader);
    } else if (is_folder(path)) {
      // A file that is too large to be an email is someone else's business.
      read_folder(path, 0, {reader.take, [&](const Error& error) {
                              if (error.code() != "too-large") {
                                reader.miss(error);
                              }
                            }});
    } else {
      read_messages(path, reader);
    }
  });
}

}  // namespace mwif::mailbox
