#include "common/journal/inspect.h"

#include <fmt/core.h>

namespace mwif {
namespace {

void need_part(bool holds, const std::string& message) {
  if (!holds) {
    reject("malformed", message);
  }
}

Openings public_openings(const Bundle& bundle) {
  Openings openings;
  for (const Event& event : bundle.events) {
    openings.add(event.openings);
  }
  return openings;
}

std::vector<Throw> throws_in(const Bundle& bundle, const Openings& openings) {
  std::vector<Throw> throws;
  for (const Event& event : bundle.events) {
    if (is_throw(event.kind())) {
      throws.push_back(within(fmt::format("{} #{}", name_of(event.kind()), event.serial()),
                              [&] { return throw_of(event, openings); }));
    } else if (event.kind() == Kind::answer) {
      const auto ask = std::ranges::find(throws, event.body().about, &Throw::serial);
      if (ask != throws.end() && ask->lacks_answer()) {
        ask->take_answer(event);
      }
    }
  }
  return throws;
}

/// A player's email holds an unbroken run of the journal. The server's may skip.
void check_order(const Event& before, const Event& event, LetterKind kind) {
  if (event.serial() <= before.serial()) {
    reject("reordered", fmt::format("event #{} comes after #{}", event.serial(), before.serial()));
  }
  if (event.serial() - 1 != before.serial()) {
    if (kind != LetterKind::dice) {
      reject("hidden-event", fmt::format("event #{} is left out", before.serial() + 1));
    }
  } else if (event.receipt.document.previous != before.mark().receipt) {
    reject("fork", fmt::format("receipt #{} does not follow from receipt #{}", event.serial(),
                               before.serial()));
  }
}

/// Whether it has the parts that its kind has. Only a change can do with or without cargo.
bool has_parts_of(LetterKind kind, const Bundle& bundle) {
  const bool loaded = !bundle.cargo.packets.empty() || !bundle.cargo.files.empty();
  const bool announces = !bundle.letter.announcements.empty();
  if (bundle.draft.has_value() != (kind == LetterKind::question) ||
      bundle.message.has_value() != (kind == LetterKind::message)) {
    return false;
  }
  if (kind == LetterKind::change) {
    return !bundle.charter && bundle.sealed.empty() && announces != bundle.ballot.has_value();
  }
  if (bundle.ballot ||
      (kind != LetterKind::turn && announces != (kind == LetterKind::announcement))) {
    return false;
  }
  if (bundle.draft || bundle.message) {
    return !bundle.charter && bundle.sealed.empty() &&
           (bundle.draft || (bundle.cargo.packets.empty() && bundle.events.size() == 1));
  }
  if (kind == LetterKind::briefing) {
    return bundle.charter && bundle.sealed.empty();
  }
  return bundle.charter.has_value() == (kind == LetterKind::invitation) &&
         (loaded || !bundle.sealed.empty()) == (kind == LetterKind::turn);
}

/// The key that must have signed each receipt. The last is `server_key`, and a server that receipts
/// a move vouches for the receipt before it, with its key.
std::vector<PublicKey> signers_of(const std::vector<Event>& events, const PublicKey& server_key) {
  std::vector<PublicKey> keys(events.size(), server_key);
  for (std::size_t after = events.size(); after-- > 1;) {
    const Receipt& receipt = events[after - 1].receipt.document;
    const Event& next = events[after];
    const bool moved = next.kind() == Kind::move &&
                       next.receipt.document.previous == hash_of(receipt) &&
                       next.receipt.document.request == hash_of(next.request.document) &&
                       next.receipt.is_by(keys[after]);
    keys[after - 1] = moved ? receipt.server_key : keys[after];
  }
  return keys;
}

void check_kind(const Bundle& bundle) {
  const LetterKind kind = bundle.letter.kind;
  const bool invitation = kind == LetterKind::invitation;
  need_part(!bundle.events.empty() &&
                bundle.letter.from.has_value() == (kind != LetterKind::dice) &&
                bundle.ticket.has_value() == invitation && has_parts_of(kind, bundle),
            fmt::format("it does not hold what every {} email holds", name_of(kind)));
  if (!bundle.letter.server.empty()) {
    check_server_url(bundle.letter.server);
  }
  // An invitation names its own server, so any dice in it would vouch for themselves.
  need_part(!invitation || (bundle.events.size() == 1 && bundle.events.front().serial() == 1 &&
                            bundle.events.front().kind() == Kind::register_game),
            "an invitation holds no event but the game's registration");
}

}  // namespace

const Event* Findings::event(Serial serial) const {
  const auto found = std::ranges::lower_bound(
      events, serial, {}, [](const CheckedEvent& each) { return each->serial(); });
  return found == events.end() || (*found)->serial() != serial ? nullptr : &**found;
}

std::optional<std::string> sender_of(const Bundle& bundle, const PublicKey& server_key) {
  const Letter& letter = bundle.letter;
  if (!letter.from) {
    return letter.key == server_key ? std::optional<std::string>("the dice server") : std::nullopt;
  }
  const std::vector<PublicKey> signers = signers_of(bundle.events, server_key);
  auto signer = signers.begin();
  for (const Event& event : bundle.events) {
    const Receipt& receipt = event.receipt.document;
    const PublicKey& key = *signer++;
    if (event.seat() == letter.from && receipt.player_key == letter.key &&
        receipt.game == letter.game && event.receipt.is_by(key) &&
        receipt.request == hash_of(event.request.document)) {
      return receipt.player;
    }
  }
  return std::nullopt;
}

Findings inspect(const Bundle& bundle, const PublicKey& server_key) {
  Findings findings;
  const std::vector<PublicKey> signers = signers_of(bundle.events, server_key);
  for (const Event& event : bundle.events) {
    CheckedEvent checked = CheckedEvent::check(event, signers[findings.events.size()]);
    need_part(event.receipt.document.game == bundle.letter.game,
              fmt::format("event #{} belongs to another game", event.serial()));
    if (!findings.events.empty()) {
      check_order(*findings.events.back(), event, bundle.letter.kind);
    }
    findings.events.push_back(std::move(checked));
  }
  check_kind(bundle);
  findings.openings = public_openings(bundle);
  findings.throws = throws_in(bundle, findings.openings);
  return findings;
}

PublicKey claimed_server_key(const Bundle& bundle) {
  return bundle.events.empty() ? bundle.letter.key
                               : bundle.events.back().receipt.document.server_key;
}

Strings quoted_lines(const Bundle& bundle) {
  Strings lines = bundle.letter.announcements;
  if (contains(std::array{LetterKind::change, LetterKind::briefing, LetterKind::message},
               bundle.letter.kind)) {
    return lines;
  }
  for (const Throw& thrown : throws_in(bundle, public_openings(bundle))) {
    if (bundle.letter.from.value_or(thrown.seat) == thrown.seat) {
      lines.push_back(line_of(thrown));
    }
  }
  return lines;
}

std::string sign_off(const Bundle& bundle) {
  const Letter& letter = bundle.letter;
  return fmt::format("{} {}, {} email {}{}.", sign_off_start, letter.game.digest.brief(),
                     name_of(letter.kind), bundle.events.back().serial(),
                     letter.from ? " of " + letter.from->text() : "");
}

GivenText given_text(const Bundle& bundle) {
  GivenText given{quoted_lines(bundle), sign_off(bundle), {}};
  for (const Openings& openings : {public_openings(bundle), Openings()}) {
    std::ranges::transform(throws_in(bundle, openings), std::back_inserter(given.allowed), line_of);
  }
  return given;
}

bool check_texts(const Bundle& bundle, const Strings& texts) {
  if (texts.empty()) {
    return false;
  }
  const GivenText given = given_text(bundle);
  Strings signed_lines = given.allowed;
  std::ranges::copy(bundle.letter.announcements, std::back_inserter(signed_lines));
  const std::vector<Throw> throws = throws_in(bundle, public_openings(bundle));
  for (const std::string& text : texts) {
    check_dice_in(text, throws, signed_lines);
  }
  return judge_text(given, {}, texts).quotes_all;
}

}  // namespace mwif
