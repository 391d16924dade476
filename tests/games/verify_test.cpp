#include <csignal>

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/mail/mime.h"
#include "tests/support/dishonest_client.h"

namespace mwif::test {
namespace {

/// One impulse's emails, with the server stopped.
class Mail {
 public:
  Mail() {
    Player& anna = game["Anna"];
    game.begin_impulse();
    anna.does({"add", "ULMv, P1, U199, H2010, H2011"});
    anna.does({"attach", anna.machine().file("war.sav", "panzers")});
    const Json roll = anna.json({"roll", "land-combat", "--for", "H2012", "--dice", "1d1000"});
    result = "1d1000 gave " + roll.at("total").text() + ".";
    anna.does({"done"});
    anna.does({"roll", "12", "--set", "needs=0"});
    turn = anna.new_emails().at(0);
    dice = daemon.dice_email(roll.at("serial").integer(), 2);
    daemon.stop(SIGTERM);
  }

  /// Someone with no identity and no game.
  [[nodiscard]] Run stranger(const Strings& arguments) const {
    Strings command = {player_program(), "--home", files / "nobody", "-C", files / "", "verify"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run(command);
  }

  Daemon daemon{};
  Game game{daemon.url(), cast_of(2)};
  Player* boris = &game["Boris"];
  TempFolder files;
  std::string result;
  Path turn;
  Path dice;
};

TEST_CASE_FIXTURE(Mail, "verify works offline and says who signed what") {
  const std::string before = boris->snapshot();
  const std::string report = boris->does({"verify", turn});
  check_has(report,
            "signed by Anna, key " + identity_of(game["Anna"]).keys().signing.fingerprint());
  check_has(report, "The dice server, key " + PublicKey::parse(daemon.key()).fingerprint());
  check_has(report, "Recomputed: Roll #6: Anna, step 11.7.9.2 Land combat, H2012: " + result);
  check_has(report, "Its readable text agrees");
  check_has(boris->does({"verify", dice}), "signed by the dice server");
  CHECK(boris->snapshot() == before);
}

TEST_CASE_FIXTURE(Mail, "a stranger checks a dice email with the server's key alone") {
  const Run checked = stranger({"--server-key", daemon.key(), dice});
  CHECK(checked.code == 0);
  check_has(checked.out, "Recomputed: Roll #6: Anna, step 11.7.9.2 Land combat, H2012: " + result);
  CHECK(stranger({"--server-key", files.file("key", daemon.key() + "\n"), dice}).code == 0);
  check_fails(stranger({"--server-key", SigningKey(random_secret()).public_key().text(), dice}), 3,
              "not the server's");
  check_fails(stranger({dice}), 1, "--server-key");
}

TEST_CASE_FIXTURE(Mail, "verify catches dice that were changed in the readable text") {
  for (const Path& email : {turn, dice}) {
    const Path changed =
        files.file("changed.eml", edited(contents(email), result, "1d1000 gave 1001."));
    check_fails(boris->tries({"verify", changed}), 3, "gave 1001.\", but what was signed is");
  }
  // A mail program shows the HTML copy, where there is one.
  const Strings lines = split_list(contents(dice), "\r\n");
  const std::string boundary = lines.back().substr(0, lines.back().size() - 2);
  const auto with_html = [&](const std::string& said) {
    return files.file("html.eml",
                      edited(contents(dice), lines.back(),
                             boundary +
                                 "\r\nContent-Type: text/html\r\n\r\n<p>Roll &#35;6: Anna, step "
                                 "11.7.9.2<br>Land <b>com</b>bat,&nbsp;H2012: " +
                                 said + "</p>\r\n" + lines.back()));
  };
  boris->does({"verify", with_html(result)});
  check_fails(boris->tries({"verify", with_html("1d1000 gave 1001.")}), 3, "gave 1001");
}

TEST_CASE_FIXTURE(Mail, "verify lists what nobody signed, and does not call that genuine") {
  const auto verdict = [&](const Path& email) {
    return boris->json({"verify", email}).at("verified").items().at(0);
  };
  for (const Path& email : {turn, dice}) {
    CHECK(verdict(email).at("text").string() == "signed");
    CHECK(verdict(Path(files.file("a.mwif", payload_of(email)))).at("text").string() == "none");
    const std::string sign_off = "Written by mwif-pbem";
    for (const auto& [from, to, listed] : std::vector<std::array<std::string, 3>>{
             {sign_off, "Correction: the dice were 18\r\n" + sign_off,
              "Correction: the dice were 18"},
             {sign_off, "Roll 11: Anna: 2d10 gave 10 + 10 = 20.\r\n" + sign_off, "Roll 11: Anna"},
             {"Subject: [Winter War] Sep", "Subject: [Winter War] Oct",
              "Subject: [Winter War] Oct"},
             {"After this, ", "After this, nobody but ", "After this, nobody but"}}) {
      const Path changed = files.file("changed.eml", edited(contents(email), from, to));
      const std::string report = boris->does({"verify", changed});
      check_has(report, "ONLY THE ATTACHMENT is genuine");
      check_has(report, "    | " + listed);
      CHECK(report.find("Recomputed: Roll #6") < report.find("NOBODY SIGNED"));
      CHECK(verdict(changed).at("text").string() == "unsigned");
      CHECK(verdict(changed).at("unsigned_lines").items().size() == 1);
    }
  }
  // A stranger has no charter to go by, only the server's caption.
  const auto as_stranger = [&](const Bytes& email) {
    return stranger({"--server-key", daemon.key(), files.file("x.eml", email)}).out;
  };
  check_has(as_stranger(contents(dice)), "a genuine dice email");
  check_has(as_stranger(edited(contents(dice), "-Caption:", "-Other:")),
            "    | After this, Anna is due");
}

TEST_CASE_FIXTURE(Mail, "text that a mail program can show or hide is not called signed") {
  const std::string text = mail::read(contents(dice)).deliveries.at(0).texts.at(0);
  const std::string end = split_list(contents(dice), "\r\n").back();
  const auto unsigned_beside = [&](const std::string& type, const std::string& body) {
    const std::string part =
        end.substr(0, end.size() - 2) + "\r\nContent-Type: " + type + "\r\n\r\n" + body + "\r\n";
    const Path email = files.file("more.eml", edited(contents(dice), end, part + end));
    return boris->json({"verify", email}).at("verified").items().at(0).at("unsigned_lines").text();
  };
  CHECK(unsigned_beside("text/html", R"(<html><div dir="ltr"><pre>)" + text) == "[]");
  for (const char* tag : {"<div hidden>", R"(<img alt="It was 20">)", "<input value=20>",
                          R"(<p style="display:none">)", R"(<b class=">)", "<b class='>"}) {
    CAPTURE(tag);
    check_has(unsigned_beside("text/html", tag + text), "HTML that can hide or add text");
  }
  check_has(unsigned_beside("text/plain", text + '\0' + "It was 20"), "after a zero byte");
  check_has(unsigned_beside("text/html\r\nContent-Type: text/plain", text), "claims two types");
  check_has(unsigned_beside("message/rfc822", "From: a@example.org\r\n\r\nIt was 20"),
            "another email inside");
  check_has(
      boris->does({"verify", files.file("two.eml", "Subject: It was 20\r\n" + contents(dice))}),
      "| Subject: It was 20");
}

TEST_CASE_FIXTURE(Mail, "receive applies a sound attachment whatever is said around it") {
  const std::string text = mail::read(contents(turn)).deliveries.at(0).texts.at(0);
  const mail::Address anna{"Anna", "anna@example.org"};
  boris->back_up();
  for (const auto& [words, remarked] : std::vector<std::pair<std::string, bool>>{
           {"About roll #6: ouch\n\n" + text, true},
           {edited(text, "11.7.9.2", "11.7.9.2 <http://11.7.9.2/>"), true},
           {edited(edited(text, "game's", "game\u2019s"), "combat", "com\u00adbat"), false}}) {
    boris->restore();
    const Run run = boris->tries(
        {"receive",
         files.file("x.eml", mail::write({anna, {anna}, "", {}, {}, {}, words, "move.bin"},
                                         payload_of(turn)))});
    CHECK(run.code == 0);
    CHECK(has_text(run.err, "Nobody signed this around it") == remarked);
    game.check_same_log();
  }
}

TEST_CASE("all that the tools write is what the signed parts give, and is for the app too") {
  const Daemon daemon;
  const Daemon other;
  const Game game(daemon.url(), cast_of(3), "setup = none\nturns = 1");
  const Player& anna = game["Anna"];
  const Player& boris = game["Boris"];
  const auto check_signed = [&](const Player& reader, const Path& place,
                                const Strings& flags = {}) {
    for (const Path& file : files_in(place)) {
      Strings command = {"verify", file};
      command.insert(command.end(), flags.begin(), flags.end());
      if (file.extension() == ".eml") {
        const Json email = reader.json(command).at("verified").items().at(0);
        CHECK_MESSAGE(email.at("text").string() == "signed", email.text());
        check_has(contents(file), "mwif-pbem app");
      }
    }
  };
  Player founder("Anna");
  founder.does({"new", founder.machine().file("game.ini", game_ini(daemon.url(), cast_of(2), "")),
                founder.folder()});
  check_signed(boris, founder.folder() / "outbox");
  boris.does({"dispute", "-m", "Roll 3: 1d10 gave 11?"});
  game.deliver(game["Boris"]);
  game.agree("Anna", {"resume"});
  game.agree("Boris", {"amend", "Note, oil"});
  game.agree("Anna", {"move", other.url()});
  game.play_to_end();
  anna.does({"resend", "--briefing", "--to", "Boris"});
  anna.does({"resend", "--from", "Boris", "--to", "Dana"});
  check_signed(boris, anna.folder() / "outbox");
  check_signed(anna, boris.folder() / "outbox");
  check_signed(Player("Chen"), other.data() / "outbox", {"--server-key", other.key()});
}

TEST_CASE_FIXTURE(Mail, "verify names what was changed in any signed part") {
  const DishonestClient meddler(*boris);
  const Parts parts = unpack(age::decrypt(payload_of(turn), {identity_of(*boris).decryption()}));
  const auto changed = [&](std::string_view from, std::string_view to) {
    Parts copy = parts;
    for (Part& part : copy) {
      part.content = replace_all(part.content, from, to);
    }
    return boris->tries({"verify", meddler.send(copy)});
  };
  CHECK(changed("nothing", "at all").code == 0);
  check_fails(changed(", H2011", ", H2099"), 3,
              "altered after it was signed: a move or attachment from before roll #6");
  check_fails(changed("panzers", "pancake"), 3,
              "the attachment \"war.sav\" is missing, or is not the one that was signed");
  check_fails(changed(R"("subject":"H2012")", R"("subject":"H2013")"), 3,
              "roll #6: its request is not the one");
  check_fails(changed(R"("title":"Weather")", R"("title":"Whether")"), 3,
              "roll #3: its receipt was changed");
  check_fails(changed("Winter War", "Summer War"), 3, "its letter");

  // A byte anywhere at all.
  const Bytes plain = gunzip(pack(parts), limits::bundle_bytes);
  for (std::size_t at = 0; at < plain.size(); at += 211) {
    Bytes copy = plain;
    copy[at] = copy[at] == '0' ? '1' : '0';
    CHECK_MESSAGE(boris->tries({"verify", files.file("x.mwif", gzip(copy))}).code == 3, at);
  }
}

TEST_CASE_FIXTURE(Mail, "stock age opens an email and ssh-keygen accepts its receipts") {
  for (const auto& player : game.players()) {
    const Run opened = run({"age", "-d", "-i", player->home() / "identity.txt",
                            Path(turn).replace_extension(".mwif")});
    CHECK(opened.code == 0);
    check_has(run({"gunzip"}, files.file("bundle.gz", opened.out)).out,
              "ULMv, P1, U199, H2010, H2011");
  }
  boris->does({"verify", "--unpack", files / "parts", turn});
  const auto accepted = [&](const char* signer, const std::string& kind, const std::string& name,
                            const Path& document) {
    return run({"ssh-keygen", "-Y", "verify", "-f", files / "parts/allowed_signers", "-I", signer,
                "-n", kind + "@mwif-pbem", "-s", files / ("parts/" + name + ".sig")},
               document)
               .code == 0;
  };
  const Path receipt = files / "parts/receipt-6.json";
  check_has(contents(files / "parts/allowed_signers"), "server " + daemon.key());
  CHECK(accepted("server", "receipt", "receipt-6.json", receipt));
  CHECK(accepted("P1", "request", "request-6.json", files / "parts/request-6.json"));
  CHECK(accepted("P1", "letter", "letter.json", files / "parts/letter.json"));
  CHECK(!accepted("P1", "receipt", "receipt-6.json", receipt));
  CHECK(!accepted("server", "receipt", "receipt-6.json",
                  files.file("changed", edited(contents(receipt), "Land", "Sand"))));
}

TEST_CASE_FIXTURE(Mail, "dice from elsewhere do not pass for the game's own") {
  daemon.start();
  const Game twin(daemon.url(), cast_of(2));
  twin["Anna"].does({"roll", "weather"});
  twin["Anna"].does({"done", "--choose", "reserves"});
  const DishonestClient client(twin["Anna"]);
  Bundle bundle = client.open(twin["Anna"].new_emails().at(0));
  const auto in_clear = [&](const Bundle& made) {
    return files.file("clear.mwif", write_bundle(made, identity_of(twin["Anna"]).signing()));
  };
  check_fails(boris->tries({"verify", in_clear(bundle)}), 1, "belongs to the game");
  Bundle invitation = read_bundle(payload_of(twin.invitation("Boris"))).bundle;
  invitation.events = bundle.events;
  check_fails(boris->tries({"verify", in_clear(invitation)}), 3,
              "an invitation holds no event but");
}

TEST_CASE_FIXTURE(Mail, "a webmail reply can quote earlier emails but not misquote them") {
  daemon.start();
  Player& anna = game["Anna"];
  boris->does({"receive", turn});
  boris->does({"roll", "us-entry-check", "--for", "Łódź"});
  CHECK(boris->json({"roll", "us-entry-check", "--for", "łÓdź"}).at("repeat").boolean());
  boris->does({"done", "--choose", "reserves"});
  const Bytes payload = payload_of(boris->new_emails().at(0));
  const auto reply = [&](const std::string& text) {
    const mail::Address someone{"Someone", "someone@example.org"};
    return files.file(
        "reply.eml",
        mail::write({someone, {someone}, "Re: war", {}, {}, {}, text, "move.bin"}, payload));
  };
  const std::string quoted =
      "Ouch.\n\n> " +
      replace_all(mail::read(contents(turn)).deliveries.at(0).texts.at(0), "\n", "\n> ");
  check_fails(anna.tries({"receive", reply(edited(quoted, result, "1d1000 gave 1001."))}), 3,
              "but what was signed is");
  anna.does({"receive", reply(quoted)});
  game.check_same_log();
}

TEST_CASE_FIXTURE(Mail, "a forwarded email is as good as the original") {
  const std::string forwarded =
      "From: x@example.org\nSubject: Fwd\nContent-Type: multipart/mixed; "
      "boundary=outer\n\n--outer\n\nSee below.\n--outer\n"
      "Content-Type: message/rfc822\n\n" +
      edited(contents(turn), "\r\n", "\n") + "\n--outer--\n";
  boris->does({"receive", files.file("forwarded.eml", forwarded)});
  game.check_same_log();
}

}  // namespace
}  // namespace mwif::test
