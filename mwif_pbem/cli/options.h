#pragma once

#include <optional>

#include "common/base/text.h"

namespace mwif::cli {

/// The command line, parsed. Each command reads the members that it has flags for.
struct Options {
  std::string command;
  std::string home;
  std::string folder = ".";
  bool json = false;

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
  int count = 1;

  Strings choose;
  std::string message;
  bool for_side = false;
  std::string pass_to;

  std::string server_key;
  bool csv = false;
  bool set_aside = false;
};

/// Nothing where it has only printed help or the version. Throws a usage error, having set `json`.
[[nodiscard]] std::optional<Options> parse_options(int argc, char** argv, bool& json);

}  // namespace mwif::cli
