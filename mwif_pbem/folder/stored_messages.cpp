#include "mwif_pbem/folder/stored_messages.h"

#include <fmt/format.h>

#include <ranges>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/places.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/stored_log.h"

namespace mwif {

void PlayerMessage::check(const FileCheck& has_file) const {
  if (text.size() > limits::message_bytes || files.size() > limits::message_files) {
    refuse("too-large",
           fmt::format("a message has at most {} KiB of text, and {} files",
                       limits::message_bytes / limits::kib, limits::message_files),
           "Attach a longer text as a file.");
  }
  if (trim(text).empty() && files.empty()) {
    refuse("bad-text", "the message is empty");
  }
  if (to.empty() || to.size() > limits::roster) {
    refuse("malformed", "the message names no readers");
  }
  Items items;
  for (const Attachment& file : files) {
    items.push_back({.file = file});
    check_attachment(file, has_file);
  }
  check_size(items);
}

namespace messages {
namespace {

constexpr std::string_view stored_count = "messages";
constexpr std::string_view shown_count = "messages shown";
constexpr std::string_view written_last = "message written";

struct KeptMessage {
  Format format{};
  Seat seat{};
  std::string from{};
  bool own = false;
  Strings readers{};
  std::string phase{};
  PlayerMessage message{};

  MWIF_FIELDS(format, seat, from, own, readers, phase, message)
};

std::string message_name(std::int64_t number) { return fmt::format("message {}", number); }

std::string heard_name(const PublicKey& author, const Digest& nonce) {
  return "heard " + sha256(author.text() + nonce.text()).text();
}

void add_message(Folder& folder, const KeptMessage& kept) {
  const std::int64_t number = count(folder) + 1;
  folder.set_secret(message_name(number), encode(kept));
  folder.set_number(stored_count, number);
}

KeptMessage kept_message(const Folder& folder, std::int64_t number) {
  return within(message_name(number),
                [&] { return decode<KeptMessage>(folder.secret(message_name(number))); });
}

ShownMessage shown_message(const Folder& folder, std::int64_t number, const KeptMessage& kept) {
  const PlayerMessage& message = kept.message;
  ShownMessage shown{
      kept.from,
      message.readers == Readers::named ? join(kept.readers) : name_of(message.readers),
      kept.readers,
      message.text,
      message.time,
      {},
      kept.own,
      message.readers == Readers::all,
      kept.phase};
  for (const Attachment& file : message.files) {
    shown.files.push_back(
        (folder.path() / "messages" /
         portable_name(fmt::format("{:05}-{}-{}", number, shown.files.size() + 1, file.name)))
            .lexically_normal());
  }
  return shown;
}

/// A message that calls itself the side's is so only between teammates.
Readers true_readers(const Folder& folder, Seat author, const PlayerMessage& message) {
  const Table table = folder.now().table();
  const auto is_teammate = [&](Seat seat) {
    return contains(table.seats(), author) && contains(table.team(table.side_of(author)), seat);
  };
  return message.readers == Readers::side && !std::ranges::all_of(message.to, is_teammate)
             ? Readers::named
             : message.readers;
}

/// The lines of the last transaction that a player wrote, if that is a note.
Strings closing_note(const Section& section) {
  const auto backwards = std::views::reverse(section.transactions);
  const auto last = std::ranges::find_if(backwards, [](const Transaction& each) {
    return each.lines.front().numbered.entry.code != "Done";
  });
  Strings lines;
  for (const ProcessedLine& line :
       last == backwards.end() ? std::span<const ProcessedLine>() : std::span(last->lines)) {
    if (const Entry& entry = line.numbered.entry; entry.code == "Note" && !line.shows) {
      lines.push_back(join(entry.fields));
    }
  }
  return lines;
}

}  // namespace

bool has(const Folder& folder, const PublicKey& author, const Digest& nonce) {
  return folder.number(heard_name(author, nonce)) != 0;
}

bool keep(Folder& folder, const Author& author, const PlayerMessage& message,
          const std::map<Digest, Bytes>& files) {
  if (has(folder, author.key, message.nonce)) {
    return false;
  }
  const Member& holder = folder.state().member(author.seat);
  const bool own = author.key == folder.identity().keys().signing;
  // Nothing shows when it was written, and a key that was handed on may be in other hands.
  const bool gone = !own && (holder.removed != 0 || holder.keys.value().signing != author.key);
  KeptMessage kept{.seat = author.seat,
                   .from = author.name + (gone ? " (no longer in the game)" : ""),
                   .own = own,
                   .message = message};
  kept.message.readers = true_readers(folder, author.seat, message);
  for (const Seat seat : message.to) {
    const std::string& name = folder.state().member_or_nobody(seat).name;
    kept.readers.push_back(name.empty() ? seat.text() : name);
  }
  folder.atomically([&] {
    for (const Attachment& file : message.files) {
      record::store_file(folder, files.at(file.hash));
    }
    add_message(folder, kept);
    folder.set_number(heard_name(author.key, message.nonce), 1);
    if (own) {
      folder.set_text(written_last, message.nonce.text());
    }
  });
  return true;
}

void keep_note(Folder& folder, const Section& section) {
  const Strings lines = section.author ? closing_note(section) : Strings();
  if (lines.empty()) {
    return;
  }
  const Event event = journal::event(folder, section.serial);
  Seats to = folder.state().present();
  std::erase(to, *section.author);
  add_message(folder, {{},
                       *section.author,
                       event.receipt.document.player,
                       journal::is_own(folder, event),
                       folder.names_of(to),
                       record::title_of(folder, record::place_of(folder, section.serial).value()),
                       {.to = to, .time = event.receipt.document.time, .text = join(lines, "\n")}});
}

std::int64_t count(const Folder& folder) { return folder.number(stored_count); }

std::string last_written(const Folder& folder) { return folder.text(written_last); }

std::vector<ShownMessage> unseen(Folder& folder) {
  std::vector<ShownMessage> fresh;
  const std::int64_t seen = folder.number(shown_count);
  const std::int64_t last = count(folder);
  for (std::int64_t number = seen + 1; number <= last; ++number) {
    const KeptMessage kept = kept_message(folder, number);
    ShownMessage shown = shown_message(folder, number, kept);
    for (std::size_t index = 0; index < shown.files.size(); ++index) {
      make_folder(shown.files[index].parent_path());
      write_file(shown.files[index], record::file(folder, kept.message.files[index].hash));
      mark_as_received(shown.files[index]);
    }
    if (!kept.own) {
      fresh.push_back(std::move(shown));
    }
  }
  if (last > seen) {
    folder.set_number(shown_count, last);
  }
  return fresh;
}

std::vector<ShownMessage> all(const Folder& folder) {
  // Those of one second stay in the order in which they came.
  std::multimap<Time, ShownMessage> by_time;
  const std::int64_t last = count(folder);
  for (std::int64_t number = 1; number <= last; ++number) {
    const ShownMessage message = shown_message(folder, number, kept_message(folder, number));
    by_time.emplace(message.time, message);
  }
  std::vector<ShownMessage> shown;
  shown.reserve(by_time.size());
  for (auto& [time, message] : by_time) {
    shown.push_back(std::move(message));
  }
  return shown;
}

ShownMessage newest(const Folder& folder) {
  return shown_message(folder, count(folder), kept_message(folder, count(folder)));
}

}  // namespace messages
}  // namespace mwif
