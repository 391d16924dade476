#pragma once

// Start here. `Client` is all that a player can do, and each front end is built on it alone.
//
//   mwif::Client client({.folder = "war"});
//   const int total = client.roll({.step = "land-combat", .subject = "Lodz"}).value().total;
//
// docs/programs.md explains it, and docs/api.md says what each member of a request or result means.

#include <memory>
#include <stop_token>

#include "mwif_pbem/api/changes.h"
#include "mwif_pbem/api/checks.h"
#include "mwif_pbem/api/games.h"
#include "mwif_pbem/api/identity.h"
#include "mwif_pbem/api/log.h"
#include "mwif_pbem/api/mail.h"
#include "mwif_pbem/api/orders.h"
#include "mwif_pbem/api/plan.h"
#include "mwif_pbem/api/reply.h"
#include "mwif_pbem/api/secrets.h"
#include "mwif_pbem/api/turn.h"

namespace mwif {
namespace api {

struct Settings {
  Path home{};             ///< Holds the identity and player.ini. By default, the user's folders.
  Path folder = ".";       ///< The game's.
  std::string encoding{};  ///< Of text files that are not UTF-8.
  Progress progress = unwatched;
  /// Ends the call in hand, and each later one, with the problem "cancelled". What it had done
  /// stands, and the same call goes on from there.
  std::stop_token cancel{};
  /// For a front end that can fail to pass a result on. See `Client::acknowledge`.
  bool acknowledges = false;
  /// The `Overview::point` that the player saw. If the game is no longer there, a call is refused
  /// as "stale". So a second click, or a second window, does nothing twice.
  std::string seen{};
};

class Runner;

}  // namespace api

/// No call throws, prints or asks: all comes back in its `Reply`. A call holds the game's lock only
/// while it runs, so other clients and programs can use the folder in between. One thread at a time
/// may use a client.
class Client {
 public:
  template <class Result>
  using Reply = api::Reply<Result>;

  explicit Client(api::Settings settings = {});
  Client(const Client&) = delete;
  Client(Client&& other) noexcept;
  Client& operator=(const Client&) = delete;
  Client& operator=(Client&& other) noexcept;
  ~Client();

  /// A second `undo` takes back more, and a second `done` finishes the next phase. So until the
  /// result of such a call has reached the player, the same call gives a `repeat` and does nothing.
  /// With `Settings::acknowledges` the caller says here that it has, and the call's lock lasts
  /// until then. Without that setting, returning the result is enough.
  void acknowledge();

  // These need no game.
  Reply<api::Installed> init(const api::InitRequest& request);
  Reply<api::Installed> restore(const api::RestoreRequest& request);
  Reply<api::Keys> keys();
  Reply<api::Backup> back_up(const api::BackupRequest& request);
  Reply<api::PlayerSettings> profile();
  Reply<api::PlayerSettings> set_profile(const api::ProfileRequest& request);
  /// Keeps the mail password in the system's store, or where there is none in player.ini.
  Reply<api::PlayerSettings> set_password(const api::PasswordRequest& request);
  /// Asks the domain of the player's address for its mail servers, as Thunderbird does.
  Reply<api::FoundServers> find_servers();
  /// Signs in to Outlook.com with a code. Call `finish_sign_in` until the player has typed it.
  Reply<api::SignInCode> begin_sign_in(const api::SignInRequest& request);
  Reply<api::SignInProgress> finish_sign_in(const api::FinishSignInRequest& request);
  Reply<api::Checkup> doctor();
  Reply<api::Seated> new_game(const api::NewGameRequest& request);
  Reply<api::Seated> join(const api::JoinRequest& request);
  /// What `join` would agree to. It takes no seat.
  Reply<api::Offer> terms(const api::JoinRequest& request);
  Reply<api::Rebuilt> rebuild(const api::RebuildRequest& request);
  Reply<api::GameList> games(const api::GamesRequest& request);
  Reply<api::RulesCheck> check_rules(const api::RulesRequest& request);
  Reply<api::RulesOutline> show_rules(const api::RulesRequest& request);
  Reply<api::VassalFile> view(const api::ViewRequest& request);
  Reply<api::Verification> verify(const api::VerifyRequest& request);
  Reply<Audit> audit(const api::AuditRequest& request);

  // A turn.
  Reply<api::Overview> status();
  Reply<api::StepList> steps();
  Reply<api::Baton> take();
  Reply<api::Drafted> add(const api::AddRequest& request);
  Reply<api::Drafted> attach(const api::AttachRequest& request);
  Reply<api::Drafted> undo();
  Reply<api::Thrown> roll(const api::ThrowRequest& request);
  Reply<api::Thrown> draw(const api::ThrowRequest& request);
  Reply<api::Thrown> ask(const api::ThrowRequest& request);
  Reply<api::Questions> questions();
  Reply<api::Thrown> answer(const api::AnswerRequest& request);
  Reply<CombatStep> combat(const api::CombatRequest& request);
  Reply<api::PlayResult> play(const api::PlayRequest& request);
  Reply<api::Finished> done(const api::DoneRequest& request);
  Reply<api::Enacted> reopen();
  Reply<api::Drafted> add_units(const api::UnitsRequest& request);
  Reply<api::Drafted> void_roll(const api::VoidRequest& request);
  Reply<api::Enacted> sit_out(const api::SitOutRequest& request);

  // Mail.
  Reply<api::FetchResult> fetch(const api::FetchRequest& request);
  /// Fetches until it is the player's move. Each fetch's news goes to `on_fetch` alone, and the
  /// folder is free between two.
  Reply<api::FetchResult> watch(
      const api::WatchRequest& request,
      const std::function<void(const Reply<api::FetchResult>&)>& on_fetch);
  Reply<api::Received> receive(const api::ReceiveRequest& request);
  Reply<api::Sent> send();
  Reply<api::Sent> mark_sent();
  Reply<api::Nothing> resend(const api::ResendRequest& request);
  Reply<api::PastEmails> past_emails();
  /// Its result is the one new message.
  Reply<api::MessageList> say(const api::SayRequest& request);
  Reply<api::MessageList> messages();

  // Looking back.
  Reply<api::Log> log(const api::LogRequest& request);
  /// The same for a log too long to hold: its lines go to `each`, and not into the result.
  Reply<api::Log> stream_log(const api::LogRequest& request,
                             const std::function<void(api::Line)>& each);
  Reply<api::Listed> set_aside();
  Reply<api::Listed> rewound();
  Reply<api::BoardState> board(const api::BoardRequest& request);
  Reply<api::Replayed> replay(const api::ReplayRequest& request);
  Reply<api::SaveList> saves();
  Reply<api::SaveChange> save(const api::SaveRequest& request);
  Reply<api::SaveChange> catch_up(const api::SaveRequest& request);
  Reply<api::SaveChange> forget_save(const api::SaveRequest& request);
  Reply<api::Exported> export_game(const api::ExportRequest& request);
  Reply<api::Compacted> compact();
  Reply<api::BroughtBack> bring_back(const api::BringBackRequest& request);
  Reply<api::CodeList> codes(const api::CodesRequest& request);

  // Plans.
  Reply<api::PlanMoves> plan();
  Reply<api::PlanMoves> plan_add(const api::Entries& request);
  Reply<api::PlanMoves> plan_undo(const api::PlanUndoRequest& request);
  Reply<api::PlanCleared> plan_clear();
  Reply<api::BoardState> plan_board(const api::UnitFilter& request);
  Reply<api::PlanReview> next_planned();
  Reply<api::PlanReview> make_planned();
  Reply<api::PlanReview> drop_planned();

  // Standing orders and secrets.
  Reply<api::OrderBook> orders(const api::OrdersRequest& request);
  Reply<api::Lodged> set_orders(const api::SetOrdersRequest& request);
  Reply<api::Lodged> clear_orders();
  Reply<api::Rehearsed> try_orders(const api::TryOrdersRequest& request);
  Reply<api::PoolList> pools();
  Reply<api::PoolList> change_pool(const api::PoolRequest& request);
  Reply<api::SecretList> secrets();
  Reply<api::SecretList> disclose(const api::DiscloseRequest& request);

  // Changes to the game.
  Reply<api::Changed> dispute(const api::DisputeRequest& request);
  Reply<api::Changed> withdraw_dispute();
  Reply<api::Changed> propose(const api::ProposeRequest& request);
  Reply<api::Changed> withdraw_proposal();
  Reply<api::Changed> phases();
  Reply<api::Changed> consent(const api::ConsentRequest& request);
  Reply<api::Enacted> address(const api::AddressRequest& request);
  Reply<api::Enacted> start();
  Reply<api::Enacted> leave();

 private:
  std::unique_ptr<api::Runner> runner_;
};

}  // namespace mwif
