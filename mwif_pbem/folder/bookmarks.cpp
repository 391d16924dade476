#include "mwif_pbem/folder/bookmarks.h"

namespace mwif::bookmarks {
namespace {

/// A stored board is a line of JSON, and then the board's text.
constexpr std::string_view end_name = "board";
constexpr std::string_view marks_name = "bookmarks";
constexpr std::string_view draft_name = "draft board";
/// Says what that board has been through.
constexpr std::string_view draft_point_name = "draft board at";

struct Heading {
  Format format;
  LogLength length;

  MWIF_FIELDS(format, length)
};

struct StoredMarks {
  Format format;
  std::vector<Mark> marks;

  MWIF_FIELDS(format, marks)
};

std::string board_name(const Mark& mark) { return "board-" + std::to_string(mark.turn); }

/// An amendment changes the log under a draft.
std::string draft_point(const Folder& folder, Serial through) {
  return std::to_string(through) + " " + record::reach(folder).head.text();
}

void store_board(Folder& folder, std::string_view name, const Processor& processor) {
  folder.set_secret(name,
                    encode(Heading{{}, processor.length()}) + "\n" + processor.board().text());
}

Processor stored_board(const Folder& folder, std::string_view name) {
  const std::string stored = folder.secret(name);
  const std::size_t end = std::min(stored.find('\n'), stored.size());
  const Heading heading =
      within("the stored board", [&] { return decode<Heading>(stored.substr(0, end)); });
  return {folder.words(), Board::parse(std::string_view(stored).substr(end)), heading.length};
}

bool begins_recent(const Folder& folder, const Logged& before, const Logged& next) {
  if (folder.role() != Role::active) {
    return std::pair(before.turn, before.impulse) != std::pair(next.turn, next.impulse);
  }
  const Charter& charter = folder.terms().charter();
  const auto is_sealed = [&](const Phase& phase) {
    return phase.kind == PhaseKind::simultaneous && !charter.setup.in_turn;
  };
  // The packets of a sealed phase are all new, wherever the player's own stands among them.
  if (const Phase& phase = charter.ruleset->phase(next.phase);
      is_sealed(phase) && !next.amends && phase.owed && phase.owed->group == Group::all) {
    return std::tie(before.turn, before.impulse, before.phase) !=
           std::tie(next.turn, next.impulse, next.phase);
  }
  return before.seat == folder.seat() && next.seat != folder.seat() && !before.amends &&
         !is_sealed(charter.ruleset->phase(before.phase));
}

}  // namespace

Processor at_end(const Folder& folder) {
  if (record::turned(folder) > 0) {
    return stored_board(folder, end_name);
  }
  Processor processor(folder.words(), folder.units().board);
  processor.opening(folder.terms().charter());
  return processor;
}

void set_end(Folder& folder, const Processor& processor) {
  store_board(folder, end_name, processor);
}

void note(Folder& folder, const Logged& next, const Processor& processor) {
  const std::int64_t places = record::turned(folder);
  if (places == 0) {
    folder.set_secret(marks_name, "");
    return;
  }
  const auto add = [&](int turn) {
    const Mark mark{places, processor.length().entries, turn, next.serial};
    std::vector<Mark> marks = all(folder);
    std::erase_if(marks, [&](const Mark& old) { return old.turn == turn || old.places > places; });
    marks.push_back(mark);
    store_board(folder, board_name(mark), processor);
    folder.set_secret(marks_name, encode(StoredMarks{{}, marks}));
  };
  const Logged before = record::place(folder, places).value();
  if (next.turn > before.turn) {
    add(next.turn);
  }
  if (begins_recent(folder, before, next)) {
    add(0);
  }
}

std::vector<Mark> all(const Folder& folder) {
  const std::string stored = folder.secret(marks_name);
  return stored.empty() ? std::vector<Mark>() : decode<StoredMarks>(stored).marks;
}

std::optional<Processor> at(const Folder& folder, const Mark& mark) {
  const std::optional<Logged> next = record::place(folder, mark.places + 1);
  return next && next->serial == mark.next ? std::optional(stored_board(folder, board_name(mark)))
                                           : std::nullopt;
}

std::optional<Processor> in_draft(const Folder& folder, Serial through) {
  return through != 0 && folder.text(draft_point_name) == draft_point(folder, through)
             ? std::optional(stored_board(folder, draft_name))
             : std::nullopt;
}

void set_in_draft(Folder& folder, Serial through, const Processor& processor) {
  store_board(folder, draft_name, processor);
  folder.set_text(draft_point_name, draft_point(folder, through));
}

std::int64_t places_before_recent(const Folder& folder) {
  std::optional<Logged> next;
  for (std::int64_t place = record::turned(folder); place > 0; --place) {
    std::optional<Logged> before = record::place(folder, place);
    if (before && next && begins_recent(folder, *before, *next)) {
      return place;
    }
    next = std::move(before);
  }
  return 0;
}

}  // namespace mwif::bookmarks
