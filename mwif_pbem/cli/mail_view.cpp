#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

std::string run_of(const std::vector<Event>& events) {
  const Serial first = events.front().serial();
  const Serial last = events.back().serial();
  return first == last ? fmt::format("#{}", first) : fmt::format("#{} to #{}", first, last);
}

void show_signers(const Verified& verified, Output& out) {
  const Bundle& bundle = verified.email.bundle();
  out.line(fmt::format("  The whole is signed by {}, key {}.", verified.email.sender(),
                       bundle.letter.key.fingerprint()));
  out.line(fmt::format("  The dice server, key {}, signed {} ({}).",
                       verified.server_key.fingerprint(), counted(bundle.events.size(), "receipt"),
                       run_of(bundle.events)));
  std::map<std::pair<Seat, PublicKey>, std::vector<const Receipt*>> by_seat;
  for (const Event& event : bundle.events) {
    by_seat[{event.seat(), event.receipt.document.player_key}].push_back(&event.receipt.document);
    if (event.kind() == Kind::move && &event != &bundle.events.front()) {
      out.line(fmt::format(
          "  But the game changed servers with #{}. The receipts before it are another's, key {}.",
          event.serial(), (&event - 1)->receipt.document.server_key.fingerprint()));
    }
  }
  for (const auto& [seat, receipts] : by_seat) {
    out.line(fmt::format("  {}, key {}, signed {}.", receipts.front()->player,
                         receipts.front()->player_key.fingerprint(),
                         counted(receipts.size(), "request")));
  }
}

std::string_view verdict_on(const Throw& thrown) {
  if (thrown.result) {
    return "Recomputed:";
  }
  return uses_dice(thrown.kind) ? "Not yet open:" : "Signed:";
}

Json show_throws(const std::vector<Throw>& throws, Output& out) {
  Json list = Json::array();
  for (const Throw& thrown : throws) {
    out.line(fmt::format("  {} {}", verdict_on(thrown), line_of(thrown)));
    Json& json = list.push(Json::object({{"serial", thrown.serial},
                                         {"player", thrown.player},
                                         {"recomputed", thrown.result.has_value()},
                                         {"line", line_of(thrown)}}));
    if (thrown.result) {
      json.set("dice", to_json(thrown.result->dice));
      json.set("drawn", to_json(thrown.result->drawn));
    }
  }
  return list;
}

void show_packets(const Verified& verified, Output& out) {
  const ExaminedEmail& email = verified.email;
  for (const auto& [serial, packet] : email.packets()) {
    out.line(
        fmt::format("  The packet of event #{} ({}) is the one that {} lodged, unchanged since "
                    "each of its rolls.",
                    serial, counted(packet.items.size(), "entry", "entries"), email.sender()));
  }
  for (const auto& [serial, sealed] : email.bundle().sealed) {
    const bool opened =
        verified.fate == inbox::Fate::applied || verified.fate == inbox::Fate::duplicate;
    if (!email.packets().contains(serial)) {
      out.line(fmt::format(
          "  The packet of event #{} {}.", serial,
          opened ? "was opened with the journal's key, and is the one that was lodged"
                 : "is sealed, and cannot be checked until all have finished the phase"));
    }
  }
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

void show_text_verdict(const Verified& verified, Output& out) {
  const TextVerdict& text = verified.text;
  if (!text.is_doubtful()) {
    out.line(text.has_text ? "  Its readable text agrees with what was signed, and so does its "
                             "subject. They say nothing else."
                           : "  It comes without a text, so there was none to compare.");
  }
  if (text.unsigned_count > 0) {
    out.line(verified.fate || !verified.email.bundle().letter.from || verified.email.bundle().ticket
                 ? "  NOBODY SIGNED these lines of its subject and text. Do not take their word:"
                 : "  NOBODY SIGNED these lines, as far as shows without the game's folder:");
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

const char* text_verdict_word(const TextVerdict& text) {
  if (!text.has_text) {
    return "none";
  }
  return text.is_doubtful() ? "unsigned" : "signed";
}

void show_news(const Folder& folder, const News& news, Output& out) {
  for (const std::string& line : news.changes) {
    out.line(line);
  }
  if (!news.changes.empty()) {
    out.set("changes", to_json(news.changes));
  }
  show_chapters(folder, news.chapters, out);
  for (const WrittenEmail& email : news.sent) {
    out.line(fmt::format("Sent to {}: {}", in_words(email.to), email.subject));
  }
  show_unsent(news.emails, out);
}

void show_unsent(const std::vector<WrittenEmail>& emails, Output& out) {
  for (const WrittenEmail& email : emails) {
    if (email.sent) {
      continue;
    }
    out.line((email.problem.empty() ? "Send this email: " : "NOT SENT, and kept: ") +
             email.message.string());
    out.line("  To:      " + join(email.to));
    out.line("  Subject: " + email.subject);
    out.line("  In webmail, attach " + email.attachment.string());
    if (!email.problem.empty()) {
      out.line(
          "  `mwif-pbem send` tries again. If you send it by hand, run `mwif-pbem send --mark`.");
    }
  }
}

void show_passed_over(std::size_t count, Output& out) {
  if (count > 0) {
    out.line(fmt::format("Passed over {}.", counted(count, "other message")));
  }
  out.set("passed_over", count);
}

Json show_verified(const std::string& source, const Verified& verified, Output& out) {
  const ExaminedEmail& email = verified.email;
  const Letter& letter = email.bundle().letter;
  const TextVerdict& text = verified.text;
  out.line(fmt::format(text.is_doubtful()
                           ? fmt::runtime("{}: ONLY THE ATTACHMENT is genuine. It is a signed {} "
                                          "email of the game \"{}\" ({}).")
                           : fmt::runtime("{}: a genuine {} email of the game \"{}\" ({})."),
                       source, name_of(letter.kind), letter.game_name, letter.game.digest.brief()));
  Json throws = show_throws(email.findings().throws, out);
  show_signers(verified, out);
  show_packets(verified, out);
  for (const std::string& announcement : letter.announcements) {
    out.line((letter.kind == LetterKind::change ? "  It says: " : "  It announces ") +
             announcement);
  }
  out.line("  " + history_verdict(verified.fate));
  show_text_verdict(verified, out);
  return Json::object({{"file", source},
                       {"kind", name_of(letter.kind)},
                       {"game", letter.game.text()},
                       {"from", email.sender()},
                       {"server_key", verified.server_key.text()},
                       {"throws", std::move(throws)},
                       {"text_compared", text.quotes_all},
                       {"text", text_verdict_word(text)},
                       {"unsigned_lines", to_json(text.unsigned_lines)},
                       {"left_out", to_json(text.left_out)}});
}

}  // namespace mwif::cli
