#include "mwif_pbem/post/email_checks.h"

#include <fmt/core.h>

#include "mwif_pbem/post/journal_part.h"

namespace mwif {

Error damaged(const std::string& cause) {
  return {Fault::verification, "damaged",
          "the email was damaged or altered after it was signed: " + cause,
          prose("Nothing was changed. Ask the sender to send it again, with {}.", Act::resend)};
}

bool is_local(const Error& error) {
  return error.fault() == Fault::temporary || error.is_of_storage();
}

ReadBundle open_payload(ByteView payload, const std::function<Identity()>& identity) {
  const auto key =
      age::looks_encrypted(payload) ? std::optional(identity().decryption()) : std::nullopt;
  try {
    return key ? read_bundle(age::decrypt(payload, {*key})) : read_bundle(payload);
  } catch (const Error& error) {
    if (error.code() == newer_format) {
      throw;
    }
    if (error.code() == "age-no-match") {
      reject("not-yours",
             "the email is not encrypted to your key: it belongs to a game that you are not in, or "
             "is damaged",
             "Its subject names the game. If that is yours, ask the sender to send it again.");
    }
    throw damaged(error.what());
  }
}

ExaminedEmail::ExaminedEmail(ReadBundle read, const Strings& texts, const PublicKey& server_key)
    : read_(std::move(read)) {
  const auto sender = sender_of(bundle(), server_key);
  sender_ = sender.value_or("");
  try {
    check_contents(server_key);
  } catch (const Error& error) {
    // A charter can be for newer rules. But a packet has its letter's format, or is false.
    if (error.code() == newer_format && bundle().charter) {
      throw;
    }
    if (!read_.intact) {
      throw damaged(error.what());
    }
    if (sender) {
      blame_sender(error);
    }
    reject("forged", std::string("the email is forged, or comes from another server's game: ") +
                         error.what());
  }
  if (!read_.intact) {
    throw damaged("its letter, or a part that the letter covers, was changed");
  }
  if (!sender) {
    reject("forged",
           fmt::format("the email is forged: it is signed with key {}, which is not its sender's",
                       bundle().letter.key.fingerprint()));
  }
  compare_with(texts);
}

void ExaminedEmail::compare_with(const Strings& texts) {
  try {
    text_compared_ = check_texts(bundle(), texts);
  } catch (const Error& error) {
    reject(error.code(), error.what(),
           "The text is not signed, so the sender or anyone on the way may have changed it. The "
           "attachment itself is sound: save it, and try again with that.");
  }
}

void ExaminedEmail::blame_sender(const Error& cause) const {
  reject(false_email,
         fmt::format("{} signed this email, and it is false: {}", sender_, cause.what()),
         prose("This is no accident of the mail. Dispute it: {} pauses the game, and sends "
               "everyone the proof.",
               Act::dispute));
}

void ExaminedEmail::check_contents(const PublicKey& server_key) {
  findings_ = inspect(bundle(), server_key);
  if (bundle().letter.kind == LetterKind::turn || bundle().draft) {
    check_packets();
  }
  if (const auto& bytes = bundle().message) {
    message_ = within("the message", [&] { return decode<PlayerMessage>(*bytes); });
    message_->check(among(bundle().cargo.files));
  }
  if (bundle().charter) {
    const Terms terms(*bundle().charter);
    const auto& ticket = bundle().ticket;
    const auto& seats = terms.charter().seats;
    if (terms.id() != bundle().letter.game ||
        (ticket &&
         (ticket->seat.index() >= seats.size() ||
          seats[ticket->seat.index()].seat_key != SigningKey(ticket->secret).public_key()))) {
      reject("malformed", "its charter or its seat key does not belong to the game");
    }
  }
}

const Event& ExaminedEmail::done_event(Serial serial, bool sealed) const {
  const Event* done = findings_.event(serial);
  if (done == nullptr || !done->body().packet || done->body().cover.has_value() != sealed ||
      done->seat() != bundle().letter.from) {
    reject("malformed",
           fmt::format("it carries moves that its sender's event #{} does not name", serial));
  }
  return *done;
}

void ExaminedEmail::check_packets() {
  const ThrowFinder find = [&](Serial serial) {
    const auto found = std::ranges::find(findings_.throws, serial, &Throw::serial);
    if (found == findings_.throws.end() || !found->purpose) {
      reject("hidden-roll", fmt::format("it hides the receipt of roll or draw #{}", serial));
    }
    return *found;
  };
  const Cargo& cargo = bundle().cargo;
  for (const auto& [serial, bytes] : cargo.packets) {
    packets_[serial] = check_packet(bytes, done_event(serial, false), find, among(cargo.files));
  }
  if (const auto& bytes = bundle().draft) {
    const Event& ask = bundle().events.back();
    if (ask.seat() != bundle().letter.from ||
        std::ranges::none_of(ask.outcome().answers, &Answer::live)) {
      reject("malformed", "it ends with no live ask of its sender's");
    }
    draft_ = check_draft(*bytes, ask, find, among(cargo.files));
  }
  for (const auto& [serial, sealed] : bundle().sealed) {
    const Event& done = done_event(serial, true);
    if (const Digest& cover = done.body().cover.value(); findings_.openings.has(cover)) {
      const auto key = findings_.openings.open<Decision>(cover).key.value_or(age::Identity(cover));
      const Cargo inside = unseal(sealed, serial, key);
      packets_[serial] = check_packet(inside.packets.at(serial), done, find, among(inside.files));
    }
  }
  for (const Event& event : bundle().events) {
    if (event.seat() == bundle().letter.from && event.body().packet &&
        !cargo.packets.contains(event.serial()) && !bundle().sealed.contains(event.serial())) {
      reject("hidden-roll", fmt::format("it leaves out the moves of event #{}", event.serial()));
    }
  }
}

std::optional<Substitute> substitute_in(const Bundle& bundle, const PlayerKeys& keys) {
  std::optional<Substitute> found;
  for (const Event& event : bundle.events) {
    const auto& proposal = event.body().proposal;
    if (proposal && proposal->substitute && proposal->substitute->keys == keys) {
      found = proposal->substitute;
    }
  }
  return found;
}

std::optional<Seat> seat_in(const Bundle& bundle, const PlayerKeys& keys) {
  for (const Event& event : bundle.events) {
    if (event.receipt.document.player_key == keys.signing && event.request.is_by(keys.signing) &&
        event.request.document.game == bundle.letter.game) {
      return event.seat();
    }
  }
  const auto substitute = substitute_in(bundle, keys);
  return substitute ? std::optional(substitute->seat) : journal_part::seat_in(bundle, keys.signing);
}

bool is_game_named(const GameId& id, const std::string& name, const std::string& typed) {
  return typed.empty() || fold(name) == fold(typed) || id.digest.brief() == lower(typed) ||
         id.text() == lower(typed);
}

Cargo unseal(ByteView sealed, Serial done, const age::Identity& key) {
  Parts parts = within("its sealed moves", [&] { return unpack(age::decrypt(sealed, {key})); });
  Cargo cargo;
  const bool all_taken = std::ranges::all_of(parts, [&](Part& part) { return cargo.take(part); });
  if (!all_taken || cargo.packets.size() != 1 || !cargo.packets.contains(done)) {
    reject("malformed", "its sealed part holds something other than its moves");
  }
  return cargo;
}

}  // namespace mwif
