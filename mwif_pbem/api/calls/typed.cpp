#include "mwif_pbem/api/calls/typed.h"

#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/folder/history.h"

namespace mwif::api {
namespace {

std::optional<ServerSetting> named_server(const Home& home, const std::string& typed) {
  const Profile profile = home.profile_if_any().value_or(Profile());
  for (const ServerSetting& server : profile.servers) {
    if (fold(server.name) == fold(typed)) {
      return server;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string text_or_file(const std::string& given) {
  return path_exists(given) ? read_text_file(given) : given;
}

std::optional<PublicKey> key_meant(const std::string& given) {
  return given.empty() ? std::nullopt : std::optional(PublicKey::parse(text_or_file(given)));
}

bool names_server(const Home& home, const std::string& typed) {
  return has_text(typed, "://") ||
         (!typed.empty() && !path_exists(typed) && named_server(home, typed));
}

ServerSetting server_meant(const Home& home, const std::string& typed, const std::string& key,
                           bool allow_http) {
  const std::optional<ServerSetting> named = named_server(home, typed);
  ServerSetting server = named ? *named : ServerSetting{"emwif", parse_server_url(typed), {}};
  if (!key.empty()) {
    server.key = key_meant(key);
  }
  server.allow_http = allow_http;
  return server;
}

Prose misuse_of(const Entries& entries) {
  return misuse_if(
      entries.entries.empty() == entries.file.empty(),
      prose("{} needs an entry, or {}", in_short(Act::add), Action{Act::with_file, {"FILE"}}));
}

WrittenEntries entries_meant(Session& session, const Entries& entries) {
  return entries.file.empty()
             ? read_entries(history::present(session.folder()).words(), entries.entries)
             : read_entries_file(session, entries.file);
}

Strings list_meant(const Strings& list, const Path& file) {
  Strings items = file.empty() ? list : split_list(read_text_file(file), "\n");
  std::ranges::transform(items, items.begin(), squeeze);
  return items;
}

Stated stated_meant(const Stated& stated) {
  Strings pairs;
  for (const auto& [name, value] : stated) {
    pairs.push_back(join({name, value}, "="));
  }
  return read_stated(pairs);
}

Purpose purpose_meant(Kind kind, const ThrowRequest& request) {
  const Strings listed = kind == Kind::roll ? list_meant(request.each, {}) : request.options;
  return {.step = request.step,
          .subject = request.subject,
          .round = request.round,
          .dice = request.dice.empty() ? std::nullopt : std::optional(Dice::parse(request.dice)),
          .from = kind == Kind::draw ? list_meant(request.from, request.from_file) : listed,
          .count = request.count.value_or(0),
          .stated = stated_meant(request.stated),
          .pool = request.pool,
          .secret = request.secret,
          .power = request.power,
          .live = request.live,
          .pile = request.to};
}

}  // namespace mwif::api
