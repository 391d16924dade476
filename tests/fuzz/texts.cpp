// Mail, mail servers' replies, and settings. An input's first line says which it is.

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <mutex>

#include "common/base/gzip.h"
#include "common/base/unicode.h"
#include "common/mail/html_text.h"
#include "common/mail/smtp.h"
#include "common/mail/text_bounce.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/mailbox/pile.h"
#include "mwif_pbem/settings/autoconfig.h"
#include "mwif_pbem/settings/game_ini.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"
#include "tests/support/scripted_server.h"
#include "tests/vassal_model/files.h"

namespace mwif::fuzz {
namespace {

/// A file in memory, which lasts until the next call.
Path file_with(ByteView content) {
  static const Descriptor file(::memfd_create("input", MFD_CLOEXEC));
  expect(::ftruncate(file.get(), 0) == 0 &&
             ::pwrite(file.get(), content.data(), content.size(), 0) == std::ssize(content),
         "the input can be put in a file");
  return fmt::format("/proc/self/fd/{}", file.get());
}

void check_message(ByteView message) {
  static_cast<void>(mail::read_headers(message));
  for (const mail::Delivery& delivery : mail::read(Bytes(message)).deliveries) {
    expect(mail::is_payload(delivery.payload), "only a payload is delivered");
  }
}

void check_html(ByteView html) {
  const std::string text = mail::html_text(html);
  expect(is_utf8(text), "the text of any HTML is UTF-8");
  static_cast<void>(mail::doubtful_tag(html));
  if (std::ranges::all_of(html, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); })) {
    const std::string escaped = replace_all(replace_all(html, "&", "&amp;"), "<", "&lt;");
    expect(
        squeeze(mail::html_text(escaped)) == squeeze(html) && mail::doubtful_tag(escaped).empty(),
        "escaped text comes back as it was");
  }
}

Strings messages_in(ByteView pile) {
  Strings messages;
  mailbox::read_pile(file_with(pile), {[&](const std::string& /*source*/, Bytes message) {
                                         messages.push_back(std::move(message));
                                       },
                                       [](const Error& error) { expect(false, error.what()); }});
  return messages;
}

void check_mbox(ByteView input) {
  expect(!messages_in(input).empty(), "a file is at least one message");
  std::string entry = "From a@example.org Fri Sep  1 04:45:00 1939\n";
  for (const std::string& line : split(input, "\n")) {
    const bool escaped =
        line.substr(std::min(line.find_first_not_of('>'), line.size())).starts_with("From ");
    entry += (escaped ? ">" : "") + line + "\n";
  }
  expect(messages_in(entry + entry) == Strings(2, Bytes(input) + "\n"),
         "an mbox gives back its messages");
}

void check_game_ini(ByteView input) {
  // These keys would have it open any file of the machine.
  if (const std::string folded = fold(decode_text(input));
      std::ranges::any_of(std::array{"units", "codes", "rules", "map", "armies", "pieces"},
                          [&](const char* key) { return has_text(folded, key); })) {
    refuse("names-files", "it may name other files");
  }
  const GamePlan plan = read_game_ini(file_with(input), {});
  Charter charter = charter_for(plan.ruleset, false);
  charter.name = plan.name;
  charter.server = {plan.server.name, plan.server.url, server_key().public_key()};
  charter.setup = plan.setup;
  charter.seats = plan.seats;
  charter.remind_days = plan.remind_days;
  charter.seats.at(0).key = key_of(Seat()).public_key();
  for (SeatTerms& seat : std::span(charter.seats).subspan(1)) {
    seat.seat_key = server_key().public_key();
  }
  if (std::ranges::any_of(plan.seats, &SeatTerms::open)) {
    return;  // The bench has no stranger to take those.
  }
  must("a game.ini that is taken gives a game that can start", [&] { return Bench(charter); });
}

void check_player_ini(ByteView input) {
  const Profile profile = read_profile(file_with(input));
  must("a profile's name and address can stand in a charter", [&] {
    check_player_name(profile.name);
    check_email_address(profile.email);
  });
}

void check_autoconfig(ByteView xml) {
  for (const auto& [section, values] : settings_for(read_autoconfig(xml, "a@example.org"))) {
    for (const auto& [key, value] : values) {
      expect(printable(value) == value && !contains(value, '\n'), "a setting is one plain line");
      expect(key != "security" || value != "none", "only an encrypted server is taken");
    }
  }
}

void check_bounce(ByteView message) {
  for (const mail::Bounce& bounce : mail::text_bounces(message)) {
    expect(!bounce.address.empty(), "a bounce says whom the email did not reach");
  }
}

/// Lets a client in, and then says all of one input at once.
class Parrot {
 public:
  mail::Account account(mail::Protocol protocol, ByteView replies) {
    const std::scoped_lock lock(mutex_);
    protocol_ = protocol;
    replies_ = replies;
    mail::Account account{};
    account.protocol = protocol;
    account.host = "127.0.0.1";
    account.port = server_.port();
    account.security = mail::Security::none;
    account.login = mail::Login::password;
    account.user = "anna";
    account.secret = "secret";
    return account;
  }

 private:
  std::mutex mutex_;
  mail::Protocol protocol_{};
  Bytes replies_;
  test::ScriptedServer server_{[this](test::Peer& peer) {
    const std::scoped_lock lock(mutex_);
    peer.let_in(protocol_);
    peer.say(replies_);
  }};
};

void check_replies(mail::Protocol protocol, ByteView replies) {
  static Parrot parrot;
  const mail::Account account = parrot.account(protocol, replies);
  if (protocol == mail::Protocol::smtp) {
    const Strings to = {"b@example.org", "c@example.org"};
    for (const mail::Refusal& refusal :
         mail::Smtp(account).send("a@example.org", to, "A: b\r\n\r\n.\r\n")) {
      expect(contains(to, refusal.address), "only a recipient is refused");
    }
    return;
  }
  std::size_t taken = 0;
  const mailbox::Tally tally = mailbox::scan(
      account, {{},
                [](const mailbox::Glance& /*glance*/) { return true; },
                {[&](const std::string& /*source*/, const Bytes& /*message*/) { ++taken; },
                 [](const Error& /*error*/) {}},
                [](const std::string& /*name*/) { return ""; },
                [](const std::string& /*name*/, const std::string& /*value*/) {}});
  expect(taken == tally.downloaded && taken <= tally.looked_at,
         "a message is downloaded only once it was looked at");
}

Strings text_seeds() {
  const Bytes email = mail::write({{"Anna", "a@example.org"},
                                   {{"Börje", "b@example.org"}},
                                   "Łódź",
                                   {},
                                   GameId(),
                                   LetterKind::turn,
                                   "Roll #1: Anna",
                                   "war.mwif"},
                                  pack({}));
  const auto wrapping = [](std::string_view type, std::string_view part) {
    return fmt::format(
        "message\nFrom: x@example.org\nContent-Type: multipart/mixed; "
        "boundary=b\n\n--b\nContent-Type: {}\n\n{}\n--b--\n",
        type, part);
  };
  const auto from = [](std::string_view hex) { return from_hex(hex).value(); };
  const Bytes small = "From: a@b\nContent-Type: application/x\n\nage-encryption.org/v1\n";
  const std::string game = "game.ini\n[game]\nname = \"War #2\" ; a comment\n";
  const std::string players =
      "[emwif]\nurl = https://dice.example.org\n[player Anna]\nemail = a@example.org\npowers = "
      "Axis\n"
      "[Player “Boris”]\nemail: b@example.org\npowers = CW, France, USA, USSR, China\n";
  return {
      "message\n" + email, wrapping("message/rfc822", email),
      wrapping("application/octet-stream", email),
      "message\n" + test::zip_of({{"war.eml", email}, {"a.gz", gzip(email)}, {"a.mwif", pack({})}}),
      "message\n" + gzip(pack({})), "message\nmwif-bundle 1\r\nfile - 1\r\na\r\n",
      // A winmail.dat with a title, an attachment, and another in its properties.
      "message\n" + from("789f3e22010002108001000200000061006100020f8006003d000000") + small +
          from("0000020590060011000000010000000201013701000000010000006100"
               "00"),
      // S/MIME's SignedData, with no signer.
      "message\n" +
          from("308006092a864886f70d010702a08030800201013100308006092a864886f70d010701a080043d") +
          small + from("000000003100000000000000"),
      "message\nOriginal Message\nSubject:\tŁódź\n\n> " +
          replace_all(email, "\r\n", "\n>\n>\u00A0"),
      "html\n<!DOCTYPE html><html><head><style>p{}</style></head><body><p class='a' hidden>1"
      "<o:p></o:p></div><!--[if mso]>2<![endif]--><?x?><a href=\"?a&b\">&rarr;",
      wrapping("text/html; charset=koi8-r\nContent-Transfer-Encoding: quoted-printable",
               "<p>=E1&amp;=\n</p>"),
      wrapping("message/delivery-status",
               "Final-Recipient: rfc822; b@example.org\nAction: failed\nDiagnostic-Code: "
               "smtp;\n 550 no\n"),
      "html\n<p>Ro<b>ll</b>&nbsp;&#35;1&#x3a; &eacute;<!-- x --><br/>&",
      "mbox\nFrom a Fri Sep  1 04:45:00 1939\nA: b\n\n>From me\nFrom you\nFrom b 04:45\n\n",
      game + "scenario = Global War\noptions = 13, 47\nsetup = none\nturns = 3\n" + players,
      game +
          "scenario = Barbarossa\nstart = May/Jun 1941\nsetup = USSR, China, CW, France, USA; "
          "Germany, Italy, Japan\nfirst_side = Axis\nremind_days = 3\n" +
          players,
      "player.ini\n" + example("player.ini"),
      "autoconfig\n<c><incomingServer "
      "type='imap'><hostname>i.%EMAILDOMAIN%</hostname><port>993</port><socketType>SSL</"
      "socketType><username>&#97;</username></incomingServer><outgoingServer "
      "type='smtp'><hostname>o</hostname><port>587</port><socketType>STARTTLS</"
      "socketType><authentication>OAuth2</authentication></outgoingServer></c>",
      "bounce\nFrom: mailer-daemon@example.org\n\nSorry.\n\n<b@example.org>:\n550 no\n\n--- A "
      "copy\nFrom: a@example.org\n",
      "imap\n* LIST (\\Junk) \"/\" {4}\r\nSpam\r\nm1 OK\r\n* 1 EXISTS\r\n* OK [UIDVALIDITY "
      "7]\r\n* OK [UIDNEXT 3]\r\nm2 OK\r\n"
      "* SEARCH 2\r\nm3 OK\r\n* 1 FETCH (UID 2 RFC822.SIZE 4 BODYSTRUCTURE (\"a\\\"\") "
      "BODY[HEADER.FIELDS (FROM)] {9}\r\nFrom: a@b)\r\nm4 OK\r\n"
      "* 1 FETCH (UID 2 BODY[] \"A: b\")\r\nm5 OK\r\nm6 NO gone\r\n",
      "pop3\n+OK\r\n1 one\r\n2 two\r\n.\r\n+OK\r\nFrom: a@b\r\n.\r\n+OK 1 9\r\n+OK\r\nFrom: "
      "a@b\r\n\r\n..\r\n.\r\n-ERR gone\r\n",
      "smtp\n250 ok\r\n250-fine\r\n250 ok\r\n550 5.1.1 nobody\r\n354 go on\r\n250 queued\r\n"};
}

void run_text(ByteView input) {
  static const std::map<ByteView, void (*)(ByteView)> checks = {
      {"message", check_message},
      {"html", check_html},
      {"mbox", check_mbox},
      {"game.ini", check_game_ini},
      {"player.ini", check_player_ini},
      {"autoconfig", check_autoconfig},
      {"bounce", check_bounce},
      {"imap", [](ByteView replies) { check_replies(mail::Protocol::imap, replies); }},
      {"pop3", [](ByteView replies) { check_replies(mail::Protocol::pop3, replies); }},
      {"smtp", [](ByteView replies) { check_replies(mail::Protocol::smtp, replies); }}};
  const ByteView kind = input.substr(0, input.find('\n'));
  if (!checks.contains(kind) || kind == input) {
    refuse("no-kind", "the first line names no kind of input");
  }
  checks.at(kind)(input.substr(kind.size() + 1));
}

}  // namespace

Target texts_target() { return {"texts", text_seeds, run_text}; }

}  // namespace mwif::fuzz
