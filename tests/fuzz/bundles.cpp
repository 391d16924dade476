// Bundles and packets. JSON is a bundle's contents, which are signed here so that they reach the
// checks behind the signatures. Any other input is a part of a journal, or a container before or
// after compression.

#include "common/base/gzip.h"
#include "mwif_pbem/post/email_checks.h"
#include "mwif_pbem/post/journal_part.h"
#include "mwif_pbem/record_log/processor.h"
#include "mwif_pbem/record_log/roll_ties.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

constexpr ByteView saved_game = "panzers";
constexpr ByteView part_magic = "mwif-journal ";

struct Contents {
  Letter letter{};
  std::optional<Charter> charter{};
  std::vector<Event> events{};
  std::vector<Packet> packets{};  ///< Of the events that name one, in order.

  MWIF_FIELDS(letter, charter, events, packets)
};

/// Makes the hashes and signatures right, and changes nothing else.
Bytes signed_bundle(Contents contents) {
  Bundle bundle{.letter = contents.letter, .events = std::move(contents.events)};
  if (contents.charter) {
    bundle.charter = sign(*contents.charter, key_of(Seat()));
    bundle.ticket = {Seat(1), ticket_secret()};
    bundle.letter.game = {hash_of(*contents.charter)};
  }
  auto packet = contents.packets.begin();
  std::optional<Digest> previous;
  for (Event& event : bundle.events) {
    Request& request = event.request.document;
    Receipt& receipt = event.receipt.document;
    if (request.body.packet && packet != contents.packets.end()) {
      request.body.packet = hash_of(*packet);
      bundle.cargo.packets[event.serial()] = encode(*packet++);
      bundle.cargo.files[sha256(saved_game)] = saved_game;
    }
    request.game = receipt.game = bundle.letter.game;
    receipt.request = hash_of(request);
    receipt.previous = previous ? previous : receipt.previous;
    event = {sign(request, key_of(request.seat)), sign(receipt, server_key()), event.openings};
    previous = event.mark().receipt;
  }
  const SigningKey& sender = bundle.letter.from ? key_of(*bundle.letter.from) : server_key();
  return write_bundle(std::move(bundle), sender);
}

Items sample_items() {
  return {{.entry = "ULMv, P1, U199, H2010, H2011"},
          {.entry = "Note, all quiet", .joins = true},
          {.file = Attachment{"war.sav", std::ssize(saved_game), sha256(saved_game)}},
          {.hidden = Hidden{Audience::side, sha256("cover"), {"box"}}},
          {.entry = "Note, it was secret", .salt = sha256("salt")}};
}

/// Plays the moves of whoever is due, and returns the email that tells of them.
Contents play_turn(Bench& bench) {
  const State& state = bench.state();
  const Seat seat = bench.now().due().front();
  const bool open =
      state.status == Status::playing && !bench.now().is_sealed() && !bench.now().phase().bare;
  Contents contents{.letter = {.kind = open ? LetterKind::turn : LetterKind::dice,
                               .game = bench.terms().id(),
                               .game_name = "Fuzz",
                               .from = open ? std::optional(seat) : std::nullopt,
                               .key = server_key().public_key()}};
  Packet packet{{}, bench.terms().id(), seat, state.phase.id, state.log_head, {}, sample_items()};
  for (wire::Submission& move : bench.moves()) {
    Body& body = move.request.document.body;
    if (body.purpose && body.purpose->chain) {
      body.purpose->chain = packet.chain();
    }
    body.key = body.packet;
    bench.complete(move);
    if (passes([&] { contents.events.push_back(bench.submit(move)); }) && open && body.purpose) {
      packet.items.push_back(item_of(throw_of(contents.events.back(), {})));
    }
  }
  contents.packets.resize(open ? 1 : 0, packet);
  return contents;
}

Strings bundle_seeds() {
  Bench bench(charter_for(small_ruleset(), false));
  Contents invitation = play_turn(bench);
  invitation.letter.kind = LetterKind::invitation;
  invitation.letter.from = Seat();
  invitation.charter = bench.terms().charter();
  Bytes part = Bytes(part_magic) + "1 1\n";
  for (const Event& event : invitation.events) {
    part += encode(event) + "\n";
  }
  Strings seeds = {encode(invitation)};
  while (bench.state().status != Status::finished) {
    const Contents contents = play_turn(bench);
    if (!contents.events.empty() && contents.events.back().openings.empty()) {
      seeds.push_back(encode(contents));
    } else if (!contents.events.empty()) {
      // The event that opens a sealed phase.
      seeds.push_back(
          encode(Contents{.letter = contents.letter,
                          .events = {contents.events.end() - 2, contents.events.end()}}));
    }
  }
  const Bytes compressed = signed_bundle(decode<Contents>(seeds.at(1)));
  seeds.insert(seeds.end(), {compressed, gunzip(compressed, 1'000'000), part});
  return seeds;
}

void process_packets(const ExaminedEmail& email) {
  const ThrowFinder find = [&](Serial serial) {
    const auto found = std::ranges::find(email.findings().throws, serial, &Throw::serial);
    if (found == email.findings().throws.end()) {
      refuse("no-event", "the email lacks that throw");
    }
    return *found;
  };
  for (const auto& [serial, packet] : email.packets()) {
    if (const Items& items = packet.items;
        passes([&] { check_entries(wif_words(), Seat(), items, "Axis", find); })) {
      Processor processor(wif_words(), wif_board());
      must("checked entries can be processed",
           [&] { return processor.packet({Seat(), "L1", "Axis"}, items, find); });
    }
  }
}

void run_journal_part(ByteView part) {
  static const GameId game = Bench(charter_for(small_ruleset(), false)).terms().id();
  Bundle bundle{.letter = {.kind = LetterKind::briefing, .game = game}};
  bundle.cargo.files[sha256(part)] = part;
  expect(journal_part::seat_in(bundle, key_of(Seat()).public_key()).value_or(Seat()) == Seat(),
         "a part of a journal gives a key no seat but its own");
}

void run_bundle(ByteView input) {
  if (input.starts_with(part_magic)) {
    run_journal_part(input);
    return;
  }
  Bytes compressed(input);
  if (input.starts_with('{')) {
    compressed = signed_bundle(from_json<Contents>(Json::parse(input)));
  } else if (input.starts_with(container_magic)) {
    compressed = gzip(input);
    const Parts parts = unpack(compressed);
    expect(pack(parts) == compressed || pack(parts, packed_format) == compressed,
           "a container has one spelling in each format");
  }
  ReadBundle read = read_bundle(compressed);
  expect(read.intact || !input.starts_with('{'), "a bundle that was signed is intact");
  const ExaminedEmail email(std::move(read), {}, server_key().public_key());
  const Bundle& bundle = email.bundle();
  const std::string text = join(quoted_lines(bundle), "\n") + "\n" + sign_off(bundle);
  expect(passes([&] { return check_texts(bundle, {text}); }), "the true lines are no false dice");
  expect(judge_text(given_text(bundle), {}, {text + "\nRoll #2147483647: Eve, 1d6 gave 6."})
                 .unsigned_count > 0,
         "a line of dice that nobody signed is noticed");
  process_packets(email);
}

}  // namespace

Target bundles_target() { return {"bundles", bundle_seeds, run_bundle}; }

}  // namespace mwif::fuzz
