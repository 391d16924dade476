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
  check_fails(changed("H2011", "H2099"), 3,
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
              "dice that nobody signed");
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
