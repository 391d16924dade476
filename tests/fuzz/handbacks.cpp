// Handbacks, each to a real store that holds the start of a small game.

#include "emwif_daemon/admin/check.h"
#include "emwif_daemon/service/handback.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

constexpr std::size_t journal_events = 30;

struct Healing {
  int held = 0;  ///< So many events of the journal.
  wire::Handback handback{};

  MWIF_FIELDS(held, handback)
};

struct Journal {
  Bench bench{charter_for(small_ruleset(), true)};
  std::vector<Event> events;
  std::vector<wire::Deposit> deposits;  ///< One for each event.

  Journal() {
    while (events.size() < journal_events) {
      const std::size_t before = events.size();
      for (wire::Submission& move : bench.moves()) {
        bench.complete(move);
        if (passes([&] { events.push_back(bench.submit(move)); })) {
          deposits.push_back({events.back().serial(), move.lodged,
                              move.opening ? std::vector{*move.opening} : std::vector<Opening>()});
        }
      }
      expect(events.size() > before, "the small game goes on");
    }
  }
};

const Journal& small_journal() {
  static const Journal only;
  return only;
}

server::Store& scratch_store() {
  static const ScratchFolder folder(std::filesystem::temp_directory_path());
  static server::Store store({.file = folder.path() / "emwif.db"});
  return store;
}

Strings handback_seeds() {
  constexpr std::ptrdiff_t at_once = 3;
  const auto& [bench, events, deposits] = small_journal();
  Strings seeds;
  for (int held = 0; held + at_once <= static_cast<int>(journal_events); held += 2) {
    const GameId& game = bench.terms().id();
    const wire::Query query{.format = {}, .game = game, .seat = Seat(0), .from = held + 1};
    seeds.push_back(encode(Healing{
        held,
        {.game = game,
         .events = {events.begin() + std::max(held - 1, 0), events.begin() + held + at_once},
         .deposits = {deposits.begin() + held, deposits.begin() + held + at_once},
         .settled = sign(query, key_of(query.seat))}}));
  }
  return seeds;
}

/// Whoever hands a game back may have been its player and its last server, and can sign anything.
void sign_anew(wire::Handback& handback) {
  for (Event& event : handback.events) {
    event.request = sign(event.request.document, key_of(event.request.document.seat));
    event.receipt.document.request = hash_of(event.request.document);
    event.receipt = sign(event.receipt.document, server_key());
  }
  if (auto& settled = handback.settled) {
    settled = sign(settled->document, key_of(settled->document.seat));
  }
}

void run_handbacks(ByteView input) {
  auto healing = from_json<Healing>(Json::parse(input));
  sign_anew(healing.handback);
  const auto handback = decode<wire::Handback>(encode(healing.handback));
  const Journal& journal = small_journal();
  const Terms& terms = journal.bench.terms();
  // With a key of its own, it is a server to which the game is moving.
  const server::Secrets secrets{SigningKey(sha256("another server")), sha256("other dice")};
  server::Store& store = scratch_store();
  store.erase(terms.id());
  const auto held = static_cast<Serial>(static_cast<std::size_t>(healing.held) % journal_events);
  if (held > 0) {
    must("a true journal is taken", [&] {
      return take_back(store, secrets, terms,
                       {.events = {journal.events.begin(), journal.events.begin() + held}}, {});
    });
  }
  const auto hand = [&] { return take_back(store, secrets, terms, handback, {}); };
  const auto row = [&] { return store.game(terms.id()).value_or(server::GameRow()); };
  const bool taken = passes(hand);
  const server::GameRow after = row();
  expect(after.events >= held &&
             (held == 0 || store.record(terms.id(), held).event.mark() ==
                               journal.events.at(static_cast<std::size_t>(held - 1)).mark()),
         "what the store held stays");
  const Strings faults =
      must("the store can be read", [&] { return check_store(store, secrets).faults; });
  expect(faults.empty(), "the store passes its check: " + join(faults));
  expect(passes(hand) == taken && row().events == after.events && row().bytes == after.bytes,
         "the same again changes nothing");
  if (!taken) {
    refuse("malformed", "the handback is refused");
  }
}

}  // namespace

Target handbacks_target() { return {"handbacks", handback_seeds, run_handbacks}; }

}  // namespace mwif::fuzz
