#include "mwif_pbem/post/journal_part.h"

#include "common/platform/cancellation.h"
#include "mwif_pbem/folder/journal.h"

namespace mwif::journal_part {
namespace {

/// The first line goes on with the first serial. Each further line is an event.
constexpr std::string_view magic = "mwif-journal 1 ";

ByteView next_line(ByteView& rest) {
  const ByteView line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

}  // namespace

Serial end(const Folder& folder, Serial first, std::size_t bytes) {
  Serial next = first;
  for (std::size_t size = 0; size < bytes && next <= folder.state().serial(); ++next) {
    size += journal::encoded_event(folder, next).size();
  }
  return next;
}

Bytes write(const Folder& folder, Serial first, Serial end) {
  Bytes part = std::string(magic) + std::to_string(first) + "\n";
  for (Serial serial = first; serial < end; ++serial) {
    part.append(journal::encoded_event(folder, serial)) += '\n';
  }
  return part;
}

Serial start_in(const Bundle& bundle) {
  const Cargo& cargo = bundle.cargo;
  if (bundle.letter.kind != LetterKind::briefing || !cargo.packets.empty() ||
      cargo.files.size() != 1) {
    return 0;
  }
  ByteView rest = cargo.files.begin()->second;
  const ByteView line = next_line(rest);
  return line.starts_with(magic) ? std::max(parse_int(line.substr(magic.size())).value_or(0), 0)
                                 : 0;
}

std::optional<Seat> seat_in(const Bundle& bundle, const PublicKey& key) {
  const std::string mention = R"("player_key":")" + key.text();
  for (ByteView rest = start_in(bundle) == 0 ? ByteView() : bundle.cargo.files.begin()->second;
       !rest.empty();) {
    if (const ByteView line = next_line(rest); has_text(line, mention)) {
      const Signed<Request> request = decode<Event>(line).request;
      return request.is_by(key) && request.document.game == bundle.letter.game
                 ? std::optional(request.document.seat)
                 : std::nullopt;
    }
  }
  return std::nullopt;
}

bool take(Folder& folder, const Bundle& bundle) {
  ByteView rest = bundle.cargo.files.begin()->second;
  next_line(rest);
  const Serial held = folder.state().serial();
  for (Serial serial = start_in(bundle); !rest.empty(); ++serial) {
    stop_if_cancelled();
    const ByteView line = next_line(rest);
    if (journal::holds(folder, serial, line)) {
      continue;
    }
    auto event = within("its journal", [&] { return decode<Event>(line); });
    if (event.serial() != serial) {
      reject("hidden-event", "its journal leaves out event #" + std::to_string(serial));
    }
    const PublicKey key = journal::server_key_for(folder, event);
    journal::take(folder, CheckedEvent::check(std::move(event), key));
  }
  return folder.state().serial() > held;
}

}  // namespace mwif::journal_part
