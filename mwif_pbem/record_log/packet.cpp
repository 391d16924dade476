#include "mwif_pbem/record_log/packet.h"

#include <fmt/core.h>

#include <memory>
#include <utility>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/container.h"

namespace mwif {
namespace {

Digest chain_start(const Packet& packet) {
  return sha256(Bytes("mwif-pbem/1 chain").append(packet.salt.bytes()).append(packet.log.bytes()));
}

/// Whether an item that is no throw has just the members of one kind of item.
bool is_shaped(const Item& item) {
  if (item.hidden) {
    return item == Item{.joins = item.joins, .file = item.file, .hidden = item.hidden};
  }
  if (item.file) {
    return item == Item{.file = item.file, .salt = item.salt};
  }
  return !item.entry.empty() &&
         (!item.proof || item == Item{.entry = item.entry, .proof = item.proof});
}

void check_throw(const Item& item, const Throw& thrown, const Digest& chain) {
  const auto named = [&] {
    return fmt::format("{} #{} ({})", name_of(thrown.kind), thrown.serial, label_of(thrown));
  };
  if (thrown.purpose.value().chain != chain) {
    reject("changed-move",
           "a move or attachment from before " + named() +
               (thrown.kind == Kind::ask
                    ? " was changed, added or taken back after the answer was seen"
                    : " was changed, added or taken back after the dice were seen"));
  }
  if (item != item_of(thrown)) {
    reject("false-roll", fmt::format("the log misreports {}, which gave {}", named(),
                                     result_of(thrown.shared())));
  }
}

void check_all_throws_held(const Packet& packet, const std::vector<Serial>& binds) {
  std::vector<Serial> held;
  for (const Item& item : packet.items) {
    if (item.event != 0) {
      held.push_back(item.event);
    }
  }
  for (const Serial serial : binds) {
    if (!contains(held, serial)) {
      reject("hidden-roll", fmt::format("the log hides roll or draw #{}", serial));
    }
  }
  if (held != binds) {
    reject("false-roll", "the log holds rolls that are not this phase's, or out of their order");
  }
}

Packet packet_for(std::string_view bytes, const Event& event) {
  Packet packet = within("the moves", [&] { return decode<Packet>(bytes); });
  const Request& request = event.request.document;
  if (packet.game != request.game || packet.seat != request.seat || packet.phase != request.phase ||
      packet.log != request.body.log) {
    reject("changed-move", "these moves were made for another game, player or phase");
  }
  return packet;
}

void check_chained(const Packet& packet, bool may_hide, const ThrowFinder& find,
                   const FileCheck& has_file) {
  check_size(packet.items);
  Digest chain = chain_start(packet);
  for (const Item& item : packet.items) {
    if (item.event != 0) {
      check_throw(item, find(item.event), chain);
    } else if (!is_shaped(item) || (item.hidden && !may_hide)) {
      reject("malformed",
             "an item among the moves is neither an entry, an attachment nor a secret with its key "
             "lodged");
    } else if (item.file) {
      check_attachment(*item.file, has_file);
    }
    chain = chain_step(chain, item);
  }
}

}  // namespace

MWIF_CODEC(template, Item);
MWIF_CODEC(template, Packet);

std::optional<Digest> Item::discloses() const {
  if (proof) {
    return proof->opening().cover();
  }
  return salt ? std::optional(Opening{*salt, to_json(Item{.entry = entry, .file = file})}.cover())
              : std::nullopt;
}

ThrowFinder remembering(ThrowFinder find) {
  return
      [find = std::move(find), known = std::make_shared<std::map<Serial, Throw>>()](Serial serial) {
        const auto found = known->find(serial);
        return found != known->end() ? found->second
                                     : known->emplace(serial, find(serial)).first->second;
      };
}

FileCheck among(const std::map<Digest, Bytes>& files) {
  return [&files](const Attachment& file) {
    const auto found = files.find(file.hash);
    return found != files.end() && std::ssize(found->second) == file.size;
  };
}

Digest chain_step(const Digest& head, const Item& item) {
  Bytes bytes;
  bytes.reserve(2 * (Digest::size + item.entry.size()));
  bytes = head.bytes();
  write_json(item, bytes);
  return sha256(bytes);
}

Digest Packet::chain() const {
  Digest head = chain_start(*this);
  for (const Item& item : items) {
    head = chain_step(head, item);
  }
  return head;
}

Item item_of(const Throw& thrown) {
  const Purpose& purpose = thrown.purpose.value();
  const std::string list = join(chits_of(purpose), "; ");
  Entry entry{"Pool",
              {thrown.seat.text(), std::to_string(thrown.serial), purpose.step, purpose.pool,
               list + (purpose.pile.empty() ? "" : " to " + purpose.pile)}};
  if (thrown.kind != Kind::pool) {
    entry.code = thrown.kind == Kind::roll ? "Roll" : "Draw";
    entry.fields.resize(3);
    const std::string source = purpose.pool.empty() ? list : pool_source_of(thrown);
    entry.fields.insert(
        entry.fields.end(),
        {purpose.subject, std::to_string(purpose.round), stated_text(purpose.stated),
         purpose.dice ? purpose.dice->text() : source,
         // The item is in the chain before the answer has come.
         thrown.kind == Kind::ask && thrown.is_live() ? "live" : result_of(thrown.shared())});
  }
  if (thrown.kind == Kind::ask) {
    entry.code = "Ask";
    entry.fields.push_back(purpose.power);
  }
  return {.entry = entry.text(), .event = thrown.serial};
}

Item proof_of(Seat author, const Throw& secret, const Opening& opening) {
  if (!secret.is_secret()) {
    reject("false-proof", fmt::format("event #{} is no secret roll or draw", secret.serial));
  }
  const Throw open = secret.opened(opening);
  return {
      .entry = Entry{"Show",
                     {author.text(), std::to_string(open.serial), label_of(open), result_of(open)}}
                   .text(),
      .proof = Proof{open.serial, opening.salt, opening.value.text()}};
}

std::string safe_file_name(std::string_view name) {
  std::string safe = squeeze(printable(name));
  std::ranges::replace_if(
      safe, [](char c) { return contains(std::string_view("/\\:*?\"<>|"), c); }, '_');
  // The end is kept, since it tells which program opens the file.
  while (safe.size() > limits::label_bytes || !is_utf8(safe) || safe.starts_with('.') ||
         safe.starts_with(' ')) {
    safe.erase(0, 1);
  }
  return safe.empty() ? "attachment" : safe;
}

void check_attachment(const Attachment& file, const FileCheck& has_file) {
  if (file.name != safe_file_name(file.name)) {
    reject("malformed", "an attachment has the unsafe name " + in_quotes(file.name));
  }
  if (!has_file(file)) {
    reject("changed-attachment", "the attachment " + in_quotes(file.name) +
                                     " is missing, or is not the one that was signed");
  }
}

int format_to_carry(ByteView packet) {
  // A packet has one spelling, and any quote within its texts has a backslash before it.
  return has_text(packet, R"("packed":true)") ? packed_format : 1;
}

void PacketSize::add(const Items& items) {
  // A throw cannot be undone, so it must never be what makes a packet too large.
  for (const Item& item : items) {
    entries += item.event == 0 ? 1 : 0;
    text += (item.event == 0 ? std::ssize(item.entry) : 0) +
            (item.hidden ? std::ssize(item.hidden->box.bytes) : 0) +
            (item.proof ? std::ssize(item.proof->result) : 0);
    attached += static_cast<std::int64_t>(
        item.file ? std::min(static_cast<std::size_t>(item.file->size), limits::bundle_bytes) : 0);
  }
}

void PacketSize::check() const {
  if (std::cmp_greater(entries, limits::packet_items) ||
      std::cmp_greater(text, limits::packet_entry_bytes)) {
    refuse("too-large",
           fmt::format("a phase holds at most {} entries, of {} MiB in all", limits::packet_items,
                       limits::packet_entry_bytes / limits::mib));
  }
  if (std::cmp_greater(attached, limits::attachment_bytes)) {
    refuse("too-large", fmt::format("an email's attachments are at most {} MiB in all",
                                    limits::attachment_bytes / limits::mib));
  }
}

void check_size(const Items& items) {
  PacketSize size;
  size.add(items);
  size.check();
}

Packet check_packet(std::string_view bytes, const Event& done, const ThrowFinder& find,
                    const FileCheck& has_file) {
  Packet packet = packet_for(bytes, done);
  check_all_throws_held(packet, done.outcome().binds);
  check_chained(packet, done.body().key.has_value(), find, has_file);
  if (sha256(bytes) != done.body().packet) {
    reject("changed-move",
           fmt::format("these moves are not the ones that {} lodged with the server as event #{}",
                       done.receipt.document.player, done.serial()));
  }
  return packet;
}

Packet check_draft(std::string_view bytes, const Event& ask, const ThrowFinder& find,
                   const FileCheck& has_file) {
  Packet packet = packet_for(bytes, ask);
  if (packet.items.empty() || packet.items.back().event != ask.serial()) {
    reject("changed-move",
           fmt::format("the moves that come with ask #{} do not end with it", ask.serial()));
  }
  check_chained(packet, true, find, has_file);
  return packet;
}

}  // namespace mwif
