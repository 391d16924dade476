// A phase of many rolls, whose final part is stored in short.

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/crypto/primitives.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/final_moves.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/settings/home.h"
#include "tests/support/armies.h"
#include "tests/support/world.h"

namespace mwif::test {
namespace {

struct LongPhase {
  LongPhase() { game.begin_impulse(); }

  /// Returns each die.
  std::vector<int> attack(int times) {
    std::vector<int> dice;
    while (std::ssize(dice) < times) {
      anna.does({"add", armies.moves(Seat(0), 1, 5).front()});
      const Json roll = anna.json({"roll", "land-combat", "--for", fmt::format("H{}", ++hex)});
      dice.push_back(from_json<int>(roll.at("dice").items().at(0)));
    }
    return dice;
  }

  /// What is stored must be what all the moves amount to. Returns how many throws were read.
  [[nodiscard]] std::size_t check_summary() const {
    const Folder folder(anna.folder(), Home(anna.home()).identity(), Use::read);
    const Packet whole = draft::committed(folder);
    CHECK(FinalMoves::of(folder)->chain == whole.chain());
    CHECK(FinalMoves::of(folder)->items == std::ssize(whole.items));
    Processor replayed = history::shared(folder);
    history::unshared(folder, replayed);
    const Processor present = history::present(folder);
    CHECK(present.board().text() == replayed.board().text());
    CHECK(present.length().entries == replayed.length().entries);
    return FinalMoves::unstored_throws(folder).size();
  }

  void check_email_is_taken() const {
    game["Boris"].does({"receive", game.end_impulse("Anna")});
    game.check_same_log();
    check_has(game["Boris"].does({"audit"}), "Nothing false was found");
  }

  InProcess quickly;
  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
  Player& anna = game["Anna"];
  Armies armies;
  int hex = 1000;
};

TEST_CASE_FIXTURE(LongPhase, "no command reads more than the last few throws of a phase") {
  for (int roll = 0; roll < 26; ++roll) {
    attack(1);
    CHECK(check_summary() < 8);
  }
  check_has(anna.does({"status"}), "52 entries");
  check_fails(anna.tries({"undo"}), 1, "(Land combat, H1026): all before it is final");
  check_email_is_taken();
}

TEST_CASE_FIXTURE(LongPhase, "an entry is checked against the rolls and moves of long before") {
  anna.does({"add", "ULMv, P1, U900, H1, H2"});
  const std::vector<int> dice = attack(17);
  check_fails(anna.tries({"add", "ULMv, P1, U900, H1, H3"}), 1, "H2");
  check_fails(anna.tries({"add", Armies::report(Seat(0), (dice[0] % 10) + 1)}), 1,
              fmt::format("(Land combat, H1001) gave {}", dice[0]));
  anna.does({"add", Armies::report(Seat(0), dice[0])});
  for (int roll = 0; roll < 9; ++roll) {
    anna.does({"roll", "free", "--for", "luck " + std::to_string(roll)});
  }
  check_fails(anna.tries({"add", Armies::report(Seat(0), (dice[1] % 10) + 1)}), 1,
              fmt::format("(Land combat, H1002) gave {}", dice[1]));
  // The last combat is what makes a move late, though other rolls have come since.
  const Run late = anna.tries({"add", "ULMv, P1, U900, H2, H3"});
  check_has(late.out + late.err, "was added after roll #");
  check_has(late.out + late.err, "(Land combat, H1001) was seen");
  check_email_is_taken();
}

TEST_CASE_FIXTURE(LongPhase, "attachments from early in a long phase count towards its limit") {
  anna.does({"attach", anna.machine().file("a.sav", Bytes(20 * limits::mib, 'a'))});
  attack(9);
  check_fails(anna.tries({"attach", anna.machine().file("b.sav", Bytes(20 * limits::mib, 'b'))}), 1,
              "32 MiB");
}

TEST_CASE_FIXTURE(LongPhase,
                  "a long phase goes on from an old copy, an amendment and a reopening") {
  attack(9);
  anna.back_up();
  attack(11);
  anna.restore();
  anna.does({"fetch"});
  CHECK(check_summary() == 0);

  game["Boris"].does({"dispute", "-m", "A unit is missing"});
  anna.does({"fetch"});
  game.deliver(anna);
  game.agree("Boris", {"amend", "ULMv, P2, U901, H7, H8"});
  CHECK(check_summary() == 0);
  check_has(anna.does({"board"}), "U901");
  attack(9);
  CHECK(check_summary() == 1);

  anna.does({"done"});
  anna.does({"reopen"});
  attack(1);
  CHECK(check_summary() == 2);
  check_email_is_taken();
}

}  // namespace
}  // namespace mwif::test
