#pragma once

// The JSON of every result. Its member names are released, and only ever added to.

#include "mwif_pbem/api/client.h"
#include "mwif_pbem/rpc/actions.h"
#include "mwif_pbem/rpc/fields.h"

namespace mwif::rpc {

/// An `Error`, as a struct that can be empty.
struct Problem {
  std::string code;
  int fault = 0;
  Prose message;
  Prose hint;
};

[[nodiscard]] std::vector<Problem> problems_of(const std::vector<Error>& errors);

struct AuditCounts {
  Coverage events;
  Coverage rolls;
  Coverage draws;
  Coverage answers;
  Coverage packets;
  Coverage attachments;
  Coverage secrets;
};

/// Says in `result` that the call had taken place before, if it had.
void add_repeat(const api::Outcome& outcome, Json& result);

/// What a command prints with --json: its `result`, with the rest of the outcome beside it.
[[nodiscard]] Json command_json(const api::Outcome& outcome, Json result);

// message_shapes.cpp
void shape(Writer& out, const TextPart& part);
void shape(Writer& out, const Prose& prose);
void shape(Writer& out, const Notice& notice);
void shape(Writer& out, const Problem& problem);
void shape(Writer& out, const WrittenEmail& email);
void shape(Writer& out, const ShownMessage& message);
void shape(Writer& out, const api::ChapterLine& line);
void shape(Writer& out, const api::Chapter& chapter);
void shape(Writer& out, const api::Report& news);
void shape(Writer& out, const api::Confirmation& confirmation);

// game_shapes.cpp
void shape(Writer& out, const api::Nothing& nothing);
void shape(Writer& out, const api::Keys& keys);
void shape(Writer& out, const api::Installed& installed);
void shape(Writer& out, const api::Backup& backup);
void shape(Writer& out, const Diagnosis& found);
void shape(Writer& out, const api::Checkup& checkup);
void shape(Writer& out, const OpenInvitation& invitation);
void shape(Writer& out, const api::MailServer& server);
void shape(Writer& out, const api::PlayerSettings& player);
void shape(Writer& out, const api::FoundServers& found);
void shape(Writer& out, const api::SignInCode& code);
void shape(Writer& out, const api::SignInProgress& progress);
void shape(Writer& out, const api::OfferedSeat& seat);
void shape(Writer& out, const api::Offer& offer);
void shape(Writer& out, const api::Seated& seated);
void shape(Writer& out, const api::Rebuilt& rebuilt);
void shape(Writer& out, const wire::ListedPlayer& player);
void shape(Writer& out, const wire::ListedSeat& seat);
void shape(Writer& out, const wire::Listing& game);
void shape(Writer& out, const api::GameList& list);
void shape(Writer& out, const RulesFinding& finding);
void shape(Writer& out, const api::RulesCheck& check);
void shape(Writer& out, const Scenario& scenario);
void shape(Writer& out, const Side& side);
void shape(Writer& out, const api::RulesOutline& outline);
void shape(Writer& out, const api::Player& player);
void shape(Writer& out, const api::OpenDispute& dispute);
void shape(Writer& out, const api::OpenProposal& open);
void shape(Writer& out, const api::Pause& pause);
void shape(Writer& out, const api::LiveQuestion& question);
void shape(Writer& out, const api::Questions& questions);
void shape(Writer& out, const CarriedEmail& email);
void shape(Writer& out, const Move& move);
void shape(Writer& out, const Number& number);
void shape(Writer& out, const api::Overview& game);
void shape(Writer& out, const api::PhaseStart& start);
void shape(Writer& out, const api::Changed& changed);
void shape(Writer& out, const api::Enacted& enacted);

// turn_shapes.cpp
void shape(Writer& out, const Fact& fact);
void shape(Writer& out, const api::AskForm& form);
void shape(Writer& out, const Choice& choice);
void shape(Writer& out, const api::PhaseStep& step);
void shape(Writer& out, const api::StepList& list);
void shape(Writer& out, const api::Baton& baton);
void shape(Writer& out, const api::Drafted& drafted);
void shape(Writer& out, const api::Thrown& thrown);
void shape(Writer& out, const Prompt& prompt);
void shape(Writer& out, const CombatLine& line);
void shape(Writer& out, const NextThrow& next);
void shape(Writer& out, const CombatStep& step);
void shape(Writer& out, const RefusedCommand& refused);
void shape(Writer& out, const api::PlayResult& played);
void shape(Writer& out, const api::Finished& finished);
void shape(Writer& out, const plan::Step& step);
void shape(Writer& out, const api::PlanMoves& plan);
void shape(Writer& out, const api::PlanCleared& cleared);
void shape(Writer& out, const api::PlanReview& review);
void shape(Writer& out, const api::Lodged& lodged);
void shape(Writer& out, const WrittenTest& test);
void shape(Writer& out, const WrittenRule& rule);
void shape(Writer& out, const api::OrderedQuestion& ordered);
void shape(Writer& out, const api::OrderBook& book);
void shape(Writer& out, const api::Rehearsed& rehearsed);
void shape(Writer& out, const api::Chit& chit);
void shape(Writer& out, const api::Pile& pile);
void shape(Writer& out, const api::ForcePool& pool);
void shape(Writer& out, const api::PoolState& pool);
void shape(Writer& out, const api::PoolList& list);
void shape(Writer& out, const api::KnownSecret& secret);
void shape(Writer& out, const api::SecretList& list);

// log_shapes.cpp
void shape(Writer& out, const Flag& flag);
void shape(Writer& out, const ChatStep& step);
void shape(Writer& out, const FileNote& note);
void shape(Writer& out, const api::VassalFile& file);
void shape(Writer& out, const api::LineThrow& thrown);
void shape(Writer& out, const api::Line& line);
void shape(Writer& out, const api::Log& log);
void shape(Writer& out, const api::Listed& list);
void shape(Writer& out, const api::Unit& unit);
void shape(Writer& out, const api::BoardState& board);
void shape(Writer& out, const api::ReplayStep& step);
void shape(Writer& out, const api::Replayed& replayed);
void shape(Writer& out, const api::NamedSave& named);
void shape(Writer& out, const api::SaveList& list);
void shape(Writer& out, const api::SaveChange& change);
void shape(Writer& out, const api::Exported& files);
void shape(Writer& out, const api::Compacted& compacted);
void shape(Writer& out, const api::BroughtBack& brought);
void shape(Writer& out, const Field& field);
void shape(Writer& out, const api::EntryCode& code);
void shape(Writer& out, const api::CodeList& list);

// mail_shapes.cpp
void shape(Writer& out, const inbox::Arrival& arrival);
void shape(Writer& out, const mailbox::Tally& tally);
void shape(Writer& out, const api::FetchResult& fetched);
void shape(Writer& out, const api::Received& received);
void shape(Writer& out, const api::Sent& sent);
void shape(Writer& out, const PastEmail& email);
void shape(Writer& out, const api::PastEmails& past);
void shape(Writer& out, const api::MessageList& list);
void shape(Writer& out, const Throw& thrown);
void shape(Writer& out, const api::VerifiedEmail& email);
void shape(Writer& out, const api::Verification& verification);
void shape(Writer& out, const Coverage& coverage);
void shape(Writer& out, const AuditCounts& counts);
void shape(Writer& out, const DiceTally& tally);
void shape(Writer& out, const AuditedChange& change);
void shape(Writer& out, const Audit& found);

}  // namespace mwif::rpc
