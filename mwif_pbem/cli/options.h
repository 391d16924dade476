#pragma once

#include <optional>

#include "common/journal/event.h"

namespace mwif::cli {

/// The command line, parsed. Each command reads the members that it has flags for.
struct Options {
  std::string command;
  std::string home;
  std::string folder = ".";
  bool json = false;
  std::string encoding;
  Digest arguments;  ///< Of every argument of the command, whichever member it went to.

  std::string name;
  std::string email;
  std::string file;
  std::string new_folder;
  Strings files;
  Strings entries;
  bool together = false;

  std::string step;
  std::string subject;
  int round = 1;
  std::string dice;
  Strings stated;
  Strings from;
  std::optional<int> count;
  std::string pool;
  std::string power;
  std::optional<Audience> secret;

  Strings choose;
  std::string message;
  bool for_side = false;
  std::string pass_to;

  std::string server_key;
  std::string game;

  bool watch = false;
  int every = 60;    ///< Seconds.
  std::string then;  ///< The command that --watch ends with.
  bool rescan = false;
  bool mark = false;
  bool list = false;
  std::vector<Serial> numbers;
  Strings to;

  bool csv = false;
  bool set_aside = false;
  bool all = false;

  std::string turn;
  std::optional<int> impulse;
  std::string first;
  std::string last;
  std::string since;
  std::string player;
  std::string unit;
  std::string code;
  bool flagged = false;
  bool back = false;

  std::string at;
  std::string save;
  std::string owner;
  std::string place;
  bool catch_up = false;
  bool remove = false;

  std::string action;  ///< The word after `plan`, `orders`, `pool`, `propose` or `rules`.
  std::size_t number = 0;

  std::string csv_file;
  std::string html_file;
  std::string evidence_file;
  bool evidence = false;

  Serial event = 0;
  std::string keys;
  std::string server;
  bool allow_http = false;
  bool briefing = false;
  bool rewound = false;
  std::string passphrase_file;

  Strings eliminate;
  std::string seat;
  bool spectate = false;
  bool mine = false;
  int page = 1;
  bool dot = false;
  bool finish = false;
  bool as_is = false;
};

/// Nothing where it has only printed help or the version. Throws a usage error, having set `json`.
[[nodiscard]] std::optional<Options> parse_options(int argc, char** argv, bool& json);

}  // namespace mwif::cli
