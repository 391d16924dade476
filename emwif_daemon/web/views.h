#pragma once

// One function for each page.

#include "emwif_daemon/service/service.h"
#include "emwif_daemon/web/layout.h"

namespace mwif::server {

[[nodiscard]] HttpResponse front_page(const About& about);
/// A whole game.ini for this server.
[[nodiscard]] HttpResponse game_ini(const About& about);
/// One of the files that the front page lists.
[[nodiscard]] HttpResponse download(const About& about, const std::string& name);

[[nodiscard]] HttpResponse games_page(const About& about, const Store& store, Service& service,
                                      const HttpRequest& request);
[[nodiscard]] HttpResponse game_page(const About& about, const Store& store, const Terms& terms,
                                     const HttpRequest& request);

/// The form, and after a POST the verdict.
[[nodiscard]] HttpResponse check_page(const About& about, const Store& store, Service& service,
                                      const HttpRequest& request);

/// `action` is "", "confirm" or "stop". Only a POST changes anything, since scanners follow links.
[[nodiscard]] HttpResponse mail_page(const About& about, const Store& store, const std::string& tag,
                                     const std::string& action, const HttpRequest& request);

[[noreturn]] void no_such_page();

}  // namespace mwif::server
