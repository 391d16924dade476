// Requests, each against a small game at some point of its play.

#include "common/journal/throw_text.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

struct Attempt {
  int after = 0;  ///< So many events of the story.
  std::vector<wire::Submission> moves{};

  MWIF_FIELDS(after, moves)
};

/// One whole game.
struct Story {
  std::vector<Bench> before;
  std::vector<wire::Submission> moves;

  Story() {
    Bench bench(charter_for(small_ruleset(), true));
    while (bench.state().status != Status::finished) {
      const std::size_t told = moves.size();
      for (const wire::Submission& blank : bench.moves()) {
        Bench earlier = bench;
        wire::Submission move = blank;
        bench.complete(move);
        if (passes([&] { return bench.play(move); })) {
          before.push_back(std::move(earlier));
          moves.push_back(blank);
        }
      }
      expect(moves.size() > told && told < 500, "the small game comes to an end");
    }
  }
};

const Story& story() {
  static const Story only;
  return only;
}

wire::Submission change_of(std::size_t seat, Kind kind, Body body) {
  return {
      .request = {{.seat = Seat(seat), .kind = kind, .seen = Mark(), .body = std::move(body)}, {}}};
}

/// Each kind of change, from its dispute to its last answer.
std::vector<std::vector<wire::Submission>> changes() {
  const Substitute enzo{Seat(1),
                        "Enzo",
                        "e@example.org",
                        {key_of(Seat(7)).public_key(), age::Identity(sha256("Enzo")).recipient()}};
  std::vector<std::vector<wire::Submission>> all;
  for (const Proposal& proposal :
       std::vector<Proposal>{{.cure = Cure::resume, .reason = "why not"},
                             {.cure = Cure::amend, .packet = Digest()},
                             {.cure = Cure::rewind, .rewind = Rewind()},
                             {.cure = Cure::reseat, .rewind = Rewind(), .substitute = enzo},
                             {.cure = Cure::concede, .missing = {Seat(1)}}}) {
    all.push_back({change_of(2, Kind::dispute, {.dispute = Dispute{"no oil", Digest()}}),
                   change_of(0, Kind::propose, {.proposal = proposal}),
                   change_of(2, Kind::consent, {.about = -1}),
                   change_of(1, Kind::consent, {.about = -1})});
  }
  all.push_back({change_of(1, Kind::address, {.email = "b@example.net"}),
                 change_of(0, Kind::propose, {.proposal = Proposal{.cure = Cure::end}}),
                 change_of(1, Kind::decline, {.about = -1})});
  Ballot ballot{
      {},
      {{},
       Seat(0),
       {},
       {},
       {.cure = Cure::move,
        .server = ServerPin{"Dice", "https://dice.example.net", server_key().public_key()}}},
      {}};
  for (std::size_t seat = 0; seat < 3; ++seat) {
    ballot.votes.push_back({{{}, {}, Seat(seat), {}, false, false, {}}, {}});
  }
  all.push_back({change_of(0, Kind::move, {.ballot = ballot})});
  return all;
}

Strings request_seeds() {
  const std::span moves(story().moves);
  Strings seeds;
  for (std::size_t after = 0; after < moves.size(); ++after) {
    const auto next =
        moves.subspan(after, std::min<std::size_t>(1 + (after % 3), moves.size() - after));
    seeds.push_back(encode(Attempt{static_cast<int>(after), {next.begin(), next.end()}}));
  }
  for (const std::vector<wire::Submission>& change : changes()) {
    for (std::size_t after = moves.size() / 3; after < moves.size(); after += moves.size() / 3) {
      seeds.push_back(encode(Attempt{static_cast<int>(after), change}));
    }
  }
  return seeds;
}

void run_requests(ByteView input) {
  auto attempt = from_json<Attempt>(Json::parse(input));
  Bench bench = story().before[static_cast<std::size_t>(attempt.after) % story().before.size()];
  for (wire::Submission& move : attempt.moves) {
    bench.complete(move);
    const Event event = bench.submit(decode<wire::Submission>(encode(move)));
    if (is_throw(event.kind())) {
      must("a throw's own line passes the check of an email's text", [&] {
        const std::string line = line_of(throw_of(event, {}));
        check_lines_held(line, {line});
        check_no_other_lines(line, {line}, 0);
      });
    }
  }
  // What was sealed is checked only at the phase's end.
  for (std::size_t seat = 0;
       seat < bench.state().roster.size() && bench.now().is_sealed() &&
       bench.state().status == Status::playing && !bench.state().is_paused() &&
       std::ranges::none_of(bench.state().roster, &Member::arriving);
       ++seat) {
    wire::Submission done = bench.moves().back();
    bench.complete(done);
    must("a simultaneous phase can be finished", [&] { return bench.submit(done); });
  }
}

}  // namespace

Target requests_target() { return {"requests", request_seeds, run_requests}; }

}  // namespace mwif::fuzz
