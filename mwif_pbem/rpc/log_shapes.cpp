// The log, the board and VASSAL's files.

#include "mwif_pbem/rpc/shapes.h"

namespace mwif::rpc {
namespace {

void write_module(Writer& out, const ModuleInfo& module) {
  out.or_null("module", module.name);
  out.or_null("module_version", module.version);
  out.or_null("vassal_version", module.vassal_version);
}

}  // namespace

void shape(Writer& out, const Flag& flag) {
  out.is("Flag");
  out("kind", flag.kind);
  out("message", flag.message);
  out("grave", flag.is_grave(), "It can be the sign of a cheat.");
}

void shape(Writer& out, const ChatStep& step) {
  out.is("ChatStep");
  out("step", step.step, "From 1.");
  out("lines", step.lines);
}

void shape(Writer& out, const FileNote& note) {
  out.is("VassalNote");
  write_module(out, note.module);
  out("step_count", note.step_count, "0 for a save.");
  out("steps", note.steps, "Only the new steps that have lines.");
  out.or_null("follows", note.follows, "The file that it follows on from, in words.");
  out.or_null("not_checked", note.unchecked, "Why that could not be told.");
  out.or_null("problem", note.problem, "Why it was not read.");
  out.or_null("file", Path(note.saved), "Where it is written. Null in a draft.");
}

void shape(Writer& out, const api::VassalFile& file) {
  write_module(out, file.module);
  out("steps", file.steps, "Every step.");
}

void shape(Writer& out, const api::LineThrow& thrown) {
  out.is("LineThrow");
  out("step", thrown.step);
  out("subject", thrown.subject);
  out("label", thrown.label, "Its step and what it is for.");
  out("stated", thrown.stated);
  out("dice", thrown.dice, "Empty unless it is a roll that you can see.");
  out("faces", thrown.faces);
  out("targets", thrown.targets, "Those that share the dice evenly, in order.");
  out("result", thrown.result, "In words.");
}

void shape(Writer& out, const api::Line& line) {
  const LogLine& numbered = line.numbered;
  out.is("Line");
  out("entry", numbered.number);
  out.or_null("transaction", numbered.transaction);
  out("code", numbered.entry.code);
  out("fields", numbered.entry.fields);
  out("words", line.words);
  out("flags", line.flags);
  out("rolls", line.rolls, "The serial of the throw that it is, or of those that it reports.");
  out.or_null("secret", line.secret, "What it hides, where you can open that.");
  out("asides", line.asides, "What it has to do with your standing orders.");
  out("vassal", line.vassal ? std::optional(*line.vassal) : std::nullopt,
      "Always null in a list of flagged entries.");
  out("source", line.source);
  out.or_null("player", line.player);
  out("turn", line.turn);
  out("impulse", line.impulse);
  out.or_null("phase", line.phase);
  out.only(Dialect::rpc, [&] {
    out("title", line.title, "Of its section, in words.");
    out("phase_name", line.phase_name);
    out("thrown", line.thrown, "The roll, draw or ask that it is.");
  });
}

void shape(Writer& out, const api::Log& log) {
  Strings entries;
  for (const api::Line& line : log.lines) {
    entries.push_back(line.numbered.text());
  }
  out("entries", entries, "In the published form.");
  out("lines", log.lines);
  out("log_head", log.head);
}

void shape(Writer& out, const api::Listed& list) {
  out.is("Listed");
  out("entries", list.entries, "In the published form, with \"#\" before a remark.");
}

void shape(Writer& out, const api::Unit& unit) {
  const Piece& piece = unit.piece;
  out.is("Unit");
  out("id", piece.id);
  out("kind", std::string(piece.is_force ? "task-force" : "unit"), "unit or task-force.");
  out.or_null("name", unit.name);
  out.or_null("owner", piece.owner);
  out.or_null("side", piece.side);
  out.or_null("place", unit.place);
  out("state", piece.state);
  out.or_null("force", piece.force, "The task force that it is in.");
  out.or_null("type", unit.type);
  out.or_null("cost", unit.cost);
  out.or_null("strength", unit.strength);
}

void shape(Writer& out, const api::BoardState& board) {
  out.is("Board");
  out.maybe("entry", board.entry, "The last that it shows. A plan's board has none.");
  out.when(!board.map, "units", board.units,
           "A refereed game has [members of its own](skirmish.md#batches) in place of these two.");
  out.when(!board.map, "facts", board.facts);
  if (board.map) {
    out.merge(board.map->facts);
  }
}

void shape(Writer& out, const api::ReplayStep& step) {
  out.is("ReplayStep");
  out("lines", step.lines);
  out("changes", step.changes, "In words.");
}

void shape(Writer& out, const api::Replayed& replayed) {
  out("steps", replayed.steps, "One for each transaction.");
  out("entry", replayed.entry, "The last in force afterwards.");
  out("units", replayed.units, "As they are then.");
}

void shape(Writer& out, const api::NamedSave& named) {
  out.is("Save");
  out("name", named.save.name);
  out("log", named.save.log, "The game's id.");
  out("entry", named.save.entry);
  out("made", named.save.made);
  out.maybe("behind", named.behind, "In a list: how many entries it lacks.");
}

void shape(Writer& out, const api::SaveList& list) { out("saves", list.saves); }

void shape(Writer& out, const api::SaveChange& change) {
  const api::Replayed lacked = change.caught_up.value_or(api::Replayed());
  out.is("SaveChange");
  out("save", change.save);
  out.when(change.caught_up.has_value(), "steps", lacked.steps,
           "From `catch_up`: what it lacked, as `replay` gives it.");
  out.when(!lacked.steps.empty(), "entry", lacked.entry);
  out.when(!lacked.steps.empty(), "units", lacked.units);
}

void shape(Writer& out, const api::Exported& files) {
  out.when(!files.csv.empty(), "csv", files.csv);
  out.when(!files.html.empty(), "html", files.html);
  out.when(!files.evidence.empty(), "evidence", files.evidence);
}

void shape(Writer& out, const api::Compacted& compacted) {
  out("freed", compacted.freed, "In bytes.");
}

void shape(Writer& out, const api::BroughtBack& brought) { out("files", brought.files); }

void shape(Writer& out, const Field& field) {
  out.is("Field");
  out("name", field.label());
  out("type", field.type);
}

void shape(Writer& out, const api::EntryCode& code) {
  out.is("Code");
  out("code", code.code);
  out("about", code.about);
  out("fields", code.fields);
}

void shape(Writer& out, const api::CodeList& list) { out("codes", list.codes); }

}  // namespace mwif::rpc
