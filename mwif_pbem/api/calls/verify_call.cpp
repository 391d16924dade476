#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/post/in/offline_check.h"

namespace mwif {
namespace {

void add_signers(const std::vector<Event>& events, api::VerifiedEmail& shown) {
  std::map<std::pair<Seat, PublicKey>, api::Signer> signers;
  const Receipt* before = nullptr;
  for (const Event& event : events) {
    const Receipt& receipt = event.receipt.document;
    ++signers
          .try_emplace({event.seat(), receipt.player_key},
                       api::Signer{receipt.player, receipt.player_key})
          .first->second.requests;
    if (event.kind() == Kind::move && before != nullptr) {
      shown.server_changes.push_back({event.serial(), before->server_key});
    }
    before = &receipt;
  }
  for (const auto& [holder, signer] : signers) {
    shown.signers.push_back(signer);
  }
}

std::vector<api::CarriedPacket> packets_of(const Verified& verified) {
  using PacketState = api::CarriedPacket::State;
  std::vector<api::CarriedPacket> packets;
  for (const auto& [serial, packet] : verified.email.packets()) {
    packets.push_back({serial, PacketState::open, packet.items.size()});
  }
  const bool opened =
      verified.fate == inbox::Fate::applied || verified.fate == inbox::Fate::duplicate;
  for (const auto& [serial, sealed] : verified.email.bundle().sealed) {
    if (!verified.email.packets().contains(serial)) {
      packets.push_back({serial, opened ? PacketState::opened : PacketState::sealed});
    }
  }
  return packets;
}

api::VerifiedEmail verified_email(const std::string& source, const Verified& verified) {
  const Bundle& bundle = verified.email.bundle();
  api::VerifiedEmail shown;
  shown.file = source;
  shown.letter = bundle.letter;
  shown.sender = verified.email.sender();
  shown.server_key = verified.server_key;
  shown.first = bundle.events.front().serial();
  shown.last = bundle.events.back().serial();
  shown.receipts = bundle.events.size();
  add_signers(bundle.events, shown);
  shown.throws = verified.email.findings().throws;
  shown.packets = packets_of(verified);
  shown.fate = verified.fate;
  shown.text = verified.text;
  shown.text_needs_folder = !verified.fate && bundle.letter.from && !bundle.ticket;
  return shown;
}

api::Verification verify_files(api::Call& call, const api::VerifyRequest& request) {
  const Home& home = call.home();
  Knowledge knowledge{nullptr, api::key_meant(request.server_key), [&] { return home.identity(); }};
  if (Folder::holds_game(call.settings().folder) &&
      (!knowledge.server_key || path_exists(home.identity_path()))) {
    call.open(call.settings().folder, Use::rehearse);
    knowledge.folder = &call.folder();
  }
  api::Verification result;
  bool to_unpack = !request.unpack.empty();
  // With a key of its own, the call is about any game of that server's.
  const bool one_game = knowledge.folder != nullptr && !knowledge.server_key;
  Sorter sorter(one_game ? std::optional(knowledge.folder->terms().id()) : std::nullopt,
                call.news(), [&](const mail::Delivery& delivery, const std::string& source) {
                  Verified verified = verify_attachment(delivery, knowledge);
                  api::VerifiedEmail& shown =
                      result.emails.emplace_back(verified_email(source, verified));
                  shown.text_is_false = true;  // Until the comparison has passed.
                  verified.email.compare_with(delivery.wording());
                  shown.text_is_false = false;
                  if (std::exchange(to_unpack, false)) {
                    unpack_signatures(verified, request.unpack);
                    shown.unpacked = true;
                  }
                });
  try {
    sorter.sort_files(request.files);
  } catch (const Error& error) {
    call.news().problems.push_back(error);
  }
  result.passed_over = sorter.passed_over();
  return result;
}

}  // namespace

api::Reply<api::Verification> Client::verify(const api::VerifyRequest& request) {
  const Prose misuse =
      request.files.empty()
          ? "there is no file to verify"
          : api::misuse_if(!request.unpack.empty() && request.files.size() > 1,
                           prose("{} takes one email at a time", Act::with_unpack));
  return runner_->anywhere(misuse, [&](api::Call& call) { return verify_files(call, request); });
}

}  // namespace mwif
