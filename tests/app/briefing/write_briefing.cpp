// Briefs a seat in small emails, as the program would if the game were some thousand times as long.
// Usage: write_briefing HOME FOLDER SEAT. It prints the path of each email.

#include <iostream>

#include "common/base/limits.h"
#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/settings/home.h"

int main(int argc, char** argv) try {
  using namespace mwif;
  if (argc != 4) {
    return 2;
  }
  News news;
  Session session(argv[2], Home(argv[1]).identity(), news);
  outbox::write_briefing(session.folder(), Seat::parse(argv[3]), news, 6 * limits::kib);
  for (const WrittenEmail& email : news.emails) {
    std::cout << email.message.string() << '\n';
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
