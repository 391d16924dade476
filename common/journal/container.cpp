#include "common/journal/container.h"

#include <fmt/core.h>

#include <utility>

#include "common/base/codec.h"
#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "common/journal/long_container.h"

namespace mwif {
namespace {

constexpr std::size_t longest_heading = 200;

// Parsed documents take far more time and memory than their bytes. True ones are full of signatures
// and hashes, which do not compress, so a small bundle cannot hold many.
constexpr std::size_t least_event_bytes = 128;
constexpr std::size_t free_values = 500'000;
constexpr std::size_t most_values = 3'000'000;
/// A true game's evidence unpacks to about four times its size.
constexpr std::size_t most_growth = 20;
/// An event takes less than this, apart from its openings.
constexpr std::size_t plain_event_bytes = 4 * limits::kib;

[[noreturn]] void malformed(const std::string& cause) {
  refuse("malformed", "the bundle is malformed: " + cause);
}

std::size_t plain_number(const std::string& word) {
  const int number = parse_int(word).value_or(-1);
  if (number < 0 || std::to_string(number) != word) {
    malformed("a heading has no proper number");
  }
  return static_cast<std::size_t>(number);
}

/// About how many values a JSON text has.
std::size_t values_in(ByteView json) {
  std::size_t values = 1;
  bool quoted = false;
  bool escaped = false;
  for (const char c : json) {
    quoted = quoted != (c == '"' && !escaped);
    escaped = c == '\\' && !escaped;
    values += !quoted && (c == ',' || c == '[' || c == '{') ? 1 : 0;
  }
  return values;
}

/// What some parts would take to parse.
class Density {
 public:
  void add(const Part& part) {
    events_ += part.kind == "event" ? 1U : 0U;
    // A packet is parsed only once a receipt has vouched for its sender.
    const bool parsed = part.kind != "file" && part.kind != "sealed" && part.kind != "packet";
    const std::size_t values = parsed ? values_in(part.content) : 0;
    values_ += values;
    const bool is_event = part.kind == "event";
    if (parsed && (!is_event || has_text(part.content, R"("openings":[)"))) {
      kept_values_ += values;
      kept_bytes_ +=
          part.content.size() - (is_event ? std::min(part.content.size(), plain_event_bytes) : 0);
    }
  }

  /// For a reader that holds all the parts.
  void check(std::size_t compressed_bytes) const { check(compressed_bytes, values_); }
  /// For one that keeps only the openings.
  void check_so_far(std::size_t compressed_bytes) const {
    check(compressed_bytes, kept_values_);
    if (kept_bytes_ > limits::bundle_bytes) {
      refuse("too-large", fmt::format("it holds more than {} MiB of secrets",
                                      limits::bundle_bytes / limits::mib));
    }
  }

 private:
  void check(std::size_t compressed_bytes, std::size_t held_values) const {
    if (events_ > 1 + (compressed_bytes / least_event_bytes) ||
        values_ > free_values + compressed_bytes || held_values > most_values) {
      refuse("too-large", "the bundle holds too many events or values for its size");
    }
  }

  std::size_t events_ = 0;
  std::size_t values_ = 0;
  std::size_t kept_values_ = 0;
  std::size_t kept_bytes_ = 0;
};

void check_growth(std::size_t unpacked_bytes, std::size_t compressed_bytes) {
  if (unpacked_bytes > limits::bundle_bytes + (most_growth * compressed_bytes)) {
    refuse("too-large", fmt::format("it unpacks to more than {} MiB and {} times its size",
                                    limits::bundle_bytes / limits::mib, most_growth));
  }
}

void check_start(ByteView compressed) {
  if (!gzip_starts_with(compressed, container_magic)) {
    malformed("it does not start as one");
  }
}

/// Is given a container's text in pieces, from its start.
class Splitter {
 public:
  explicit Splitter(PartSink take) : take_(std::move(take)) {}

  void read(ByteView text) {
    while (!text.empty()) {
      text.remove_prefix(part_ ? read_content(text) : read_heading(text));
    }
  }

  void finish() const {
    if (part_) {
      wrong_length();
    }
    if (!started_ || !heading_.empty()) {
      malformed("a heading is missing");
    }
  }

 private:
  [[noreturn]] static void wrong_length() {
    malformed("a part is not as long as its heading says");
  }

  static void check_first_line(const Strings& words) {
    if (plain_number(words.at(1)) > packed_format) {
      refuse_newer_format("this email");
    }
    if (words.size() != 2 || words[1] == "0") {
      malformed("its first line is wrong");
    }
  }

  /// These two return how much they have used.
  std::size_t read_heading(ByteView text) {
    const std::size_t end = text.substr(0, longest_heading).find('\n');
    heading_ += text.substr(0, std::min(end, longest_heading));
    if (heading_.size() >= longest_heading) {
      malformed("a heading is missing");
    }
    if (end == ByteView::npos) {
      return text.size();
    }
    const Strings words = split(std::exchange(heading_, {}), " ");
    if (!std::exchange(started_, true)) {
      check_first_line(words);
      return end + 1;
    }
    lacked_ = plain_number(words.back());
    if (words.size() != 3 || lacked_ > limits::bundle_bytes) {
      wrong_length();
    }
    part_ = {words[0], words[1], {}};
    return end + 1;
  }

  std::size_t read_content(ByteView text) {
    if (const std::size_t size = std::min(lacked_, text.size()); size > 0) {
      part_.value().content += text.substr(0, size);
      lacked_ -= size;
      return size;
    }
    if (text.front() != '\n') {
      wrong_length();
    }
    take_(std::exchange(part_, {}).value());
    return 1;
  }

  PartSink take_;
  bool started_ = false;
  std::string heading_;
  std::optional<Part> part_;
  std::size_t lacked_ = 0;  ///< Of its content.
};

std::string first_line(int format) { return fmt::format("{}{}\n", container_magic, format); }

void write_part(const Part& part, Bytes& out) {
  out += fmt::format("{} {} {}\n", part.kind, part.name, part.content.size());
  out.append(part.content) += '\n';
}

}  // namespace

Bytes pack(const Parts& parts, int format) {
  Bytes bytes = first_line(format);
  for (const Part& part : parts) {
    write_part(part, bytes);
  }
  return gzip(bytes);
}

Parts unpack(ByteView compressed) {
  check_start(compressed);
  Parts parts;
  Density density;
  Splitter splitter([&](Part part) {
    if (parts.size() >= limits::bundle_parts) {
      malformed("it has too many parts");
    }
    density.add(parts.emplace_back(std::move(part)));
  });
  splitter.read(gunzip(compressed, limits::bundle_bytes));
  splitter.finish();
  density.check(compressed.size());
  return parts;
}

void pack_each(const std::function<void(const PartSink&)>& parts, int format,
               const ByteSink& sink) {
  std::size_t unpacked = 0;
  std::size_t written = 0;
  Density density;
  gzip_stream(
      [&](const ByteSink& out) {
        out(first_line(format));
        parts([&](const Part& part) {
          Bytes bytes;
          write_part(part, bytes);
          out(bytes);
          density.add(part);
          check_growth(unpacked += bytes.size(), written);
        });
      },
      [&](ByteView piece) {
        written += piece.size();
        sink(piece);
      });
  density.check_so_far(written);
}

void unpack_each(const ByteSource& compressed, const PartSink& take) {
  std::size_t unpacked = 0;
  std::size_t read = 0;
  Density density;
  Splitter splitter([&](Part part) {
    density.add(part);
    density.check_so_far(read);
    take(std::move(part));
  });
  gunzip_stream(
      [&](const ByteSink& in) {
        compressed([&](ByteView piece) {
          if (std::exchange(read, read + piece.size()) == 0) {
            check_start(piece);
          }
          in(piece);
        });
        if (read == 0) {
          check_start({});
        }
      },
      [&](ByteView text) {
        check_growth(unpacked += text.size(), read);
        splitter.read(text);
      });
  splitter.finish();
}

Digest hash_parts(const Parts& parts) {
  std::string list;
  for (const Part& part : parts) {
    list += fmt::format("{} {} {}\n", part.kind, part.name, sha256(part.content).text());
  }
  return sha256(list);
}

}  // namespace mwif
