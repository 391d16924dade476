#pragma once

// One step of a game, played again and again from the same start with a fault in it. Dice follow
// from secrets that the start holds, so each recovery must end just as the undisturbed step does.

#include <map>
#include <random>

#include "tests/support/mail_rig.h"
#include "tests/support/stage.h"

namespace mwif::test {

/// A call that is to fail. tests/shim/shim.cpp defines `how` and `call`.
struct FaultPoint {
  bool in_daemon = false;  ///< Otherwise it is in the step's own command.
  std::string how;
  std::string call;
  int number = 0;
  std::string target{};  ///< The file or route.

  [[nodiscard]] std::string kind(const StageStep& step) const;
  [[nodiscard]] std::string text(const StageStep& step) const;
};

struct Verdict {
  bool struck = false;    ///< The daemon's threads can leave out a call that they made before.
  bool repeated = false;  ///< The command had not finished, and was run again.
  Strings complaints;
};

class Trials {
 public:
  /// Plays the step undisturbed, from the stage as it is. The stage must outlive this, and so must
  /// the mail server that its programs send through, if they do.
  Trials(Stage& stage, StageStep step, const MailRig* mail = nullptr);

  /// Before and after each call, and at up to so many `writes` of each run of writes to a file.
  [[nodiscard]] std::vector<FaultPoint> points(std::mt19937& random, int writes = 1) const;

  /// What the undisturbed step left unsynced, which a power cut would lose and a kill does not.
  [[nodiscard]] Strings unsynced() const;

  /// Strikes, runs the command again unless it has given its result, and looks at the outcome.
  /// `meddle` runs just before that look.
  Verdict inflict(const FaultPoint& point, const std::function<void()>& meddle = {});

  /// Leaves the stage as the step did: in the last trial that was repeated and sound, if any.
  void move_on();

 private:
  /// What a player or an operator could find, by name.
  using Findings = std::map<std::string, std::string>;

  [[nodiscard]] bool needs_daemon() const;
  [[nodiscard]] Strings shim(bool in_daemon, const FaultPoint* point) const;
  [[nodiscard]] Path trace_path(bool in_daemon) const;
  void begin(const Strings& daemon_settings);
  Run play(const Strings& settings);
  Run strike(const FaultPoint& point, Verdict& verdict);
  void check_repeat(const Run& first, const Run& second, Verdict& verdict) const;
  Findings look(const Run& result);
  /// A daemon sends nothing by SMTP as it stops. This waits until it has sent all, or has failed
  /// to.
  void await_mail() const;
  /// Once the daemon has had time to send what it had put off.
  std::string mail_received();
  void look_at_game(Findings& found) const;

  Stage* stage_;
  StageStep step_;
  const MailRig* mail_;
  std::map<bool, std::string> traces_;  ///< Of the daemon, and of the command.
  Findings expected_;
};

/// The same rule as `Trials::unsynced`, for one trace.
[[nodiscard]] Strings unsynced_in(std::string_view trace);

}  // namespace mwif::test
