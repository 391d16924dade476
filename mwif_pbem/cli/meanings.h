#pragma once

// Arguments that can mean more than one thing.

#include "mwif_pbem/cli/options.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::cli {

[[nodiscard]] std::string text_or_file(const std::string& given);
/// Whether it is an address, or else a name in player.ini and no file's.
[[nodiscard]] bool names_server(const Home& home, const std::string& typed);
/// With the options' --server-key and --allow-http.
[[nodiscard]] ServerSetting server_meant(const Home& home, const std::string& typed,
                                         const Options& options);

}  // namespace mwif::cli
