// Writes VASSAL logs into a folder, for the app's tests: 1.vlog to 4.vlog follow on from each
// other, and astray.vlog from none.

#include "common/platform/files.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

int main(int argc, char** argv) {
  using namespace mwif;
  if (argc != 2) {
    return 2;
  }
  const Path folder = argv[1];
  test::VassalBoard board(20);
  int piece = 0;
  const auto write = [&](const std::string& name, const Strings& lines) {
    board.begin_log();
    for (const std::string& line : lines) {
      ++piece;
      board.move(piece, 100 + piece);
      board.say(line);
    }
    write_file(folder / name, test::vassal_file(board.log(), {"World in Flames", "2.1"}));
  };
  write("1.vlog", {"* The armies are set up *"});
  write("2.vlog", {"* XIX Panzer moves 2010 → 2011 *", "* 4th Army moves 1909 → 2009 *",
                   "&lt;Anna&gt; - Lodz at 4:1, Poznan at 3:1"});
  write("3.vlog", {"* Lodz Army is destroyed *", "* XIX Panzer moves 2011 → 2012 *"});
  write("4.vlog", {"&lt;img src=x onerror=alert(1)&gt;"});
  board.move(20, 300);
  write("astray.vlog", {"* A piece has moved by itself *"});
}
