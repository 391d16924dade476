// Brings a game up to date, and says who is due. Usage: whose-move HOME GAME

#include <iostream>

#include "mwif_pbem/api/client.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    return 2;
  }
  mwif::Client client({.home = argv[1], .folder = argv[2]});
  const auto reply = client.fetch({});
  for (const mwif::Error& problem : reply.problems) {
    std::cerr << problem.what() << '\n';
  }
  if (!reply.standing) {
    return 1;
  }
  std::cout << mwif::join(reply.standing->own.waiting_for) << '\n';
  return 0;
}
