#include <fmt/core.h>

#include "common/base/html.h"
#include "common/base/limits.h"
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

/// Those whose names need no escape in a link or a header.
std::vector<Path> files_on_offer(const About& about) {
  std::vector<Path> files =
      about.downloads.empty() ? std::vector<Path>() : list_folder(about.downloads);
  std::erase_if(files, [](const Path& file) {
    const std::string name = lower(file.filename().string());
    return size_of_file(file) == 0 || name.starts_with('.') ||
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._+-") != std::string::npos;
  });
  return files;
}

std::string where_to_get(const About& about) {
  std::string links;
  if (!about.app_url.empty()) {
    links = fmt::format("<p><a class=\"button\" href=\"{}\">Get the app</a></p>\n",
                        html(about.app_url));
  }
  for (const Path& file : files_on_offer(about)) {
    links += fmt::format("<p><a class=\"button\" href=\"{0}{1}\">Download {1}</a> {2} MB</p>\n",
                         about.link("/downloads/"), file.filename().string(),
                         (size_of_file(file) + limits::mib - 1) / limits::mib);
  }
  return links.empty()
             ? "<p>This server's operator has not said where to get it. Ask the operator, "
               "or the player who sent you here.</p>\n"
             : links;
}

std::string game_ini_text(const About& about) {
  return fmt::format(R"([game]
name = Our Global War
scenario = Global War
delivery = {}

[emwif]
url = {}
key = {}

[player Anna]
email = anna@example.org
side = Axis

[player Boris]
email = boris@example.org
side = Allies
)",
                     about.delivers ? "server" : "players", about.url, about.key.text());
}

}  // namespace

HttpResponse game_ini(const About& about) {
  return {200,
          game_ini_text(about),
          "text/plain; charset=utf-8",
          {{"Content-Disposition", "attachment; filename=game.ini"}}};
}

HttpResponse download(const About& about, const std::string& name) {
  if (!contains(files_on_offer(about), about.downloads / name)) {
    no_such_page();
  }
  return {200,
          "",
          "application/octet-stream",
          {{"Content-Disposition", "attachment; filename=" + name}},
          about.downloads / name};
}

HttpResponse front_page(const About& about) {
  return page(
      about, about.name,
      fmt::format(
          R"(<p class="lead">This is a dice server for wargames played by email, such as World in Flames. It gives each roll once, to the player
who is due, and signs it. {carries} It cannot read your moves, and you need no account.</p>
<section class="card" id="app"><h2>1. Get the app</h2>
<p>You play in <b>mwif-pbem</b>, a free program on your own computer, and keep your map in VASSAL or on a table.</p>
{app}</section>
<section class="card"><h2>2. Join a game</h2>
<p>Has someone sent you a code that starts with <code>mwif1</code>? In the app, choose <b>Join a game</b> and paste it.
Or look for an open seat in the <a href="{root}games">list of games</a>.</p></section>
<section class="card"><h2>3. Or start one</h2>
<p>In the app, choose <b>Start a game</b>, and give this as the dice server. You then get a code to send to each player.</p>
<pre>{url}</pre></section>
<p>{mail} Anyone can <a href="{root}check">check a dice email</a>.</p>
<p>The server's host must be neutral: one who plays in a game here, or helps a player, could choose that player's dice.</p>
<h2>On the command line</h2>
<p>Save <a href="{root}game.ini">this game.ini</a>, put in your own players, and run <code>mwif-pbem new game.ini war</code>.</p>
<pre id="settings">{ini}</pre>
<h2>This server</h2>
{facts}<p class="dim">The operator can see your names and email addresses, what you roll for, your standing orders and your secret draws.</p>
<h2>Limits</h2>
{limits})",
          fmt::arg("url", html(about.url)), fmt::arg("ini", html(game_ini_text(about))),
          fmt::arg("carries", about.delivers ? "It carries the players' turns between them."
                                             : "The players send their own emails."),
          fmt::arg("app", where_to_get(about)), fmt::arg("root", about.link("/")),
          fmt::arg("mail", mail_sentences(about)),
          fmt::arg("facts", facts_table({{"Operator", about.contact.empty() ? "has given no contact"
                                                                            : html(about.contact)},
                                         {"Key's fingerprint",
                                          "<code>" + html(about.key.fingerprint()) + "</code>"},
                                         {"Software", "emwif " MWIF_VERSION}})),
          fmt::arg("limits", facts_table(about.limits))));
}

}  // namespace mwif::server
