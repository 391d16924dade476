#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

void show_signers(const api::VerifiedEmail& email, Output& out) {
  out.line(fmt::format("  The whole is signed by {}, key {}.", email.sender,
                       email.letter.key.fingerprint()));
  out.line(fmt::format("  The dice server, key {}, signed {} (#{}{}).",
                       email.server_key.fingerprint(), counted(email.receipts, "receipt"),
                       email.first,
                       email.first == email.last ? "" : fmt::format(" to #{}", email.last)));
  for (const api::ServerChange& change : email.server_changes) {
    out.line(fmt::format(
        "  But the game changed servers with #{}. The receipts before it are another's, key {}.",
        change.serial, change.former_key.fingerprint()));
  }
  for (const api::Signer& signer : email.signers) {
    out.line(fmt::format("  {}, key {}, signed {}.", signer.player, signer.key.fingerprint(),
                         counted(signer.requests, "request")));
  }
}

std::string_view verdict_on(const Throw& thrown) {
  if (thrown.result) {
    return "Recomputed:";
  }
  return uses_dice(thrown.kind) ? "Not yet open:" : "Signed:";
}

std::string packet_verdict(const api::CarriedPacket& packet, const std::string& sender) {
  if (packet.state == api::CarriedPacket::State::open) {
    return fmt::format("({}) are those that {} lodged, unchanged since each of their rolls",
                       counted(packet.entries, "entry", "entries"), sender);
  }
  return packet.state == api::CarriedPacket::State::opened
             ? "were opened with the journal's key, and are those that were lodged"
             : "are sealed, and cannot be checked until all have finished the phase";
}

std::string history_verdict(const std::optional<inbox::Fate>& fate) {
  if (!fate) {
    return "Not checked, for lack of the game's folder: whether these events were due in the game.";
  }
  if (*fate == inbox::Fate::early) {
    return "Not checked, since this folder lacks earlier events: whether these were due in the "
           "game.";
  }
  return "Nothing in it conflicts with this folder's journal.";
}

void show_text_verdict(const api::VerifiedEmail& email, Output& out) {
  const TextVerdict& text = email.text;
  if (!text.is_doubtful()) {
    out.line(text.has_text ? "  Its readable text agrees with what was signed, and so does its "
                             "subject. They say nothing else."
                           : "  It comes without a text, so there was none to compare.");
  }
  if (text.unsigned_count > 0) {
    out.line(email.text_needs_folder
                 ? "  NOBODY SIGNED these lines, as far as shows without the game's folder:"
                 : "  NOBODY SIGNED these lines of its subject and text. Do not take their word:");
  }
  for (const std::string& line : text.unsigned_lines) {
    out.line("    | " + line);
  }
  if (const std::size_t more = text.unsigned_count - text.unsigned_lines.size(); more > 0) {
    out.line("    and " + counted(more, "more line"));
  }
  for (const std::string& line : text.left_out) {
    out.line("  Its text leaves out or garbles: " + line);
  }
}

}  // namespace

void show_verified(const api::VerifiedEmail& email, Output& out) {
  const Letter& letter = email.letter;
  out.line(fmt::format(
      R"({}: {} {} email of the game "{}" ({}).)", email.file,
      email.text.is_doubtful() ? "ONLY THE ATTACHMENT is genuine. It is a signed" : "a genuine",
      name_of(letter.kind), letter.game_name, letter.game.digest.brief()));
  for (const Throw& thrown : email.throws) {
    out.line(fmt::format("  {} {}", verdict_on(thrown), line_of(thrown)));
  }
  show_signers(email, out);
  for (const api::CarriedPacket& packet : email.packets) {
    out.line(fmt::format("  The moves of event #{} {}.", packet.serial,
                         packet_verdict(packet, email.sender)));
  }
  for (const std::string& announcement : letter.announcements) {
    out.line((letter.kind == LetterKind::change ? "  It says: " : "  It announces ") +
             announcement);
  }
  out.line("  " + history_verdict(email.fate));
  show_text_verdict(email, out);
}

}  // namespace mwif::cli
