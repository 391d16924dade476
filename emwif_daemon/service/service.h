#pragma once

#include <functional>
#include <memory>

#include "emwif_daemon/service/game_cache.h"
#include "emwif_daemon/service/guard.h"
#include "emwif_daemon/service/stamping.h"
#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

/// The server's part in every game. Safe to use from several threads.
class Service {
 public:
  /// `on_notice` is called once an email is owed. The store must outlive the service.
  Service(Store& store, Secrets secrets, std::function<void()> on_notice);

  [[nodiscard]] const PublicKey& key() const { return secrets_.signing.public_key(); }

  /// Answers with the event, stored durably first, or with a signed refusal. Throws where the
  /// submission is not a player's at all.
  [[nodiscard]] wire::Reply submit(const wire::Submission& submission, const Guard& guard);

  [[nodiscard]] wire::Page read(const Signed<wire::Query>& query);

  /// For a player who has lost their folder.
  [[nodiscard]] Signed<Charter> charter(const Signed<wire::Query>& query);

  /// See `take_back`.
  [[nodiscard]] wire::Page heal(const wire::Handback& handback, const Guard& guard);

  /// Refuses unless the game is over.
  [[nodiscard]] wire::Release release(const Signed<wire::Query>& query);

  /// Refuses a game that the server lacks.
  [[nodiscard]] std::shared_ptr<const Terms> terms_of(const GameId& game);
  [[nodiscard]] State state_of(const GameId& game) const;

 private:
  /// What `Commit` points to.
  struct Made {
    Kept kept;
    State state;
    std::optional<KeptVault> vault;
    std::optional<Notice> notice;
    std::vector<ShownRoll> rolls;
  };

  [[nodiscard]] Stance stance_for(const Terms& terms, const wire::Submission& submission) const;
  /// The request's event, if the game still stands so and all is well with it. It reads little or
  /// nothing.
  [[nodiscard]] std::optional<Made> presume(const Situation& now, const Footing& footing,
                                            const wire::Submission& submission,
                                            const Guard& guard) const;
  /// Nothing where the footing is no longer so.
  [[nodiscard]] std::optional<wire::Reply> commit(const Situation& now, const Footing& footing,
                                                  Made made);
  [[nodiscard]] Openings openings_with(const State& state,
                                       const wire::Submission& submission) const;
  [[nodiscard]] std::shared_ptr<const Terms> terms_for(const wire::Submission& submission);
  /// Stops a request for which this server is not the right one, or not yet.
  void check_ready(const Situation& now, const Request& request, const Footing& footing) const;
  [[noreturn]] void wait_for_openings(const Situation& now) const;

  [[nodiscard]] Made answer(const Situation& now, const wire::Submission& submission,
                            const Openings& openings) const;
  /// Throws where the trouble is the server's own, and so is not to be signed.
  [[nodiscard]] wire::Reply refusal(const Situation& now, const Request& request,
                                    const Error& error) const;

  Store* store_;
  Secrets secrets_;
  std::function<void()> on_notice_;
  GameCache cache_;
  std::mutex parsing_;
};

}  // namespace mwif::server
