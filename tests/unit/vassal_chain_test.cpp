// Whether one VASSAL file follows on from another.

#include "mwif_pbem/vassal/chain.h"
#include "tests/support/property.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

/// A game's log, one packet at a time.
class Packets {
 public:
  Packets() { next({"Anna", "S1", {}}); }

  void next(const vassal::Authorship& author) {
    if (review_) {
      review_->finish();
    }
    review_.emplace(chain_, author, [this](const std::string& key) { return readings_.at(key); });
  }

  vassal::ChainReview& packet() { return review_.value(); }

  FileNote attach(const std::string& text, const std::string& name = "war.vlog",
                  const Origin& origin = {}, bool disclosed = false) {
    const std::string key = std::to_string(readings_.size());
    readings_[key] = std::make_shared<vassal::Reading>(vassal::Allowance().read(
        vassal_file(text, origin), vassal::Form::zip, [](std::size_t, std::size_t) {}));
    return packet().on_file(name, key, *readings_[key], disclosed);
  }

 private:
  vassal::Chain chain_;
  std::map<std::string, std::shared_ptr<const vassal::Reading>> readings_;
  std::optional<vassal::ChainReview> review_;
};

std::string verdict(const FileNote& note) {
  Strings words;
  for (const Flag& flag : note.flags) {
    words.push_back(name_of(flag.kind) + ": " + flag.message);
  }
  words.push_back(note.follows.empty() ? "" : "follows " + note.follows);
  words.push_back(note.unchecked.empty() ? "" : "not checked: " + note.unchecked);
  return std::string(trim(join(words, " ")));
}

std::vector<int> steps_shown(const FileNote& note) {
  std::vector<int> numbers;
  std::ranges::transform(note.steps, std::back_inserter(numbers), &ChatStep::step);
  return numbers;
}

/// A new log with one move, after one that no log shows.
std::string after_unlogged_move(VassalBoard board, int hex = 50) {
  board.move(3, hex);
  board.begin_log();
  board.flip(4);
  return board.log();
}

std::string next_log(VassalBoard& board, int piece, int hex) {
  board.begin_log();
  board.move(piece, hex);
  return board.log();
}

/// A game whose first log has one move.
struct Begun {
  Begun() { log.attach(next_log(board, 1, 20), "first.vlog"); }

  Packets log;
  VassalBoard board{6, 2};
};

void play_at_random(VassalBoard& board, bool simple) {
  const int piece = *rc::gen::elementOf(board.pieces());
  const int hex = *rc::gen::inRange(simple ? 1 : VassalBoard::deck_hex, 9);
  switch (*rc::gen::inRange(0, simple ? 6 : 8)) {
    case 0:
      board.flip(piece);
      break;
    case 1:
      board.move_stack_of(piece, hex);
      break;
    case 2:
      board.pieces().size() > 3 ? board.remove(piece) : board.create(hex + 1);
      break;
    case 3:
      board.redraw();
      board.say("&lt;Anna&gt; - hm");
      break;
    case 6:
      board.undo();
      break;
    default:
      board.move(piece, hex, !simple && *rc::gen::arbitrary<bool>());
  }
}

TEST_CASE("honest play in VASSAL is never flagged and each step is shown once") {
  check_property([] {
    // Without decks and stacks that VASSAL makes unasked, every log can be checked.
    const bool simple = *rc::gen::arbitrary<bool>();
    VassalBoard board(6, 2, *rc::gen::arbitrary<bool>());
    Packets log;
    log.attach(board.save(), "start.vsav");
    board.begin_log();
    int said = 0;
    Strings shown;
    for (int file = 0; file < 6; ++file) {
      for (int step = *rc::gen::inRange(0, 6); step > 0; --step) {
        play_at_random(board, simple);
        if (*rc::gen::inRange(0, 8) == 0) {
          RC_ASSERT(log.attach(board.save(), "midway.vsav").flags.empty());
        }
      }
      board.say("line " + std::to_string(++said));
      const FileNote note = log.attach(board.log());
      RC_LOG() << verdict(note) << "\n";
      RC_ASSERT(note.flags.empty());
      RC_ASSERT(!simple || !note.follows.empty());
      for (const ChatStep& step : note.steps) {
        std::ranges::copy_if(step.lines, std::back_inserter(shown),
                             [](const std::string& line) { return line.starts_with("line"); });
      }
      if (*rc::gen::arbitrary<bool>()) {
        board.redraw();
        board.begin_log();
      }
    }
    RC_ASSERT(shown == split("line 1,line 2,line 3,line 4,line 5,line 6", ","));
  });
}

TEST_CASE("a change that no log shows never passes as following on") {
  check_property([] {
    const bool simple = *rc::gen::arbitrary<bool>();
    VassalBoard board(6, 2);
    board.begin_log();
    board.say("start");
    for (int step = *rc::gen::inRange(0, 12); step > 0; --step) {
      play_at_random(board, simple);
    }
    Packets log;
    log.attach(board.log());
    const int piece = *rc::gen::elementOf(board.pieces());
    const std::array<std::function<void()>, 4> cheats = {
        [&] { board.move(piece, 77); }, [&] { board.flip(piece); }, [&] { board.remove(piece); },
        [&] { board.create(77); }};
    cheats.at (*rc::gen::inRange<std::size_t>(0, simple ? 4 : 1))();
    board.begin_log();
    board.say("honest, really");
    const FileNote note = log.attach(board.log());
    RC_LOG() << verdict(note) << "\n";
    RC_ASSERT(note.follows.empty());
    RC_ASSERT(!simple || verdict(note) ==
                             "broken-chain: it neither extends nor continues Anna's war.vlog: 1 "
                             "piece differs from where that ends");
  });
}

TEST_CASE_FIXTURE(Begun, "a log that is made again with other steps is flagged") {
  const VassalBoard declared = board;
  board.say("&lt;Anna&gt; - I attack Lodz");
  board.move(2, 21);
  CHECK(steps_shown(log.attach(board.log())) == std::vector{2, 3});
  board = declared;
  SUBCASE("another move") {
    board.say("&lt;Anna&gt; - I attack Lodz");
    board.move(2, 22);
    const FileNote note = log.attach(board.log());
    check_has(verdict(note), "broken-chain");
    check_has(verdict(note), "leaves out or changes the last 1 step, and 1 piece differs");
    CHECK(steps_shown(note) == std::vector{3});
  }
  SUBCASE("the same move under another declaration") {
    board.say("&lt;Anna&gt; - I attack Poznan");
    board.move(2, 21);
    check_has(verdict(log.attach(board.log())), "leaves out or changes the last 2 steps");
  }
  SUBCASE("the earlier log again") { check_has(verdict(log.attach(board.log())), "broken-chain"); }
}

TEST_CASE_FIXTURE(Begun, "a log that is begun during a replay follows on") {
  VassalBoard reader = board;
  reader.begin_log();
  for (VassalBoard* each : {&board, &reader}) {
    each->flip(2);
  }
  log.attach(board.log());
  reader.flip(5);
  const FileNote note = log.attach(reader.log());
  CHECK(verdict(note) == "follows Anna's war.vlog");
  CHECK(steps_shown(note) == std::vector{2});
}

TEST_CASE_FIXTURE(Begun, "a player's own steps among those that they replay are shown") {
  board.begin_log();
  VassalBoard reader = board;
  board.move(2, 30);
  board.flip(3);
  log.attach(board.log());
  SUBCASE("before the replay") {
    reader.say("*** 1d10 = 7 *** &lt;Boris&gt;");
    reader.move(2, 30);
    reader.flip(3);
    const FileNote note = log.attach(reader.log());
    CHECK(steps_shown(note) == std::vector{1});
    check_has(verdict(note), "own-dice");
    CHECK(note.follows == "Anna's war.vlog");
  }
  SUBCASE("in the middle of it") {
    reader.move(2, 30);
    reader.say("&lt;Boris&gt; - nice move");
    reader.flip(3);
    reader.move(4, 31);
    const FileNote note = log.attach(reader.log());
    CHECK(steps_shown(note) == std::vector{2, 4});
    CHECK(verdict(note) == "follows Anna's war.vlog");
  }
}

TEST_CASE_FIXTURE(Begun, "a move that a save has taken back is shown when it is made again") {
  VassalBoard retreated = board;
  log.attach(next_log(board, 2, 30));
  log.attach(retreated.save(), "retreat.vsav");
  CHECK(steps_shown(log.attach(next_log(retreated, 2, 30))) == std::vector{1});
}

TEST_CASE_FIXTURE(Begun, "a file that names no module does not hide a change of module") {
  log.attach(board.log(), "war.vlog", {.module = ""});
  check_has(verdict(log.attach(board.log(), "war.vlog", {"Chess"})), "other-module");
}

TEST_CASE_FIXTURE(Begun, "a log must pass through a save that was attached before it") {
  VassalBoard other = board;
  board.move(2, 30);
  check_has(verdict(log.attach(board.save(), "war.vsav")),
            "not checked: 1 piece differs from where Anna's first.vlog ends, but a save has no");
  other.move(2, 31);
  check_has(verdict(log.attach(other.log())), "broken-chain");
}

TEST_CASE_FIXTURE(Begun, "refreshed counters and another VASSAL are no broken chain") {
  const std::string text = next_log(board, 2, 30);
  SUBCASE("new ids") {
    const std::string renumbered =
        edited(edited(text, "+/3/", "+/333/"), "north;3;100;3", "north;3;100;333");
    CHECK(verdict(log.attach(renumbered)) == "follows Anna's first.vlog");
  }
  SUBCASE("new types") {
    check_has(verdict(log.attach(replace_all(text, "emb2;Flip", "emb2;Turn over"), "war.vlog",
                                 {.vassal = "3.7.18"})),
              "not checked: 6 pieces differ");
  }
  SUBCASE("traits side by side") {
    VassalBoard flat(6, 2, true);
    flat.move(1, 20);
    const FileNote note = log.attach(next_log(flat, 2, 30), "new.vlog", {.vassal = "3.8.0"});
    check_has(verdict(note), "other-version: it was saved by VASSAL 3.8, and the game's earlier");
    CHECK(note.follows == "Anna's first.vlog");
    // Two players who stay with their releases are told once.
    CHECK(verdict(log.attach(next_log(board, 3, 31))) == "follows Anna's new.vlog");
  }
  SUBCASE("a later patch") {
    CHECK(verdict(log.attach(text, "war.vlog", {.vassal = "3.7.18"})) ==
          "follows Anna's first.vlog");
  }
}

TEST_CASE_FIXTURE(Begun, "another module and an empty log and VASSAL's dice are flagged") {
  SUBCASE("module") {
    const FileNote note = log.attach(after_unlogged_move(board), "war.vlog", {"Chess"});
    CHECK(note.flags.size() == 1);
    check_has(verdict(note),
              R"(other-module: it is for the module "Chess", and Anna's first.vlog)");
  }
  SUBCASE("version") {
    check_has(verdict(log.attach(board.log(), "war.vlog", {.version = "1.1"})),
              R"(other-version: it is for version "1.1" of the module)");
  }
  SUBCASE("empty") {
    board.move(2, 30);
    const FileNote note = log.attach(board.save(), "WAR.VLOG");
    CHECK(note.flags.size() == 1);
    check_has(verdict(note), "empty-log");
  }
  SUBCASE("dice count against the file that first has them") {
    board.say("*** 2d10 = 20 *** &lt;Anna&gt;");
    check_has(verdict(log.attach(board.log())),
              "own-dice: VASSAL's own dice seem to have been used in step 2");
    board.flip(2);
    CHECK(log.attach(board.log()).flags.empty());
  }
}

TEST_CASE_FIXTURE(Begun, "a difference is not checked where honest play can explain it") {
  std::string excuse;
  SUBCASE("an unreadable file") {
    log.attach("no game", "cut.vlog");
    excuse = "Anna's cut.vlog came in between";
  }
  SUBCASE("a missing file") {
    log.packet().on_missing_file("old.vlog");
    excuse = "this folder lacks Anna's old.vlog";
  }
  SUBCASE("a secret file") {
    log.packet().on_secret_file();
    excuse = "Anna attached a secret file";
  }
  SUBCASE("a disclosed file") {
    check_has(verdict(log.attach(VassalBoard(6, 2).save(), "old.vsav", {}, true)), "kept secret");
    excuse = "old.vsav was disclosed";
  }
  SUBCASE("typed moves") {
    log.next({"Chen", "L1", {}});
    log.packet().on_typed_move();
    excuse = "Chen has typed moves since";
  }
  SUBCASE("moves that are typed after a log") {
    log.packet().on_typed_move();
    excuse = "Anna has typed moves since";
  }
  SUBCASE("an amendment in words") {
    log.next({"Chen", "W1", {}, false, true});
    excuse = "the log was amended since";
  }
  SUBCASE("an amendment in the middle of the phase") {
    log.next({"Chen", "L2", {}, false, true});
    CHECK(log.attach(after_unlogged_move(board, 60)).flags.empty());
    excuse = "amended during this phase";
  }
  log.next({"Boris", "L2", {}});
  const FileNote note = log.attach(after_unlogged_move(board));
  CHECK(note.flags.empty());
  check_has(note.unchecked, excuse);

  // The excuse is used up.
  log.next({"Anna", "L3", {}});
  log.attach(after_unlogged_move(board));
  log.next({"Boris", "L4", {}});
  check_has(verdict(log.attach(after_unlogged_move(board, 51))), "broken-chain");
}

TEST_CASE_FIXTURE(Begun, "an amendment's save is what the next phase must follow") {
  VassalBoard amended = board;
  amended.move(2, 40);
  log.next({"Boris", "W1", {}, false, true});
  CHECK(log.attach(amended.save(), "fixed.vsav").flags.empty());
  log.next({"Anna", "L1", {}});
  SUBCASE("it does") {
    CHECK(verdict(log.attach(next_log(amended, 3, 41))) == "follows Boris's fixed.vsav");
  }
  SUBCASE("it does not") { check_has(verdict(log.attach(next_log(board, 3, 41))), "broken-chain"); }
}

TEST_CASE_FIXTURE(Begun,
                  "the files of a simultaneous phase each follow the one before that phase") {
  const Digest phase = Digest::from_bytes(Bytes(Digest::size, 'p'));
  VassalBoard second = board;
  const std::string cheat = after_unlogged_move(board);
  log.next({"Anna", "E6", phase});
  CHECK(verdict(log.attach(next_log(board, 2, 30))) == "follows Anna's first.vlog");
  SUBCASE("a cheat is still found") {
    log.next({"Boris", "E6", phase});
    check_has(verdict(log.attach(cheat)), "broken-chain");
  }
  SUBCASE("teammates may share") {
    log.next({"Chen", "E6", phase, true});
    check_has(verdict(log.attach(next_log(board, 4, 31))), "teammates can share a save");
  }
  SUBCASE("one file is no fork") {
    log.next({"Boris", "E6", phase});
    log.next({"Boris", "W1", {}});
    check_has(verdict(log.attach(cheat)), "broken-chain");
  }
  SUBCASE("two are") {
    log.next({"Boris", "E6", phase});
    CHECK(verdict(log.attach(next_log(second, 5, 32))) == "follows Anna's first.vlog");
    log.next({"Anna", "W1", {}});
    SUBCASE("merged in a log") {
      CHECK(verdict(log.attach(next_log(board, 5, 32))) == "follows Anna's war.vlog");
    }
    SUBCASE("merged before it") {
      board.move(5, 32);
      check_has(verdict(log.attach(next_log(board, 6, 33))), "had forked");
    }
    check_has(verdict(log.attach(cheat)), "broken-chain");
  }
}

}  // namespace
}  // namespace mwif::test
