#pragma once

// From the members of a request to what the engine takes.

#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/play/turn/draft_entries.h"

namespace mwif::api {

/// The text of the file of that name, if there is one, and otherwise `given` itself.
[[nodiscard]] std::string text_or_file(const std::string& given);
[[nodiscard]] std::optional<PublicKey> key_meant(const std::string& given);

/// True for an address, and for a name in player.ini that is no file's.
[[nodiscard]] bool names_server(const Home& home, const std::string& typed);
[[nodiscard]] ServerSetting server_meant(const Home& home, const std::string& typed,
                                         const std::string& key, bool allow_http);

[[nodiscard]] Prose misuse_of(const Entries& entries);
[[nodiscard]] WrittenEntries entries_meant(Session& session, const Entries& entries);

/// The items of `list`, or the lines of `file`.
[[nodiscard]] Strings list_meant(const Strings& list, const Path& file);
[[nodiscard]] Stated stated_meant(const Stated& stated);
[[nodiscard]] Purpose purpose_meant(Kind kind, const ThrowRequest& request);

[[nodiscard]] inline Packing packing_meant(bool as_is) {
  return as_is ? Packing::never : Packing::where_needed;
}

}  // namespace mwif::api
