// A player who wants to read a sealed email early, or to change their own once the others are open.

#include "common/base/gzip.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/http_client.h"
#include "mwif_pbem/post/email_checks.h"
#include "tests/support/snoop.h"

namespace mwif::test {
namespace {

/// Anna has finished her production, and Boris has received her email.
class Production {
 public:
  Production() {
    game.reach_production();
    anna->does({"add", "Note, TIGER-TANKS"});
    anna->does({"attach", anna->machine().file("builds.txt", "U-BOATS")});
    draw = anna->json({"draw", "14.2", "--for", "HEAVY-ARMOUR", "--from", "PANTHER-G"})
               .at("serial")
               .integer();
    done = anna->json({"done", "--choose", "peace", "-m", "SURPRISE"}).at("serial").integer();
    email = game.deliver(*anna).at(0);
  }

  [[nodiscard]] std::string all_boris_can_get() const {
    static_cast<void>(daemon.dice_email(draw, 2));
    return boris->does({"verify", email}) + all_obtainable(*boris, game, daemon);
  }

  Daemon daemon{};
  Game game{daemon.url(), cast_of(2)};
  Player* anna = &game["Anna"];
  Player* boris = &game["Boris"];
  Serial draw = 0;
  Serial done = 0;
  Path email;
};

TEST_CASE_FIXTURE(Production, "nothing of a sealed phase can be read before finishing it") {
  const DishonestClient author(*anna);
  const Strings secrets = {"TIGER-TANKS",
                           "U-BOATS",
                           "HEAVY-ARMOUR",
                           "PANTHER-G",
                           "SURPRISE",
                           R"("picks":[{"name":"peace"}])",
                           journal::decision_at(author.folder(), done).key.value().text()};
  const std::string before = all_boris_can_get();
  const wire::Query as_anna{{}, author.folder().terms().id(), Seat(0), 1};
  CHECK(HttpClient(daemon.url())
            .post(wire::journal_route, encode(sign(as_anna, identity_of(*boris).signing())))
            .status == 403);

  const Serial closing = boris->json({"done"}).at("serial").integer();
  const std::string after = all_boris_can_get();
  for (const std::string& secret : secrets) {
    check_lacks(before, secret);
    check_has(after, secret);
  }
  CHECK(boris->status("phase") == "E6P");
  const Path opened = daemon.dice_email(closing, 2);
  check_has(boris->does({"verify", opened}), "Recomputed: Draw #" + std::to_string(draw) +
                                                 ": Anna, step 14.2 Building units, HEAVY-ARMOUR");
}

TEST_CASE_FIXTURE(Production, "a sealed packet cannot be changed once the others are open") {
  boris->does({"add", "Note, infantry"});
  const Serial serial = boris->json({"done"}).at("serial").integer();
  const DishonestClient client(*boris);
  Bundle bundle = client.open(boris->new_emails().at(0));
  const age::Identity key = journal::decision_at(client.folder(), serial).key.value();
  Cargo cargo = unseal(bundle.sealed.at(serial), serial, key);
  cargo.packets[serial] = edited(cargo.packets[serial], "infantry", "anti-tank guns");
  bundle.sealed[serial] = age::encrypt(pack(std::move(cargo).parts()), {key.recipient()});
  check_fails(anna->tries({"receive", client.send(bundle)}), 3, "not the ones that Boris lodged");
}

TEST_CASE_FIXTURE(Production, "a sealed email that proves false is reported when it opens") {
  const DishonestClient client(*anna);
  Bundle bundle = client.open(email);
  bundle.sealed[done] = age::encrypt("rubbish", {age::Identity(random_secret()).recipient()});
  check_has(boris->does({"receive", client.send(bundle)}), "sealed until");
  // Nor can it block the folder by posing as a newer format.
  const age::Identity key = journal::decision_at(client.folder(), done).key.value();
  bundle.sealed[done] = age::encrypt(gzip("mwif-bundle 9\n"), {key.recipient()});
  boris->does({"receive", client.send(bundle)});
  check_fails(boris->tries({"done"}), 3,
              "Anna signed this email, and it is false: its sealed moves");
  // His own move stands, and her true email has opened.
  CHECK(boris->new_emails().size() == 1);
  CHECK(files_in(boris->folder() / "evidence").size() == 2);
  boris->does({"fetch"});
  check_has(boris->log(), "TIGER-TANKS");
}

}  // namespace
}  // namespace mwif::test
