#include "tests/support/dishonest_client.h"

#include "common/journal/dice.h"
#include "common/mail/mime.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/secret_keys.h"
#include "mwif_pbem/link/http_client.h"
#include "mwif_pbem/settings/home.h"

namespace mwif::test {
namespace {

Path copy_of(const Path& folder, const TempFolder& files) {
  copy_folder(folder, files / "war");
  return files / "war";
}

}  // namespace

Identity identity_of(const Player& player) { return Home(player.home()).identity(); }

Bytes payload_of(const Path& email) { return mail::read(contents(email)).deliveries.at(0).payload; }

DishonestClient::DishonestClient(const Player& player)
    : folder_(copy_of(player.folder(), files_), identity_of(player), Use::read) {}

wire::Submission DishonestClient::request(Kind kind, Body body) const {
  const State& state = folder_.state();
  wire::Submission submission;
  if (!folder_.now().phase().bare) {
    submission.lodged = draft::lodge(folder_.identity(), {});
    body.lodged = sha256(submission.lodged->bytes);
  }
  if (folder_.now().is_sealed()) {
    submission.opening = Opening::of(body.purpose ? to_json(body.purpose) : to_json(body.decision));
    body.cover = submission.opening->cover();
    body.purpose.reset();
    body.decision.reset();
  }
  body.log = state.log_head;
  submission.request.document = {
      {}, folder_.terms().id(), folder_.seat(), kind, state.phase.id, state.head, std::move(body)};
  return signed_again(std::move(submission));
}

wire::Submission DishonestClient::roll(Purpose purpose) const {
  const std::int64_t number = folder_.me().throws + 1;
  const auto value = [&](std::int64_t which) {
    return dice_value(folder_.identity().secret(), folder_.terms().id(), folder_.seat(), which);
  };
  purpose.round = std::max(purpose.round, 1);
  purpose.dice = purpose.dice.value_or(Dice{1, 10});
  if (!folder_.now().phase().bare) {
    purpose.chain = draft::whole(folder_).chain();
  }
  return request(Kind::roll, {.reveal = Reveal{number, commitment(value(number)), value(number),
                                               commitment(value(number + 1))},
                              .purpose = std::move(purpose)});
}

wire::Submission DishonestClient::signed_again(wire::Submission submission) const {
  submission.request = sign(submission.request.document, folder_.identity().signing());
  return submission;
}

wire::Reply DishonestClient::post(const wire::Submission& submission) const {
  return HttpClient(folder_.terms().charter().server.url)
      .post(wire::events_route, encode(submission));
}

wire::Page DishonestClient::journal() const {
  const auto query =
      sign(wire::Query{{}, folder_.terms().id(), folder_.seat(), 1}, folder_.identity().signing());
  return decode<wire::Page>(HttpClient(folder_.terms().charter().server.url)
                                .post(wire::journal_route, encode(query))
                                .body);
}

Bundle DishonestClient::finish(const Packet& packet) const {
  const Opening key = Opening::of(to_json(keys::own(folder_)));
  wire::Submission submission =
      request(Kind::done, {.decision = Decision(), .packet = hash_of(packet), .key = key.cover()});
  submission.key = key;
  const Event done = event_in(post(submission));
  Bundle bundle{.letter = {.kind = LetterKind::turn,
                           .game = folder_.terms().id(),
                           .game_name = folder_.terms().charter().name,
                           .from = folder_.seat()},
                .events = journal::events(folder_, 1, folder_.state().serial())};
  for (const Event& event : bundle.events) {
    if (event.seat() == folder_.seat() && event.body().packet) {
      bundle.cargo.packets[event.serial()] = record::packet(folder_, event.serial());
    }
  }
  bundle.events.push_back(done);
  bundle.cargo.packets[done.serial()] = encode(packet);
  for (const Item& item : packet.items) {
    if (item.file && record::has_file(folder_, item.file->hash)) {
      bundle.cargo.files[item.file->hash] = record::file(folder_, item.file->hash);
    }
  }
  return bundle;
}

Bundle DishonestClient::open(const Path& email) const {
  return read_bundle(age::decrypt(payload_of(email), {folder_.identity().decryption()})).bundle;
}

Path DishonestClient::send(Bundle bundle) const {
  return save(write_bundle(std::move(bundle), folder_.identity().signing()));
}

Path DishonestClient::send(const Parts& parts) const { return save(pack(parts)); }

Path DishonestClient::save(ByteView compressed) const {
  std::vector<age::Recipient> everyone;
  for (const Member& member : folder_.state().roster) {
    everyone.push_back(member.keys.value().encryption);
  }
  return files_.file(random_secret().brief() + ".mwif", age::encrypt(compressed, everyone));
}

std::string refusal_in(const wire::Reply& reply) {
  REQUIRE_MESSAGE(reply.status == wire::refused, reply.body);
  return decode<Signed<wire::Refusal>>(reply.body).document.message;
}

Event event_in(const wire::Reply& reply) {
  REQUIRE_MESSAGE(reply.status == wire::ok, reply.body);
  return decode<wire::Page>(reply.body).records.at(0).event;
}

}  // namespace mwif::test
