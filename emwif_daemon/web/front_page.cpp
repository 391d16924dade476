#include <fmt/core.h>

#include "common/base/html.h"
#include "emwif_daemon/web/views.h"

namespace mwif::server {

namespace {

std::string mail_sentences(const About& about) {
  if (!about.sends_mail) {
    return "This server sends no email. The players' own emails carry every roll.";
  }
  return std::string(about.confirms
                         ? "When your first game starts, you get one email that asks whether you "
                           "want the results by email. Play does not wait for your answer."
                         : "Every player gets the results by email.") +
         " Every email has a link that stops them.";
}

}  // namespace

HttpResponse front_page(const About& about) {
  return page(
      about, about.name,
      fmt::format(
          R"(<p>This is a dice server for wargames played by email with <b>mwif-pbem</b>. It gives each roll once, to the player
who is due, and signs it. It cannot read your moves. You need no account.</p>
<p>Its host must be neutral: one who plays in a game here, or helps a player, could choose that player's dice.</p>
<h2>Play here</h2>
<p>Every player installs mwif-pbem, and runs this once:</p>
<pre>mwif-pbem init --name NAME --email ADDRESS</pre>
<p>One of you puts these lines into the game's <code>game.ini</code>:</p>
<pre id="settings">[emwif]
url = {url}
key = {key}</pre>
<p>With <code>delivery = server</code> under <code>[game]</code>, nobody needs a mail password. See below whether this server carries emails.</p>
<p>That player runs <code>mwif-pbem new game.ini war</code>, which prints a code for each of the others to <code>join</code> with. From then on
<code>mwif-pbem status</code> says what to type, and gives the link to the game's page. With <code>public = yes</code>
under <code>[game]</code>, it is also in the <a href="{root}games">list of games</a>.</p>
<p>{mail} Anyone can <a href="{root}check">check a dice email</a>.</p>
<h2>This server</h2>
{facts}<p class="dim">The operator can see your names and email addresses, what you roll for, your standing orders and your secret draws.</p>
<h2>Limits</h2>
{limits})",
          fmt::arg("url", html(about.url)), fmt::arg("key", html(about.key.text())),
          fmt::arg("root", about.link("/")), fmt::arg("mail", mail_sentences(about)),
          fmt::arg("facts", facts_table({{"Operator", about.contact.empty() ? "has given no contact"
                                                                            : html(about.contact)},
                                         {"Key's fingerprint",
                                          "<code>" + html(about.key.fingerprint()) + "</code>"},
                                         {"Software", "emwif " MWIF_VERSION}})),
          fmt::arg("limits", facts_table(about.limits))));
}

}  // namespace mwif::server
