// Mail, and the checks of emails and of whole games.

#include "mwif_pbem/rpc/shapes.h"

namespace mwif::rpc {
namespace {

enum class Wording : std::uint8_t { vouched, unvouched, none };
constexpr std::array<std::string_view, 3> names(Wording /*tag*/) {
  return {"signed", "unsigned", "none"};
}

void write_wording(Writer& out, const TextVerdict& text) {
  const Wording found = text.is_doubtful() ? Wording::unvouched : Wording::vouched;
  out("text", text.has_text ? found : Wording::none,
      "The verdict on its subject and readable text.");
}

}  // namespace

void shape(Writer& out, const inbox::Arrival& arrival) {
  out.is("Arrival");
  out("file", arrival.source, "Or its place in the mailbox.");
  out("kind", arrival.kind);
  out("from", arrival.sender);
  out("result", arrival.fate);
  write_wording(out, arrival.text);
}

void shape(Writer& out, const mailbox::Tally& tally) {
  out.is("Mailbox");
  out("folders", tally.folders);
  out("new", tally.looked_at);
  out("downloaded", tally.downloaded);
}

void shape(Writer& out, const api::FetchResult& fetched) {
  out.is("Fetched");
  out("events", fetched.events, "How many are new.");
  out("serial", fetched.serial, "The journal's last event.");
  out("mailbox", fetched.mailbox, "Null where none was read.");
  out("received", fetched.received);
}

void shape(Writer& out, const api::Received& received) {
  out("received", received.received);
  out("passed_over", received.passed_over, "How many messages were someone else's.");
}

void shape(Writer& out, const api::Sent& sent) {
  out.is("Sent");
  out("sent", sent.sent);
  out("unsent", sent.unsent);
  out.maybe("marked", sent.marked, "From `mark_sent`.");
}

void shape(Writer& out, const PastEmail& email) {
  out.is("PastEmail");
  out("number", email.number);
  out("from", email.from);
  out("title", email.title);
  out("may_lack", email.may_lack, "The players who have not acted since.");
}

void shape(Writer& out, const api::PastEmails& past) { out("past", past.emails, "Oldest first."); }

void shape(Writer& out, const api::MessageList& list) {
  out.is("Messages");
  out("messages", list.messages, "Oldest first.");
}

void shape(Writer& out, const Throw& thrown) {
  const Result result = thrown.result.value_or(Result());
  out.is("CheckedThrow");
  out("serial", thrown.serial);
  out("player", thrown.player);
  out("line", thrown.serial == 0 ? "" : line_of(thrown), "As emails quote it.");
  out("recomputed", thrown.result.has_value());
  out.when(thrown.result.has_value(), "dice", result.dice);
  out.when(thrown.result.has_value(), "drawn", result.drawn);
}

void shape(Writer& out, const api::VerifiedEmail& email) {
  out.is("VerifiedEmail");
  out("file", email.file);
  out("kind", email.letter.kind);
  out("game", email.letter.game);
  out("from", email.sender);
  out("server_key", email.server_key);
  out("throws", email.throws);
  write_wording(out, email.text);
  out("unsigned_lines", email.text.unsigned_lines, "The first 200.");
  out("left_out", email.text.left_out, "Signed lines that its text lacks or garbles.");
  out("text_compared", email.text.quotes_all,
      "Its text quotes every signed line, whatever else it says.");
}

void shape(Writer& out, const api::Verification& verification) {
  std::vector<api::VerifiedEmail> sound = verification.emails;
  std::erase_if(sound, [](const api::VerifiedEmail& email) { return email.text_is_false; });
  out("verified", sound);
  out("passed_over", verification.passed_over, "How many messages were someone else's.");
}

void shape(Writer& out, const Coverage& coverage) {
  out.is("Coverage");
  out("all", coverage.all);
  out("checked", coverage.checked);
}

void shape(Writer& out, const AuditCounts& counts) {
  out.is("AuditCounts");
  out("events", counts.events);
  out("rolls", counts.rolls);
  out("draws", counts.draws);
  out("answers", counts.answers);
  out("packets", counts.packets);
  out("attachments", counts.attachments);
  out("secrets", counts.secrets);
}

void shape(Writer& out, const DiceTally& tally) {
  std::map<std::string, int> counts;
  for (const auto& [face, count] : tally.counts) {
    counts[std::to_string(face)] = count;
  }
  out.is("DiceTally");
  out("side", tally.side);
  out("faces", tally.faces);
  out("dice", tally.dice());
  out("counts", counts, "By face.");
  out("verdict", counts.empty() ? "" : tally.verdict());
}

void shape(Writer& out, const AuditedChange& change) {
  out.is("AuditedChange");
  out("serial", change.serial);
  out("time", change.time);
  out("text", change.lines);
  out("undone", change.undone, "What a rewind took back.");
}

void shape(Writer& out, const Audit& found) {
  Strings faults;
  std::ranges::transform(found.faults, std::back_inserter(faults), &Error::what);
  out("game", found.game);
  out("server_key", found.server_key);
  out("roster", found.roster);
  out("finished", found.finished);
  out("log_head", found.log_head);
  out("counts", AuditCounts{found.events, found.rolls, found.draws, found.answers, found.packets,
                            found.attachments, found.secrets});
  out("unchecked", found.unchecked(), "What it could not check, in sentences.");
  out("flagged", found.flagged, "How many entries are.");
  out("faults", faults);
  out("doubts", found.doubts, "What a host who plays could have caused, and so could chance.");
  out("dice", found.dice.all());
  out("changes", found.changes);
}

}  // namespace mwif::rpc
