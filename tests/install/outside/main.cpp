// Somebody else's program, written against release 0.1.0. Never change it to suit a later release.
// It plays the second player's set-up, and prints what it sees. Usage: old-client HOME GAME EMAIL

#include <iostream>

#include "mwif_pbem/audit/audit.h"
#include "mwif_pbem/game/journal.h"
#include "mwif_pbem/play/acting.h"
#include "mwif_pbem/play/combat.h"
#include "mwif_pbem/play/drafting.h"
#include "mwif_pbem/play/lookback.h"
#include "mwif_pbem/play/mailing.h"
#include "mwif_pbem/play/saves.h"
#include "mwif_pbem/play/session.h"
#include "mwif_pbem/play/status.h"
#include "mwif_pbem/settings/home.h"

namespace {

void play(const mwif::Home& home, const mwif::Path& game, const mwif::Path& email) {
  mwif::News news;
  mwif::Session session(game, home.identity(), news);
  const mwif::Folder& folder = session.folder();
  session.fetch();
  std::cout << "lacks: " << mwif::how_to_get_missing(folder) << '\n';
  std::cout << "received: " << mwif::name_of(session.receive({email}).arrivals.at(0).fate) << '\n';
  std::cout << "next: " << mwif::join(mwif::status_of(folder).next.at(0).arguments, " ") << '\n';
  std::cout << "doubt: " << mwif::doubts_before_done(folder).at(0) << '\n';

  try {
    mwif::throw_dice(session, {mwif::Kind::roll, {.step = "free", .round = 1}, {}});
  } catch (const mwif::Error& error) {
    std::cout << "hint: " << error.hint() << '\n';
  }
  try {
    mwif::guide_combat(session, {"H1", "", "", {}}, {{}, [](const std::string& /*line*/) {}});
  } catch (const mwif::Error& error) {
    std::cout << "combat: " << error.code() << '\n';
  }
  mwif::add_entries(session, mwif::read_entries(folder.words(), {"Note, by 0.1.0", "Wxyz, 1"}),
                    false);
  std::cout << "notice: " << news.notices.at(0) << '\n';
  const mwif::Event done = mwif::finish_phase(session, {});
  std::cout << "finished: " << mwif::name_of(mwif::journal::event(folder, done.serial()).kind())
            << '\n';

  // These write through a const folder.
  mwif::post_waiting(folder, home, mwif::Retry::hopeful, news);
  folder.set_text("mine", mwif::saves::put(folder, "outside", std::nullopt).name);
  std::cout << "saved: " << folder.text("mine") << '\n';

  mwif::each_line(folder, {.code = "Note"},
                  [](const mwif::Section& /*section*/, const mwif::ProcessedLine& line) {
                    std::cout << "note: " << line.numbered.entry.fields.at(0) << '\n';
                  });
  std::cout << "faults: " << mwif::audit(mwif::Evidence::held_in(folder)).faults.size() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    return 2;
  }
  try {
    play(mwif::Home(argv[1]), argv[2], argv[3]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
