// Input that is huge, deeply nested or highly compressed. Each program runs with 512 MB of memory,
// and must name what is wrong. With MWIF_TEST_TIMES=1 each refusal's processor time is printed.

#include <fmt/core.h>
#include <sys/resource.h>

#include <csignal>

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/mail/mime.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/scripted_server.h"
#include "tests/support/web.h"
#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

using limits::kib;
using limits::mib;

/// Just under the most that is read of each.
constexpr std::size_t whole_email = limits::email_bytes - mib;
constexpr std::size_t whole_bundle = limits::bundle_bytes - mib;
constexpr std::size_t whole_text = (limits::text_file_bytes / 2) - kib;

bool is_set(const char* variable) { return std::getenv(variable) != nullptr; }

/// A sanitizer reserves terabytes of addresses, so under one there is no cap.
Strings capped(Strings command, const std::string& resource = "--as") {
  if (!is_set("MWIF_TEST_SANITIZED")) {
    command.insert(command.begin(), {"prlimit", resource + "=512000000", "--cpu=20"});
  }
  return command;
}

double seconds_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
}

void note_time(std::string_view what, double before) {
  if (is_set("MWIF_TEST_TIMES")) {
    fmt::print("{:.2f} s  {}\n", seconds_of_children() - before, what);
  }
}

void check_capped(std::string_view what, const Strings& command, int code, std::string_view words) {
  INFO(what);
  const double before = seconds_of_children();
  const Run result = run(capped(command));
  note_time(what, before);
  check_fails(result, code, words);
  CHECK(result.err.size() < 4 * kib);
}

/// As many whole copies of `unit` as fit in `size`.
Bytes filling(ByteView unit, std::size_t size) {
  size -= size % unit.size();
  Bytes bytes;
  bytes.reserve(size);
  bytes = unit;
  while (bytes.size() < size) {
    bytes.append(bytes, 0, size - bytes.size());
  }
  return bytes;
}

std::string numbered_lines(std::string_view before, std::string_view after, int count) {
  std::string text;
  for (int number = 1; number <= count; ++number) {
    text += fmt::format("{}{}{}\n", before, number, after);
  }
  return text;
}

Bytes part_of(std::string_view kind, ByteView content) {
  return fmt::format("{} - {}\n{}\n", kind, content.size(), content);
}

Bytes bundle_of(const Bytes& parts) { return gzip("mwif-bundle 1\n" + parts); }

Bytes multipart(const Strings& parts) {
  return "From: a@example.org\nContent-Type: multipart/mixed; boundary=b\n\n--b\n" +
         join(parts, "\n--b\n") + "\n--b--\n";
}

Bytes attached(ByteView content) {
  return "Content-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n\n" +
         to_base64(content);
}

/// Anna is in the middle of a land action.
struct Besieged {
  Daemon daemon{};
  Game game{daemon.url(), cast_of(2)};
  Player* anna = &game["Anna"];
  TempFolder files;

  Besieged() { game.begin_impulse(); }

  /// The command gets a file with `content` as its last argument.
  void refuses(Strings command, const char* name, ByteView content, int code,
               std::string_view words) const {
    const Path file = files.file(name, content);
    command.push_back(file);
    check_capped(fmt::format("{} {}", command.front(), name), anna->command(command), code, words);
    std::filesystem::remove(file);
  }
};

TEST_CASE_FIXTURE(Besieged, "an oversized email is refused") {
  const auto refused = [&](const char* name, ByteView content, int code, const char* words) {
    refuses({"receive"}, name, content, code, words);
  };
  const char* other = "is not a game email";
  const Bytes from = "From: a@example.org\n";
  const Bytes payload = attached(bundle_of(""));
  check_capped("receive endless", anna->command({"receive", "/dev/zero"}), 1,
               "larger than 140 MiB");
  refused("one-line.eml", Bytes(whole_email, 'a'), 1, other);
  refused("empty-lines.eml", from + Bytes(whole_email, '\n'), 1, other);
  refused("headers.eml", filling("X: y\n", whole_email), 1, other);
  refused("no-headers.eml", from + filling("x\n", whole_email), 1, other);
  refused("long-no-header.eml", from + Bytes(whole_email, 'x'), 1, other);
  refused("subject.eml", "Subject:" + filling(" =?utf-8?q?a?=\n", whole_email), 1, other);
  refused("subjects.eml",
          filling("Subject:" + filling(" =?koi8-r?q?a?=", 60 * kib) + "\n", whole_email), 1, other);
  refused("shorter-subject.eml",
          "Subject:" + filling(" =?koi8-r?q?a?= =?utf-16?q?ab?=\n", (4 * mib) - kib), 1, other);
  refused("references.eml", "References: " + filling("<a@b> ", whole_email), 1, other);
  refused("groups.eml", "To: " + filling("a:", whole_email), 1, other);
  refused("parts.eml", multipart({filling("\n--b\n", whole_email)}), 1, other);
  refused("nested.eml", filling("Content-Type: message/rfc822\n\n", whole_email), 1, other);
  refused("disguised.eml",
          filling(from + "Content-Type: a/b\n\n", 1 * kib) + Bytes(whole_email, ' '), 1,
          "attached to the message are too large");
  refused("text.eml",
          multipart({"Content-Type: text/html; charset=koi8-r\n\n" + Bytes(whole_email, '\xe1'),
                     payload}),
          1, "too much text");
  Strings many(100, payload);
  many.push_back("\n" + Bytes(7 * mib, 'a'));
  refused("text-copies.eml", multipart(many), 1, "too much text");
  refused("payloads.eml", multipart(Strings(101, payload)), 1, "too many game emails");
  refused("bombs.eml", multipart(Strings(100, attached(bundle_of(Bytes(97 * mib, '\0'))))), 3,
          "unpacks to more than 96 MiB");
  // Each is within the limits and truly signed, by a stranger.
  for (const std::size_t size : {4 * mib, whole_bundle}) {
    Bundle strange;
    strange.cargo.files[Digest()] = Bytes(size, '\0');
    const Bytes sound = write_bundle(std::move(strange), SigningKey(random_secret()));
    refused("strangers.eml", multipart(Strings(100, attached(sound))), 1,
            "the rest were not opened");
  }
}

TEST_CASE_FIXTURE(Besieged, "an oversized wrapping is refused") {
  const auto refused = [&](const char* name, ByteView content, const char* words) {
    refuses({"receive"}, name, content, 1, words);
  };
  const Bytes start = multipart({});
  const char* too_large = "unpacks to more than 96 MiB";
  const Bytes large = start + Bytes(97 * mib, '\n');
  refused("bomb.zip", zip_of({{"a.eml", large}}), too_large);
  refused("bombs.eml", multipart(Strings(100, attached(gzip(large)))), too_large);
  refused("unpacked.mwif", "mwif-bundle 1\n" + large, too_large);
  const Bytes part = zip_of({{"a.eml", start + Bytes(40 * mib, 'a')}});
  refused("parts.zip", zip_of({{"a.zip", part}, {"b.zip", part}, {"c.zip", part}}), too_large);

  using Members = std::vector<std::pair<std::string, Bytes>>;
  refused("members.zip", zip_of(Members(251, {"a", ""})), "more than 250 members");
  refused("zips.zip", zip_of(Members(200, {"a", zip_of(Members(200, {"a", ""}))})),
          "more than 250 files in all");
  refused(
      "headers.zip",
      zip_of(Members(20, {"a", edited(start, "\n\n", "\nA:" + filling(" a\n", 3 * mib) + "\n")})),
      "too many headers");
  Bytes nested = start;
  for (int depth = 0; depth < 100; ++depth) {
    nested = depth % 2 == 0 ? gzip(nested) : zip_of({{"a", nested}});
  }
  refused("nested.zip", nested, "inside 4 other wrappings");
  refused("records.dat",
          "\x78\x9F\x3E\x22.." + filling(ByteView("\2\x0F\x80\6\0\1\0\0\0a..", 12), whole_email),
          "more than 250 files in all");
  refused("pasted.txt", " \n" + start + Bytes(31 * mib, '\n'), "is not a game email");
}

TEST_CASE_FIXTURE(Besieged, "intricate HTML is not read to its end, and is not called signed") {
  const Bytes payload = attached(payload_of(game.invitation("Boris")));
  for (const Bytes& html :
       {"<p " + numbered_lines("a", "", 800'000), filling("<div>", 7 * mib),
        filling("<b>", 3 * mib) + filling("</i>", 4 * mib), filling("& ", 7 * mib)}) {
    const Path email =
        files.file("html.eml", multipart({"Content-Type: text/html\n\n" + html, payload}));
    const double before = seconds_of_children();
    const Run checked = run(capped(anna->command({"verify", email})));
    note_time("verify " + html.substr(0, 5), before);
    check_has(checked.out, "ONLY THE ATTACHMENT");
  }
}

TEST_CASE_FIXTURE(Besieged, "a message is opened past one large attachment of no use, not two") {
  const Bytes useless = attached(bundle_of(random_bytes(200 * kib)));
  const auto shuts_out_the_last_of = [&](std::size_t count) {
    const Run result =
        anna->tries({"receive", files.file("useless.eml", multipart(Strings(count, useless)))});
    check_fails(result, 3, "damaged");
    return has_text(result.err + result.out, "the rest were not opened");
  };
  CHECK_FALSE(shuts_out_the_last_of(2));
  CHECK(shuts_out_the_last_of(3));
}

TEST_CASE_FIXTURE(Besieged, "an oversized mbox is refused") {
  const Bytes start = "From a@example.org Fri Sep  1 04:45:00 1939\n";
  refuses({"receive"}, "one-line.mbox", start + Bytes(300 * mib, 'a'), 1, "larger than 140 MiB");
  refuses({"receive"}, "separator.mbox", start + "From " + Bytes(whole_email, ' ') + "\n", 1,
          "is not a game email");
  refuses({"receive"}, "empty-lines.mbox", start + Bytes(limits::email_bytes + 1, '\n'), 1,
          "larger than 140 MiB");
  refuses({"receive"}, "quoted.mbox", start + filling(">\n", limits::email_bytes + 2), 1,
          "larger than 140 MiB");
  refuses({"receive"}, "many.mbox", repeated(start, 20'000), 1, "none of these 20000 messages");
}

TEST_CASE_FIXTURE(Besieged, "an oversized bundle is refused, plain, encrypted or sealed") {
  const DishonestClient client(*anna);
  const auto refused = [&](const char* name, ByteView content, const char* words) {
    refuses({"receive"}, name, content, 3, words);
  };
  const Bytes bomb = bundle_of(Bytes(200 * mib, '\0'));
  const std::vector<age::Recipient> readers = {identity_of(*anna).keys().encryption};
  refused("bomb.mwif", bomb, "unpacks to more than 96 MiB");
  refused("encrypted-bomb.mwif", age::encrypt(bomb, readers), "unpacks to more than 96 MiB");
  refused("noise.mwif", age::encrypt(Bytes(whole_email, 'a'), readers), "does not start as one");
  refused("parts.mwif", bundle_of(filling(part_of("file", ""), whole_bundle)), "too many parts");
  refused("nested.mwif", bundle_of(part_of("letter", Bytes(400 * kib, '['))), "nested too deeply");
  refused("string.mwif", bundle_of(part_of("letter", '"' + Bytes(whole_bundle, 'a') + '"')),
          "larger than 32 MiB");
  refused("shorter-string.mwif", bundle_of(part_of("letter", '"' + Bytes(31 * mib, 'a') + '"')),
          "expected an object");

  const Parts invitation = unpack(payload_of(game.invitation("Boris")));
  const Bytes letter = part_of("letter", invitation.front().content);
  auto event = decode<Event>(invitation.back().content);
  refused("events.mwif", bundle_of(letter + filling(part_of("event", encode(event)), whole_bundle)),
          "too many events or values");
  event.openings = {Opening::of(Json::parse("[" + repeated("0,", 390'000) + "0]"))};
  refused("values.mwif", bundle_of(letter + filling(part_of("event", encode(event)), whole_bundle)),
          "too many events or values");

  const Bytes age = "age-encryption.org/v1\n";
  const Bytes header = age::encrypt("", {age::Identity(sha256("stranger")).recipient()});
  const Bytes stanza = header.substr(age.size(), header.find("\n---") + 1 - age.size());
  refused("stanzas.mwif", age + filling(stanza, whole_email), "more than 256 stanzas");
  refused("stanza.mwif", age + "-> a\n" + filling(Bytes(64, 'A') + "\n", whole_email),
          "a stanza is too long");
  refused("scrypt.mwif",
          fmt::format("{}-> scrypt {} 22\n{}\n--- {}\n", age, Bytes(22, 'A'), Bytes(43, 'A'),
                      Bytes(43, 'A')),
          "not encrypted to your key");

  const Bytes charter = part_of("charter", encode(client.folder().terms().signed_charter()));
  refuses({"audit"}, "zeros.evidence", bomb, 1, "a heading is missing");
  refuses({"audit"}, "bomb.evidence",
          bundle_of(charter + repeated(part_of("event", Bytes(mib, 'a')), 300)), 1,
          "unpacks to more than 96 MiB and 20 times its size");
  Opening large = event.openings.front();
  large.value = to_hex(random_bytes(mib / 2));
  refuses({"audit"}, "secrets.evidence",
          bundle_of(charter + repeated(part_of("opening", encode(large)), 100)), 1,
          "more than 96 MiB of secrets");
  refuses({"audit"}, "values.evidence",
          bundle_of(charter +
                    filling(part_of("opening", encode(event.openings.front())), whole_bundle)),
          1, "too many events or values");
  check_capped("audit endless", anna->command({"audit", "/dev/zero"}), 1, "does not start as one");
  check_capped("attach endless", anna->command({"attach", "/dev/zero"}), 1, "larger than 32 MiB");
}

TEST_CASE("an oversized sealed part is refused when its key comes") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  Player& anna = game["Anna"];
  Player& boris = game["Boris"];
  game.reach_production();
  anna.does({"done"});
  const DishonestClient cheat(anna);
  Bundle bundle = cheat.open(anna.new_emails().back());
  boris.does({"done"});
  const wire::Page journal = DishonestClient(boris).journal();
  for (const Opening& opening : journal.records.back().event.openings) {
    if (opening.cover() == bundle.events.back().body().cover) {
      bundle.sealed.at(bundle.events.back().serial()) =
          age::encrypt(bundle_of(Bytes(200 * mib, '\0')),
                       {from_json<Decision>(opening.value).key.value().recipient()});
    }
  }
  check_capped("receive sealed bomb", boris.command({"receive", cheat.send(bundle)}), 3,
               "unpacks to more than 96 MiB");
}

TEST_CASE_FIXTURE(Besieged, "an oversized log file or list is refused") {
  const auto refused = [&](const char* name, ByteView content, const char* words) {
    refuses({"add", "--file"}, name, content, 1, words);
  };
  check_capped("add endless", anna->command({"add", "--file", "/dev/zero"}), 1,
               "larger than 32 MiB");
  refused("lines.csv", Bytes(whole_text, '\n'), "more than 250000 lines");
  refused("commas.csv", "a" + Bytes(whole_text, ','), "line 1 is longer than 64 KiB");
  refused("windows.csv", Bytes(2 * whole_text, '\x80'), "as UTF-8 it is larger than 16 MiB");
  refused("cells.csv", filling("Abc" + filling(",1", 4 * kib) + "\n", whole_text),
          "more than 2500000 cells");
  refused("quotes.csv", repeated("U1,\"b\n", 249'000), "quotes.csv:1");
  refused("entries.csv", numbered_lines("ULMv, P1, U", ", H2010, H2011", 249'000),
          "at most 60000 entries");
  refused("notes.csv", filling("Note, " + Bytes(8000, 'a') + "\n", whole_text), "of 8 MiB in all");
  refuses({"draw", "free", "--for", "x", "--from-file"}, "list.txt",
          numbered_lines("", "", 249'000), 1, "1000");
}

TEST_CASE_FIXTURE(Besieged, "oversized YAML is refused") {
  const auto refused = [&](const char* name, ByteView content, const char* words) {
    refuses({"orders", "set"}, name, content, 1, words);
  };
  constexpr std::size_t size = 250 * kib;
  const char* excess = "too large, or nested too deeply";
  const auto lines = [](std::string_view unit, std::size_t bytes) {
    return filling(filling(unit, kib) + "\n ", bytes);
  };
  std::string laughs = "a0: &a0 [x]\n";
  for (int level = 1; level < 30; ++level) {
    laughs +=
        fmt::format("a{0}: &a{0} [{1}]\n", level, repeated(fmt::format("*a{}, ", level - 1), 9));
  }
  refused("large.yaml", filling("- " + Bytes(kib, 'a') + "\n", whole_text), "larger than 256 KiB");
  refused("laughs.yaml", laughs, excess);
  refused("long-alias.yaml",
          "a: &a " + Bytes(60 * kib, 'x') + "\nb: [" + lines("*a,", 180 * kib) + "]", excess);
  refused("circle.yaml", "a: &a [*a]", excess);
  refused("brackets.yaml", lines("[", size), excess);
  refused("braces.yaml", lines("{", size), excess);
  refused("dashes.yaml", filling("- ", 60 * kib), excess);
  refused("values.yaml", "[" + lines("a,", size) + "]", excess);
  refused("keys.yaml", numbered_lines("k", ": v", 25'000), "there is no question");
  refused("list.yaml", "choosing-losses: " + lines("U1,", size), "a list has at most");
  refused("documents.yaml", "a: b\n" + filling("---\n", size), "there is no question");
}

TEST_CASE_FIXTURE(Besieged, "oversized settings are refused") {
  const auto refused = [&](const char* name, const std::string& ini, const char* words) {
    check_capped(name, anna->command({"new", files.file("game.ini", ini), files / "new"}), 1,
                 words);
  };
  const auto naming = [&](const std::string& key, ByteView content) {
    return game_ini(daemon.url(), cast_of(2), key + " = " + files.file(key, content).string());
  };
  const std::string good = game_ini(daemon.url(), cast_of(2), "");
  refused("new lines", Bytes(whole_text, '\n'), "more than 250000 lines");
  refused("new sections", good + numbered_lines("[player P", "]", 240'000), "at most 100 sections");
  refused("new options",
          game_ini(daemon.url(), cast_of(2), "options = " + filling("1,", whole_text - kib)),
          "is longer than 64 KiB");
  refused("new units", naming("units", numbered_lines("U", ", Germany, H2010, Guderian", 249'000)),
          "at most 768 KiB");
  refused("new headings",
          naming("units",
                 filling("unit,owner" + filling(",aaaaaaaaaaaaaaa", 60 * kib) + "\n", whole_text)),
          "columns");
  refused("new codes", naming("codes", "codes: &a {Abc: *a}"), "nested too deeply");
  check_capped(
      "emwif settings",
      {server_program(), "key", "--config", files.file("emwif.ini", Bytes(whole_text, '\n'))}, 1,
      "more than 250000 lines");
}

TEST_CASE("a server's endless answer is refused") {
  const Player anna("Anna");
  const auto dice = [&](const char* name, const Bytes& body, const char* flood, const char* words) {
    const ScriptedServer server([&](Peer& peer) {
      peer.hear();
      if (peer.say("HTTP/1.0 200 OK\r\n" + body) && flood != nullptr) {
        peer.flood(flood);
      }
    });
    const std::string ini =
        game_ini(fmt::format("http://127.0.0.1:{}", server.port()), cast_of(2), "");
    check_capped(name, anna.command({"new", anna.machine().file("game.ini", ini), anna.folder()}),
                 75, words);
  };
  const char* strange = "did not answer as a dice server does";
  dice("HTTP body", "\r\n", "a", "is larger than 64 MiB");
  dice("HTTP headers", "", "A: b\r\n", "no answer from the dice server");
  dice("HTTP nesting", "\r\n" + Bytes(31 * mib, '['), nullptr, strange);
  dice("HTTP string", "\r\n\"" + Bytes(63 * mib, 'a'), nullptr, strange);

  const auto mailbox = [&](const char* name, mail::Protocol protocol, const char* start,
                           const std::string& flood) {
    const ScriptedServer server([&](Peer& peer) {
      peer.let_in(protocol);
      peer.say(start);
      peer.flood(flood);
    });
    write_file(
        anna.home() / "player.ini",
        fmt::format("[player]\nname = Anna\nemail = anna@example.org\n[{}]\nhost = 127.0.0.1\n"
                    "port = {}\nsecurity = none\npassword = secret\n",
                    name_of(protocol), server.port()),
        Access::owner_only);
    check_capped(
        name, anna.command({protocol == mail::Protocol::smtp ? "doctor" : "join", anna.folder()}),
        75, "without an end");
  };
  using enum mail::Protocol;
  mailbox("IMAP line", imap, "* ", "a");
  mailbox("IMAP strings", imap, "", "* LIST " + Bytes(mib, '"') + "\r\n");
  mailbox("IMAP literal", imap, "* LIST {4000000000}\r\n", "a");
  mailbox("IMAP literals", imap, "* LIST ", "{1048576}\r\n" + Bytes(mib, 'a'));
  mailbox("IMAP empty literals", imap, "* LIST ", "{0}\r\n");
  mailbox("POP3 listing", pop3, "+OK\r\n", "1 a\r\n");
  mailbox("POP3 download", pop3,
          "+OK\r\n1 a\r\n.\r\n+OK\r\nX-Mwif-Pbem: invitation\r\n.\r\n+OK 1 1\r\n+OK\r\n",
          Bytes(70, 'a') + "\r\n");
}

TEST_CASE("the server refuses oversized requests, and goes on") {
  const TempFolder files;
  const double before = seconds_of_children();
  // Its threads reserve addresses that they never use, so the cap is on writable memory.
  Child daemon(capped(
      {server_program(), "serve", "--data", files / "data", "--listen", "127.0.0.1:0"}, "--data"));
  wait_until([&] { return daemon.output_so_far().ends_with('\n'); });
  const std::string url(trim(edited(daemon.output_so_far(), "listening on ", "")));
  const auto answers = [&](const std::string& start, ByteView body, const char* status,
                           const char* words) {
    const RawClient client(url);
    client.send(start + "\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    client.send(body);
    const Bytes reply = client.read_to_end();
    check_has(reply.substr(0, 20), status);
    check_has(reply, words);
  };
  const auto refused = [&](const char* route, ByteView body, const char* status,
                           const char* words) {
    answers(fmt::format("POST {} HTTP/1.1\r\nContent-Length: {}", route, body.size()), body, status,
            words);
  };
  constexpr std::size_t size = limits::request_bytes - kib;
  answers("POST /v1/events HTTP/1.1\r\nContent-Length: 999999999999", "", "413", "at most 12 MiB");
  answers("POST /check HTTP/1.1\r\nContent-Length: 3000000", "", "413", "at most 2048 KiB");
  answers("GET / HTTP/1.1\r\nA: " + Bytes(17 * kib, 'a'), "", "431", "at most 16 KiB");
  refused("/v1/events", Bytes(size, '['), "400", "nested too deeply");
  refused("/v1/events", "[" + filling("0,", size), "400", "too many values");
  refused("/v1/events", "{" + numbered_lines("\"", "\":0,", 20'000), "400", "too many members");
  // Two bytes each, and thousands once they are read.
  refused("/v1/handback",
          fmt::format(R"({{"events":[{}{{}}],"format":1,"game":"{}"}})", repeated("{},", 390'000),
                      Digest().text()),
          "400", "is missing");
  refused("/v1/events", Bytes(size, '9'), "400", "bad JSON");
  refused("/v1/events", "{\"" + Bytes(size, 'a') + "\":0}", "400", "malformed");
  refused("/check", multipart(Strings(5, attached(bundle_of(Bytes(97 * mib, '\0'))))), "200",
          "unpacks to more than 16 MiB");
  refused("/check", zip_of({{"a.eml", multipart({Bytes(17 * mib, 'a')})}}), "200",
          "the zip cannot be opened: it unpacks to more than 16 MiB");
  refused("/check", filling("Content-Type: message/rfc822\n\n", 2 * mib), "200", "Not checked");
  answers("GET /healthz HTTP/1.1", "", "200", "ok");
  CHECK(daemon.wait(SIGTERM).code == 0);
  note_time("emwif, all requests", before);
}

}  // namespace
}  // namespace mwif::test
