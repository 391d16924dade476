#pragma once

// What all pages share. They have no script, and need nothing from elsewhere.

#include "common/base/text.h"
#include "common/crypto/signature.h"
#include "emwif_daemon/http/message.h"

namespace mwif::server {

/// What the server says of itself.
struct About {
  std::string name;
  std::string contact;
  std::string url;  ///< As players reach it. It can end in a path.
  PublicKey key;
  bool sends_mail = false;
  bool confirms = false;  ///< An address must be confirmed before it gets results.
  std::vector<std::pair<std::string, std::string>> limits;
  std::string app_url{};  ///< Where players get the app.
  Path downloads{};       ///< The folder of the operator's own copies.
  bool delivers = true;

  /// `path` on this server, ready for an attribute.
  [[nodiscard]] std::string link(std::string_view path) const;
};

/// A whole page. `title` is text, and `body` HTML.
[[nodiscard]] HttpResponse page(const About& about, const std::string& title,
                                const std::string& body, int status = 200);

[[nodiscard]] HttpResponse style_sheet();

/// A player's text as HTML, with anything that looks like an email address left out.
[[nodiscard]] std::string players_text(std::string_view text);

/// A two-column table. Both columns are HTML.
[[nodiscard]] std::string facts_table(
    const std::vector<std::pair<std::string, std::string>>& facts);

/// The value of `name=NUMBER` in a request's query, if that is above 0.
[[nodiscard]] std::optional<int> number_in_query(const HttpRequest& request,
                                                 const std::string& name);

}  // namespace mwif::server
