#pragma once

#include <functional>
#include <memory>

#include "emwif_daemon/service/stamping.h"
#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

/// Is shown each event that is about to be stored, and can stop it by throwing.
using Guard = std::function<void(const Terms& terms, const State& before)>;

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

  /// Refuses unless the game is over.
  [[nodiscard]] wire::Release release(const Signed<wire::Query>& query);

  /// Refuses a game that the server lacks.
  [[nodiscard]] std::shared_ptr<const Terms> terms_of(const GameId& game);

 private:
  /// What `Commit` points to.
  struct Made {
    wire::Record record;
    State state;
    Stamped stamped;
    std::optional<Notice> notice;
    std::vector<ShownRoll> rolls;
  };

  [[nodiscard]] State state_of(const GameId& game) const;
  [[nodiscard]] std::shared_ptr<const Terms> terms_for(const wire::Submission& submission);
  [[nodiscard]] std::optional<Serial> earlier_answer(const Situation& now, const Request& request,
                                                     const Openings& openings) const;
  [[nodiscard]] Made answer(const Situation& now, const wire::Submission& submission,
                            const Openings& openings) const;
  [[nodiscard]] wire::Reply refusal(const State& state, const Request& request,
                                    const Error& error) const;

  Store* store_;
  Secrets secrets_;
  std::function<void()> on_notice_;
  std::mutex cache_mutex_;
  std::map<GameId, std::shared_ptr<const Terms>> cache_;
};

}  // namespace mwif::server
