#pragma once

// What every call does around its own work: it opens the folder, guards against a repeat, sends the
// emails that it has written, and turns whatever happened into an `Outcome`.

#include "mwif_pbem/api/calls/repeat_guard.h"
#include "mwif_pbem/api/client.h"

namespace mwif::api {

enum class Effect : std::uint8_t {
  none,
  mails,     ///< It sends its own mail.
  talks,     ///< It writes mail, and leaves the game as it stands.
  throws,    ///< Like the next. But in the middle of a phase, no new standing is worked out.
  moves_on,  ///< It can write mail or change whose move it is.
  fetches,   ///< It can change whose move it is, and sends its own mail.
};

struct Manner {
  Use use = Use::write;
  Effect effect = Effect::none;
  Prose misuse{};  ///< What is wrong with the request itself, if anything.
  std::optional<Guarded> guarded{};
  bool can_only_read = false;  ///< It does without writing, where the folder allows none.
};

/// `complaint` where the request is `wrong`, and otherwise nothing.
[[nodiscard]] Prose misuse_if(bool wrong, Prose complaint);

/// One call, while it runs.
class Call {
 public:
  Call(const Settings& settings, Outcome& outcome);

  [[nodiscard]] const Settings& settings() const { return *settings_; }
  [[nodiscard]] const Home& home() const { return home_; }
  [[nodiscard]] News& news() { return news_; }
  /// These two need an open game.
  [[nodiscard]] Session& session() { return session_.value(); }
  [[nodiscard]] Folder& folder() { return session().folder(); }

  void open(const Path& path, Use use);
  void close() { session_.reset(); }

  /// Opens the game, runs `work`, and does all that follows from it.
  void in_game(const Manner& manner, const std::function<void()>& work);

  /// Ends the call with a `Confirmation`, unless `answer` gives one or there is nothing to ask.
  /// `situation` holds whatever else the player's answer depends on.
  static void confirm(const std::string& answer, Notices doubts, const std::string& situation);

  /// For a call whose own job is to send.
  void fail_if_unsent();

  /// Moves the news so far into `outcome`.
  void report_to(Outcome& outcome);
  /// For a call that has made a folder: sends its emails, and says no more of its history.
  void welcome();
  void add_standing();

  [[nodiscard]] bool awaits_acknowledgement() const { return guard_.has_value(); }
  void acknowledge();

 private:
  const Settings* settings_;
  Outcome* outcome_;
  Home home_;
  News news_;
  std::optional<Session> session_;
  std::optional<std::string> guard_;  ///< The guarded call that has taken place.
};

class Runner {
 public:
  explicit Runner(Settings settings) : settings_(std::move(settings)) {}

  void run(Outcome& outcome, const Prose& misuse, const std::function<void(Call&)>& work);
  void acknowledge();

  /// For a call that opens no game, or opens it by itself.
  template <class Work>
  auto anywhere(const Prose& misuse, const Work& work) {
    Reply<std::invoke_result_t<Work, Call&>> reply;
    run(reply, misuse, [&](Call& call) { reply.result = work(call); });
    return reply;
  }

  template <class Work>
  auto in_game(const Manner& manner, const Work& work) {
    Reply<std::invoke_result_t<Work, Call&>> reply;
    run(reply, manner.misuse,
        [&](Call& call) { call.in_game(manner, [&] { reply.result = work(call); }); });
    return reply;
  }

 private:
  Settings settings_;
  std::unique_ptr<Call> unacknowledged_;
};

}  // namespace mwif::api
