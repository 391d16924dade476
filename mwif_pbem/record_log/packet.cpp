#include "mwif_pbem/record_log/packet.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif {
namespace {

Digest chain_start(const Packet& packet) {
  return sha256(Bytes("mwif-pbem/1 chain").append(packet.salt.bytes()).append(packet.log.bytes()));
}

Digest chain_step(const Digest& head, const Item& item) {
  return sha256(Bytes(head.bytes()) + encode(item));
}

void check_attachment(const Attachment& file, const std::map<Digest, Bytes>& files) {
  if (file.name != safe_file_name(file.name)) {
    reject("malformed", "an attachment has the unsafe name " + in_quotes(file.name));
  }
  const auto found = files.find(file.hash);
  if (found == files.end() || std::ssize(found->second) != file.size) {
    reject("changed-attachment", "the attachment " + in_quotes(file.name) +
                                     " is missing, or is not the one that was signed");
  }
}

void check_throw(const Item& item, const Throw& thrown, const Digest& chain) {
  const std::string named =
      fmt::format("{} #{} ({})", name_of(thrown.kind), thrown.serial, label_of(thrown));
  if (thrown.purpose.value().chain != chain) {
    reject("changed-move", "a move or attachment from before " + named +
                               " was changed, added or taken back after the dice were seen");
  }
  if (item != item_of(thrown)) {
    reject("false-roll",
           fmt::format("the log misreports {}, which gave {}", named, result_of(thrown)));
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

}  // namespace

MWIF_CODEC(template, Packet);

Digest Packet::chain() const {
  Digest head = chain_start(*this);
  for (const Item& item : items) {
    head = chain_step(head, item);
  }
  return head;
}

Item item_of(const Throw& open) {
  const Purpose& purpose = open.purpose.value();
  const Entry entry{
      purpose.dice ? "Roll" : "Draw",
      {open.seat.text(), std::to_string(open.serial), purpose.step, purpose.subject,
       std::to_string(purpose.round), stated_text(purpose.stated),
       purpose.dice ? purpose.dice->text() : join(purpose.from, "; "), result_of(open)}};
  return {.entry = entry.text(), .event = open.serial};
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

void check_size(const Items& items) {
  std::size_t count = 0;
  std::size_t text = 0;
  std::size_t attached = 0;
  // A throw cannot be undone, so it must never be what makes a packet too large.
  for (const Item& item : items) {
    count += item.event == 0 ? 1 : 0;
    text += item.event == 0 ? item.entry.size() : 0;
    attached +=
        item.file ? std::min(static_cast<std::size_t>(item.file->size), limits::bundle_bytes) : 0;
  }
  if (count > limits::packet_items || text > limits::packet_entry_bytes) {
    refuse("too-large",
           fmt::format("a phase holds at most {} entries, of {} MiB in all", limits::packet_items,
                       limits::packet_entry_bytes / limits::mib));
  }
  if (attached > limits::attachment_bytes) {
    refuse("too-large", fmt::format("an email's attachments are at most {} MiB in all",
                                    limits::attachment_bytes / limits::mib));
  }
}

Packet check_packet(std::string_view bytes, const Event& done, const ThrowFinder& find,
                    const std::map<Digest, Bytes>& files) {
  Packet packet = within("the packet", [&] { return decode<Packet>(bytes); });
  const Request& request = done.request.document;
  if (packet.game != request.game || packet.seat != request.seat || packet.phase != request.phase ||
      packet.log != request.body.log) {
    reject("changed-move", "the packet was made for another game, player or phase");
  }
  check_all_throws_held(packet, done.outcome().binds);
  check_size(packet.items);
  Digest chain = chain_start(packet);
  for (const Item& item : packet.items) {
    if (item.event != 0) {
      check_throw(item, find(item.event), chain);
    } else if (item.file && item == Item{.file = item.file}) {
      check_attachment(*item.file, files);
    } else if (item.file || item.entry.empty()) {
      reject("malformed", "an item of the packet is neither an entry nor an attachment");
    }
    chain = chain_step(chain, item);
  }
  if (sha256(bytes) != request.body.packet) {
    reject("changed-move",
           fmt::format("these moves are not the ones that {} lodged with the server as event #{}",
                       done.receipt.document.player, done.serial()));
  }
  return packet;
}

}  // namespace mwif
