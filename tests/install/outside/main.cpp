// Brings a game up to date, and says who is due. Usage: whose-move HOME GAME

#include <iostream>

#include "mwif_pbem/play/session.h"
#include "mwif_pbem/play/status.h"
#include "mwif_pbem/settings/home.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    return 2;
  }
  try {
    mwif::News news;
    mwif::Session session(argv[2], mwif::Home(argv[1]).identity(), news);
    session.fetch();
    for (const std::string& name : mwif::status_of(session.folder()).waiting_for) {
      std::cout << name << '\n';
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
