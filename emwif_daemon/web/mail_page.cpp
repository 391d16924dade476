#include <fmt/core.h>

#include "common/platform/system.h"
#include "emwif_daemon/store/addresses.h"
#include "emwif_daemon/store/bans.h"
#include "emwif_daemon/web/views.h"

namespace mwif::server {

HttpResponse mail_page(const About& about, const Store& store, const std::string& tag,
                       const std::string& action, const HttpRequest& request) {
  std::optional<Consent> consent = addresses::find(store.database(), tag);
  if (!consent) {
    no_such_page();
  }
  if (request.method == "POST" && !action.empty()) {
    consent = {.wish = action == "confirm" ? Wish::yes : Wish::no, .refused_at = {}};
    addresses::set_wish(store.database(), tag, consent->wish);
  }
  if (bans::has(store.database(), tag)) {
    return page(
        about, "Email from this server",
        R"(<p class="card" role="status">This server's operator has banned your address, so )"
        "it sends you no email.</p>\n<p class=\"dim\">The front page says how to reach "
        "them.</p>\n");
  }
  const bool wanted =
      consent->wish == Wish::yes || (consent->wish == Wish::unknown && !about.confirms);
  const bool gets_mail = wanted && !addresses::is_any_shunned(store.database(), tag, now());
  std::string state = "You get the results and reminders of your games on this server.";
  if (!wanted) {
    state = consent->wish == Wish::no ? "This server sends you no more email."
                                      : "This server sends you nothing more, unless you ask it to.";
  } else if (!gets_mail) {
    state = "Your mail server has refused an email from here, so for now none are sent.";
  }
  // Whoever comes by an unsubscribe link is offered just that.
  const bool stops = consent->wish != Wish::no && (gets_mail || action == "stop");
  return page(about, "Email from this server",
              fmt::format(R"(<p class="card {}" role="status">{}</p>
<form method="post" action="{}"><button>{}</button></form>
<p class="dim">Your games go on either way: the players' own emails carry every roll. You can come back to this page from any of the server's emails.</p>
)",
                          gets_mail ? "good" : "", state,
                          about.link("/mail/" + tag + (stops ? "/stop" : "/confirm")),
                          stops ? "Stop all email" : "Send me the results"));
}

}  // namespace mwif::server
