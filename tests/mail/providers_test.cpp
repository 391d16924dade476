// Imitations of real providers, which answer in ways that Dovecot does not.

#include <fmt/core.h>

#include <mutex>

#include "common/crypto/primitives.h"
#include "mwif_pbem/settings/home.h"
#include "tests/support/mail_rig.h"
#include "tests/support/scripted_server.h"

namespace mwif::test {
namespace {

/// A server's quirks and what it has heard, which the test and the server's thread share.
class Imitation {
 public:
  using Script = void (*)(Imitation&, Peer&);

  explicit Imitation(Script script)
      : server_([this, script](Peer& peer) { script(*this, peer); }) {}

  void set(const std::string& name, const std::string& value) {
    const std::scoped_lock lock(mutex_);
    quirks_[name] = value;
  }

  [[nodiscard]] std::string quirk(const std::string& name, const std::string& usual = "") {
    const std::scoped_lock lock(mutex_);
    return quirks_[name].empty() ? usual : quirks_[name];
  }

  void add(const std::string& list, const std::string& item) {
    const std::scoped_lock lock(mutex_);
    lists_[list].push_back(item);
  }

  [[nodiscard]] Strings all(const std::string& list) {
    const std::scoped_lock lock(mutex_);
    return lists_[list];
  }

  /// The client's next line without its ending, which is also added to "heard".
  [[nodiscard]] std::string hear(Peer& peer) {
    std::string line(trim(peer.hear()));
    add("heard", line);
    return line;
  }

  [[nodiscard]] std::ptrdiff_t times_heard(std::string_view words) {
    return std::ranges::count_if(all("heard"),
                                 [&](const std::string& line) { return has_text(line, words); });
  }

  [[nodiscard]] std::string section(const char* protocol) const {
    return fmt::format("[{}]\nhost = 127.0.0.1\nport = {}\nsecurity = none\n", protocol,
                       server_.port());
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> quirks_;
  std::map<std::string, Strings> lists_;
  ScriptedServer server_;
};

/// Only the mechanism "works" does. With "bare" set, that is the answer to a command with no login.
std::string smtp_login(Imitation& server, Peer& peer, const Strings& words) {
  if (words.size() == 2 && words[1] == "PLAIN" && !server.quirk("bare").empty()) {
    return server.quirk("bare");
  }
  if (words[1] != server.quirk("works", "PLAIN")) {
    return "504 5.5.4 Unrecognized authentication type";
  }
  for (std::size_t given = words.size(); given < (words[1] == "LOGIN" ? 4U : 3U); ++given) {
    peer.say(words[1] == "CRAM-MD5" ? "334 PDFAcmVsYXk+\r\n" : "334 \r\n");
    peer.hear();
  }
  return server.quirk("login", "235 2.7.0 Welcome");
}

/// It answers the email after "late" seconds.
std::string smtp_data(Imitation& server, Peer& peer) {
  peer.say("354 Go on\r\n");
  Bytes message;
  for (std::string line = peer.hear(); !line.empty() && line != ".\r\n"; line = peer.hear()) {
    message += line;
  }
  std::string answer = server.quirk("data", "250 Taken");
  server.add(answer.starts_with("250") ? "taken" : "refused", message);
  std::this_thread::sleep_for(std::chrono::seconds(parse_int(server.quirk("late")).value_or(0)));
  return answer;
}

void play_smtp(Imitation& server, Peer& peer) {
  peer.say("220 ready\r\n");
  for (std::string line = server.hear(peer); !line.empty() && line != "QUIT";
       line = server.hear(peer)) {
    const Strings words = split(line, " ");
    std::string answer = "250 OK";
    if (words[0] == "EHLO") {
      answer = fmt::format("250-relay\r\n250-SIZE {}\r\n250 AUTH {}", server.quirk("size", "0"),
                           server.quirk("offers", "PLAIN"));
    } else if (words[0] == "AUTH") {
      answer = smtp_login(server, peer, words);
    } else if (words[0] == "RCPT") {
      answer = server.quirk("rcpt", answer);
    } else if (words[0] == "DATA") {
      answer = smtp_data(server, peer);
    }
    if (answer == "hang up") {
      return;
    }
    peer.say(answer + "\r\n");
  }
}

/// A message's UID is this plus its place in the list "messages".
constexpr int first_uid = 500'001;

std::vector<int> uids_in(const std::string& set, std::size_t messages) {
  const int last = first_uid + static_cast<int>(messages) - 1;
  std::vector<int> uids;
  for (const std::string& range : split(set, ",")) {
    const Strings ends = split(range, ":");
    for (int uid = std::max(parse_int(ends.front()).value(), first_uid);
         uid <= std::min(parse_int(ends.back()).value_or(last), last); ++uid) {
      uids.push_back(uid);
    }
  }
  return uids;
}

/// It searches only the newest "limit" messages.
std::string imap_search(Imitation& server, Peer& peer, std::vector<int> uids) {
  const int limit = parse_int(server.quirk("limit")).value_or(INT32_MAX);
  const bool cut = std::ssize(uids) > limit;
  uids.erase(uids.begin(), cut ? uids.end() - limit : uids.begin());
  std::string found = "* SEARCH";
  for (const int uid : uids) {
    found += fmt::format(" {}", uid);
  }
  peer.say(found + "\r\n");
  return cut ? fmt::format("OK [MESSAGELIMIT {} {}] Partial", limit, uids.front()) : "OK Done";
}

/// It gives the answer "fetch" to a command that holds "fetch of".
std::string imap_fetch(Imitation& server, Peer& peer, const std::string& line, const Strings& box) {
  if (!server.quirk("fetch").empty() && has_text(line, server.quirk("fetch of"))) {
    return server.quirk("fetch");
  }
  Bytes responses;
  for (const int uid : uids_in(split(line, " ").at(3), box.size())) {
    const Bytes& message = box.at(static_cast<std::size_t>(uid - first_uid));
    const Bytes part =
        has_text(line, "HEADER") ? message.substr(0, message.find("\r\n\r\n") + 4) : message;
    responses += fmt::format("* 1 FETCH (UID {} BODY[] {{{}}}\r\n{})\r\n", uid, part.size(), part);
  }
  peer.say(responses);
  return "OK Done";
}

/// The messages are in the folder "holder". "folders" is its further lines for LIST.
void play_imap(Imitation& server, Peer& peer) {
  constexpr std::size_t exchanges_longest = 10'240;
  Strings box;
  peer.say("* OK ready\r\n");
  for (std::string line = server.hear(peer); !line.empty(); line = server.hear(peer)) {
    const Strings words = split(line, " ");
    std::string answer = "OK Done";
    if (line.size() > exchanges_longest) {
      answer = "BAD Command Error. 10";
    } else if (words.at(1) == "CAPABILITY") {
      peer.say("* CAPABILITY IMAP4rev1 SASL-IR " + server.quirk("offers", "AUTH=PLAIN") + "\r\n");
    } else if (words[1] == "AUTHENTICATE") {
      peer.say(server.quirk("before login"));
      answer = words.at(2) == "PLAIN" ? server.quirk("login", answer) : "NO Not that way";
    } else if (words[1] == "LIST") {
      peer.say("* LIST () \"/\" INBOX\r\n" + server.quirk("folders"));
    } else if (words[1] == "EXAMINE") {
      box = has_text(line, server.quirk("holder", "INBOX")) ? server.all("messages") : Strings();
      peer.say(fmt::format("* {} EXISTS\r\n* OK [UIDVALIDITY 1] Yes\r\n* OK [UIDNEXT {}] Yes\r\n",
                           box.size(), first_uid + std::ssize(box)));
    } else if (has_text(line, "UID SEARCH")) {
      answer = imap_search(server, peer, uids_in(words.at(4), box.size()));
    } else if (has_text(line, "UID FETCH")) {
      answer = imap_fetch(server, peer, line, box);
    }
    peer.say((answer.starts_with("BYE") ? "*" : words[0]) + " " + answer + "\r\n");
  }
}

void play_pop3(Imitation& server, Peer& peer) {
  const Strings box = server.all("messages");
  peer.say("+OK ready\r\n");
  for (std::string line = server.hear(peer); !line.empty(); line = server.hear(peer)) {
    const Strings words = split(line, " ");
    std::string answer = "+OK";
    if (words[0] == "CAPA") {
      answer = "-ERR None";
    } else if (words[0] == "PASS") {
      answer = server.quirk("login", answer);
    } else if (words[0] == "UIDL") {
      for (std::size_t number = 1; number <= box.size(); ++number) {
        answer += fmt::format("\r\n{0} id{0}", number);
      }
      answer += "\r\n.";
    } else if (words[0] == "TOP") {
      const auto place = static_cast<std::size_t>(parse_int(words.at(1)).value() - 1);
      answer = server.quirk("fetch", "+OK\r\n" + box.at(place) + ".");
    }
    peer.say(answer + "\r\n");
  }
}

void use_servers(const Player& player, const std::string& sections) {
  write_file(
      player.home() / "player.ini",
      fmt::format("[player]\nname = {}\nemail = {}@example.org\n[mail]\npassword = tiger\n{}",
                  player.name(), slug(player.name()), sections),
      Access::owner_only);
}

/// Anna's email for Boris is in her outbox, and he has a mailbox.
struct Abroad {
  Abroad() {
    anna.does({"done"});
    email = contents(anna.new_emails().back());
    use_servers(anna, smtp.section("smtp"));
    use_servers(boris, imap.section("imap"));
  }

  static void add_others(Imitation& server, int count) {
    for (int number = 0; number < count; ++number) {
      server.add("messages", other_mail(1));
    }
  }

  Imitation smtp{play_smtp};
  Imitation imap{play_imap};
  Imitation pop3{play_pop3};
  Daemon daemon;
  Game game{daemon.url(), cast_of(2), ""};
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  Bytes email;
};

struct Relayed {
  Imitation smtp{play_smtp};
  TempFolder folder;

  [[nodiscard]] Strings flags(const std::string& more = "") const {
    return {"--config", folder.file("emwif.ini",
                                    "[server]\ndata = data\n[mail]\nfrom = dice@example.org\n"
                                    "gather = 0\nretry = 1\n" +
                                        smtp.section("smtp") + more)};
  }
};

std::set<std::string> message_ids(const Strings& messages) {
  std::set<std::string> ids;
  for (const Bytes& message : messages) {
    const std::size_t start = message.find("Message-Id:");
    ids.insert(message.substr(start, message.find('>', start) - start));
  }
  return ids;
}

}  // namespace

TEST_CASE_FIXTURE(Abroad, "a login that is refused for now is no wrong password") {
  for (const char* words :
       {"[ALERT] Too many simultaneous connections. (Failure)", "[LIMIT] LOGIN Rate limit hit.",
        "[SERVERBUG] LOGIN Server error - Please try again later", "[INUSE] Mailbox is locked",
        "User is authenticated but not connected."}) {
    imap.set("login", std::string("NO ") + words);
    check_fails(boris.tries({"fetch"}), 75, words);
  }
  imap.set("login", "NO [AUTHENTICATIONFAILED] Invalid credentials. Try again later.");
  const std::ptrdiff_t logins = imap.times_heard("AUTHENTICATE");
  check_fails(boris.tries({"fetch"}), 1, "refused the user name or password");
  CHECK(imap.times_heard("AUTHENTICATE") == logins + 1);

  imap.set("before login", "* NO [ALERT] Too many simultaneous connections.\r\n");
  imap.set("login", "NO Failure");
  imap.add("messages", email);
  Child watch(boris.command({"fetch", "--watch", "--every", "1"}));
  wait_until([&] { return has_text(watch.messages_so_far(), "takes no login just now"); });
  imap.set("login", "");
  CHECK(watch.wait().code == 0);
  game.check_same_log();

  use_servers(boris, pop3.section("pop3"));
  pop3.set("login", "-ERR Server Unavailable. 15");
  check_fails(boris.tries({"fetch"}), 75, "takes no login just now");
}

TEST_CASE_FIXTURE(Abroad, "a right password finds a way to log in, and a wrong one is tried once") {
  std::ptrdiff_t logins = 1;
  SUBCASE("CRAM-MD5 is offered") { smtp.set("offers", "DIGEST-MD5 CRAM-MD5 PLAIN"); }
  SUBCASE("PLAIN needs its initial response") {
    smtp.set("bare", "501 5.5.4 Syntax error");
    logins = 2;
  }
  SUBCASE("only LOGIN works") {
    smtp.set("offers", "PLAIN LOGIN");
    smtp.set("works", "LOGIN");
    logins = 3;
  }
  SUBCASE("only CRAM-MD5 works") {
    smtp.set("offers", "CRAM-MD5 PLAIN");
    smtp.set("works", "CRAM-MD5");
    logins = 3;
  }
  smtp.set("login", "535 5.7.8 Wrong");
  check_fails(anna.tries({"send"}), 1, "535 5.7.8 Wrong");
  CHECK(smtp.times_heard("AUTH ") == logins);
  smtp.set("login", "");
  check_has(anna.does({"send"}), "Sent to boris@example.org");

  imap.set("offers", "AUTH=CRAM-MD5 AUTH=PLAIN");
  boris.does({"fetch"});
  CHECK(imap.times_heard("AUTHENTICATE") == 1);
}

TEST_CASE_FIXTURE(Abroad, "a mailbox that refuses every message is told of once, and recovers") {
  Imitation* server = &imap;
  std::string refusal = "BAD Request is throttled. Suggested Backoff Time: 299 milliseconds";
  SUBCASE("Exchange") {}
  SUBCASE("Exchange hangs up") { refusal = "BYE Request is throttled."; }
  SUBCASE("Yahoo") { refusal = "NO [UNAVAILABLE] UID FETCH Server error - Please try again later"; }
  SUBCASE("POP3") {
    server = &pop3;
    refusal = "-ERR Request is throttled.";
    use_servers(boris, pop3.section("pop3"));
  }
  add_others(*server, 2000);
  server->add("messages", email);
  server->set("fetch", refusal);
  const Run refused = boris.tries({"fetch"});
  check_fails(refused, 75, refusal);
  CHECK(split(refused.err, "\n").size() < 5);
  CHECK(server->all("heard").size() < 20);
  server->set("fetch", "");
  CHECK(boris.json({"fetch"}).at("mailbox").at("new").integer() == 2001);
  game.check_same_log();
}

TEST_CASE_FIXTURE(Abroad, "one message that spoils a FETCH keeps no other back") {
  add_others(imap, 5);
  imap.add("messages", email);
  imap.set("fetch", "NO [UNAVAILABLE] Server error");
  imap.set("fetch of", "500002");
  check_fails(boris.tries({"fetch"}), 75, "hand over message 500002 in INBOX: \"NO [UNAVAILABLE]");
  game.check_same_log();
  imap.set("fetch", "");
  CHECK(boris.json({"fetch"}).at("mailbox").at("new").integer() == 1);
}

TEST_CASE_FIXTURE(Abroad, "many messages that are owed make no command too long for Exchange") {
  add_others(imap, 2000);
  imap.add("messages", email);
  imap.set("fetch", "OK Nothing");
  check_fails(boris.tries({"fetch"}), 75, "and 2000 other messages");
  imap.set("fetch", "");
  boris.does({"fetch"});
  game.check_same_log();
}

TEST_CASE_FIXTURE(Abroad, "a search that MESSAGELIMIT cuts short skips nothing") {
  imap.add("messages", email);
  add_others(imap, 2500);
  imap.set("limit", "1000");
  CHECK(boris.json({"fetch"}).at("mailbox").at("new").integer() == 2501);
  game.check_same_log();
  CHECK(boris.json({"fetch"}).at("mailbox").at("new").integer() == 0);
}

TEST_CASE_FIXTURE(Abroad, "junk folders and All Mail are found in other languages") {
  imap.add("messages", email);
  imap.set("folders",
           "* LIST () \"/\" Unbekannt\r\n* LIST () \"/\" \"Courrier ind&AOk-sirable\"\r\n"
           "* LIST () \"/\" &BCEEPwQwBDw-\r\n* LIST () \"/\" Rechnungen\r\n"
           "* LIST (\\All \\HasNoChildren) \"/\" \"[Google Mail]/Alle Nachrichten\"\r\n");
  std::string folders;
  SUBCASE("WEB.DE") { imap.set("holder", "Unbekannt"); }
  SUBCASE("French") { imap.set("holder", "Courrier"); }
  SUBCASE("Russian") { imap.set("holder", "BCEE"); }
  SUBCASE("by Gmail's English name") { folders = "[Gmail]/All Mail"; }
  SUBCASE("by its flag") { folders = "\\All"; }
  if (!folders.empty()) {
    imap.set("holder", "Alle Nachrichten");
    use_servers(boris, imap.section("imap") + "folders = " + folders);
  }
  boris.does({"fetch"});
  game.check_same_log();
  CHECK(imap.times_heard("Rechnungen") == 0);
}

TEST_CASE("Gmail's POP3 is asked for recent mail") {
  const auto name_at = [](const std::string& server) {
    const TempFolder folder;
    return read_profile(folder.file("player.ini", "[player]\nname = A\nemail = a@gmail.com\n" +
                                                      server + "\npassword = x"))
        .mailbox.value()
        .login_name();
  };
  CHECK(name_at("[pop3]\nhost = POP.gmail.com") == "recent:a@gmail.com");
  CHECK(name_at("[pop3]\nhost = pop.gmail.com\nuser = recent:b") == "recent:b");
  CHECK(name_at("[pop3]\nhost = pop.example.org") == "a@gmail.com");
  CHECK(name_at("[imap]\nhost = imap.gmail.com") == "a@gmail.com");
}

TEST_CASE_FIXTURE(Abroad, "a bounce in plain words is reported, and a warning of delay is not") {
  const Bytes headers = email.substr(0, email.find("\r\n\r\n") + 4);
  const auto fetch_with = [&](const char* from, const std::string& note, const Bytes& copy) {
    imap.add("messages",
             fmt::format("From: {}\r\nSubject: Failure\r\nContent-Type: text/plain\r\n\r\n{}{}",
                         from, replace_all(note, "\n", "\r\n"), copy));
    const Run fetched = anna.tries({"fetch"});
    CHECK(fetched.code == 0);
    return fetched.out + fetched.err;
  };
  use_servers(anna, imap.section("imap"));
  const std::string yahoo =
      "Sorry, we were unable to deliver your message to the following address.\n\n"
      "<boris@example.org>:\n550: No such user\n\n--- Below this line is a copy of the "
      "message.\n\n";
  check_has(fetch_with("MAILER-DAEMON@yahoo.com", yahoo, email),
            R"(did not reach "boris@example.org": "550: No such user".)");
  check_has(fetch_with("GMX Mailer Daemon <mailer-daemon@gmx.net>",
                       "The following address(es) failed:\n\nboris@example.org:\nSMTP error from "
                       "remote server\n552 Quota exceeded\n\n\n--- The header of the original "
                       "message is following. ---\n\n",
                       headers),
            R"("boris@example.org": "SMTP error from remote server 552 Quota exceeded".)");
  check_has(
      fetch_with("mailer-daemon@mail.zoho.com",
                 "This is a permanent error.\n\nboris@example.org, ERROR CODE :550 - Gone\n\n",
                 headers),
      R"("boris@example.org": "ERROR CODE :550 - Gone".)");
  check_has(
      fetch_with("postmaster@example.org", "Kein Postfach <boris@example.org> hier.\n\n", headers),
      R"("boris@example.org": "Kein Postfach)");
  check_lacks(
      fetch_with("Mailer-Daemon@example.org",
                 "Your message has not yet been delivered to:\n\n  boris@example.org\n\n", headers),
      "did not reach");
  check_lacks(fetch_with("MAILER-DAEMON@yahoo.com", yahoo, other_mail(1)), "did not reach");
  const Path reply = anna.machine().file(
      "reply.eml",
      "From: postmaster@example.org\r\nSubject: Re: my move\r\n\r\nNice.\r\n" + headers);
  const Run received = anna.tries({"receive", reply});
  check_lacks(received.out + received.err, "did not reach");
}

TEST_CASE_FIXTURE(Abroad, "a refusal of the sender is not laid on the recipient") {
  std::string advice = "must be one that this account may send from";
  SUBCASE("Postfix") {
    smtp.set("rcpt", "550 5.1.0 <anna@example.org>: Sender address rejected: User unknown");
  }
  SUBCASE("Exim") {
    smtp.set("rcpt", "550 relay not permitted");
    advice = "The recipient is not at fault";
  }
  SUBCASE("after DATA") {
    smtp.set("data", "554 Message rejected: Email address is not verified.");
  }
  const Run refused = anna.tries({"--json", "send"});
  check_fails(refused, 1, advice);
  CHECK(refused.json().at("error").at("code").string() == "mail-sender");
  smtp.set("rcpt", "");
  smtp.set("data", "");
  check_has(anna.does({"fetch"}), "Sent to boris@example.org");
}

TEST_CASE_FIXTURE(Relayed, "a relay that refuses the dice server costs no player their mail") {
  SUBCASE("Postfix") { smtp.set("rcpt", "550 5.1.0 <dice@example.org>: Sender address rejected"); }
  SUBCASE("Exim") { smtp.set("rcpt", "550 relay not permitted"); }
  SUBCASE("Amazon") { smtp.set("data", "554 Message rejected: Email address is not verified."); }
  SUBCASE("by its code") { smtp.set("data", "550 5.1.8 Access denied, bad outbound sender"); }
  const Daemon daemon(flags());
  const Game game(daemon.url(), cast_of(2));
  wait_until([&] { return has_text(daemon.log(), "is tried again in"); });
  smtp.set("rcpt", "");
  smtp.set("data", "");
  wait_until([&] { return smtp.all("taken").size() == 2; });
  check_lacks(daemon.log(), "given up");
}

TEST_CASE_FIXTURE(Relayed, "an address rests only when the relay says that it is at fault") {
  smtp.set("rcpt", "550 Administrative prohibition");
  const Daemon daemon(flags());
  const Game game(daemon.url(), cast_of(2));
  wait_until([&] { return has_text(daemon.log(), "for P2 "); });
  smtp.set("rcpt", "");
  game["Anna"].does({"roll", "free", "--for", "luck"});
  wait_until([&] { return smtp.all("taken").size() >= 2; });
  check_has(join(smtp.all("taken")), "boris@example.org");
}

TEST_CASE_FIXTURE(Relayed, "a relay that answers late gets an email once") {
  smtp.set("late", "3");
  const Daemon daemon(flags("timeout = 2\n"));
  const Game game(daemon.url(), cast_of(2));
  wait_until([&] { return smtp.times_heard("QUIT") > 0; });
  CHECK(smtp.all("taken").size() == 2);
  check_lacks(daemon.log(), "tried again");
}

TEST_CASE_FIXTURE(Relayed, "an email that is sent again keeps its Message-ID") {
  smtp.set("data", "hang up");
  const Daemon daemon(flags());
  const Game game(daemon.url(), cast_of(2));
  wait_until([&] { return smtp.all("refused").size() >= 4; });
  smtp.set("data", "");
  wait_until([&] { return smtp.all("taken").size() == 2; });
  CHECK(message_ids(smtp.all("taken")).size() == 2);
  CHECK(message_ids(smtp.all("taken")) == message_ids(smtp.all("refused")));
}

TEST_CASE_FIXTURE(Relayed, "EHLO gives the server's own name, or the sender's domain") {
  const auto greeting_with = [&](const std::string& server, const std::string& more) {
    const Path ini = flags(more).back();
    write_file(ini, edited(contents(ini), "[mail]", server + "\n[mail]"));
    const std::size_t before = smtp.all("heard").size();
    CHECK(run({server_program(), "test-mail", "--config", ini, "anna@example.org"}).code == 0);
    const Strings heard = smtp.all("heard");
    return *std::find_if(heard.begin() + static_cast<std::ptrdiff_t>(before), heard.end(),
                         [](const std::string& line) { return line.starts_with("EHLO"); });
  };
  CHECK(greeting_with("", "") == "EHLO example.org");
  CHECK(greeting_with("url = https://dice.example.org:8443/wif", "") == "EHLO dice.example.org");
  CHECK(greeting_with("url = https://dice.example.org", "ehlo = [127.0.0.2]") ==
        "EHLO [127.0.0.2]");
  check_fails(
      run({server_program(), "test-mail", "--config", flags("ehlo = a b").back(), "a@example.org"}),
      1, "ehlo must be");
}

TEST_CASE("a briefing is split to fit the SMTP server's SIZE") {
  Imitation smtp(play_smtp);
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "");
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  for (Player* player : {&anna, &boris}) {
    player->does({"attach", player->machine().file("map.bin", random_bytes(900'000))});
    player->does({"done"});
    game.deliver(*player);
  }
  anna.does({"send", "--mark"});

  smtp.set("size", "1600000");
  use_servers(anna, smtp.section("smtp"));
  // The first is written before the limit is known, and the second after.
  for (const std::size_t count : {2U, 4U}) {
    check_has(anna.does({"resend", "--to", "Boris", "--briefing"}), "Sent to boris@example.org");
    CHECK(smtp.all("taken").size() == count);
    CHECK(files_in(anna.folder() / "outbox").empty());
  }
  for (const Bytes& message : smtp.all("taken")) {
    CHECK(message.size() <= 1'600'000);
    boris.does({"receive", boris.machine().file("briefing.eml", message)});
  }
}

}  // namespace mwif::test
