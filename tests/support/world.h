#pragma once

// Games played with the real programs.

#include <memory>
#include <set>

#include "common/base/codec.h"
#include "tests/support/check.h"

namespace mwif::test {

/// Lines for a daemon's INI file.
struct Hosting {
  std::string server{};    ///< Under [server].
  std::string sections{};  ///< Whole ones.
  int speed = 1;           ///< Of its clock.
};

/// `emwif serve` on a free loopback port, with the store that `store_setting` gives.
class Daemon {
 public:
  explicit Daemon(const Hosting& hosting = {});
  /// `flags` take the place of its own INI file, and `url` that of a free port.
  explicit Daemon(Strings flags, std::string url = {});

  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] Path data() const { return folder_ / "data"; }
  [[nodiscard]] const TempFolder& machine() const { return folder_; }
  [[nodiscard]] std::string key() const;
  /// The most that it has held since it last started, in bytes.
  [[nodiscard]] std::size_t peak_memory() const;
  /// What it has logged since it last started.
  [[nodiscard]] std::string log() const { return child_->messages_so_far(); }

  /// Runs another of emwif's commands, with the daemon's settings.
  [[nodiscard]] Run tries(const Strings& arguments) const;
  /// The same, and it must succeed. Returns its output.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  std::string does(const Strings& arguments) const;

  /// With SIGTERM it must exit cleanly.
  void stop(int signal);
  /// It neither answers nor hangs up until `thaw`.
  void freeze() const;
  void thaw() const;
  /// On the same port as before.
  void start();
  void restart(const Hosting& hosting);
  /// Restarts it with its clock, and that of its other commands, so many days ahead.
  void restart_after(int days);
  /// Takes its key and its games away.
  void wipe();

  /// Stops it, loses all that it has, restores the backup in `file`, and starts it again.
  void restore(const Path& file);

  /// Waits for the result email of event `serial` to seat number `player`.
  [[nodiscard]] Path dice_email(std::int64_t serial, int player) const;

 private:
  void configure(const Hosting& hosting);
  [[nodiscard]] Strings command(const Strings& arguments) const;

  TempFolder folder_;
  std::string store_;
  Strings flags_;
  int days_ahead_ = 0;
  int speed_ = 1;
  std::string url_;
  std::unique_ptr<Child> child_;
};

/// While it lives, each command of a player's calls the API in this process, and no program starts.
/// Starting one takes longer than most commands. It is for the long random games, and for the
/// helpers that only set a game up or play it on. It is always so with MWIF_TEST_POSTGRES, which
/// runs tests again only for the server's sake.
class InProcess {
 public:
  InProcess();
  InProcess(const InProcess&) = delete;
  InProcess(InProcess&&) = delete;
  InProcess& operator=(const InProcess&) = delete;
  InProcess& operator=(InProcess&&) = delete;
  ~InProcess();
};

/// Runs mwif-pbem's command line in this process.
[[nodiscard]] Run run_in_process(const Strings& arguments);

class Player {
 public:
  /// Runs `init`.
  explicit Player(std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Path home() const { return machine_ / "home"; }
  [[nodiscard]] Path folder() const { return machine_ / "war"; }
  [[nodiscard]] const TempFolder& machine() const { return machine_; }

  [[nodiscard]] Strings command(const Strings& arguments) const;
  /// Runs mwif-pbem in the game's folder.
  [[nodiscard]] Run tries(const Strings& arguments) const;
  /// The same, and it must succeed. Returns its output.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  std::string does(const Strings& arguments) const;
  /// The same with --json.
  [[nodiscard]] Json json(Strings arguments) const;
  /// Lodges standing orders.
  void orders(std::string_view yaml) const {
    does({"orders", "set", machine_.file("orders.yaml", yaml).string()});
  }
  /// What it shows on a terminal at which `answers` are typed.
  [[nodiscard]] std::string on_terminal(const Strings& arguments, std::string_view answers) const;

  [[nodiscard]] std::string status(std::string_view field) const;
  [[nodiscard]] std::string log() const { return does({"log", "--csv"}); }
  /// All that a command could have changed, as one string.
  [[nodiscard]] std::string snapshot() const;

  /// The emails in the outbox that were not there at the last call.
  [[nodiscard]] std::vector<Path> new_emails();

  /// Sets the clock of their later commands so many days ahead.
  void wait_days(int days) { days_ahead_ = days; }
  /// Has that clock run so many `times` as fast.
  void hurry(int times) { speed_ = times; }

  void back_up() const { copy_folder(folder(), machine_ / "backup"); }
  void restore() const { copy_folder(machine_ / "backup", folder()); }

 private:
  std::string name_;
  TempFolder machine_;
  std::set<Path> seen_;
  int days_ahead_ = 0;
  int speed_ = 1;
};

/// Each player's name and powers.
using Cast = std::vector<std::pair<std::string, std::string>>;

/// Anna holds Germany in all of them, and Boris the USSR. Chen is on the Axis side, and Dana
/// Allied.
[[nodiscard]] Cast cast_of(int players);

/// Anna, Boris, Chen, Dana and so on, for rules in which each is a side.
[[nodiscard]] Cast each_for_themselves(std::size_t players);
/// The setting for a rules file of the checkout.
[[nodiscard]] std::string with_rules(const std::string& file);
/// Settings for a game with no set-up phase, and the units and codes of ini_examples/.
[[nodiscard]] std::string with_example_units();

/// Those for a game with no set-up phase, whose emails the dice server carries.
inline constexpr const char* carried = "setup = none\ndelivery = server\n";

[[nodiscard]] std::string game_ini(const std::string& url, const Cast& cast,
                                   const std::string& settings);

class Game {
 public:
  /// The first player registers it. With `seated`, all the others join.
  Game(const std::string& url, const Cast& cast, const std::string& settings = "setup = none",
       bool seated = true);

  [[nodiscard]] Player& operator[](std::string_view name) const;
  [[nodiscard]] const std::vector<std::unique_ptr<Player>>& players() const { return players_; }
  [[nodiscard]] Path invitation(std::string_view name) const;

  /// A stranger takes an open seat, or with --watch watches, and from now on gets every email.
  Player& admit(const std::string& url, const std::string& name, const Strings& flags = {});
  /// From now on they get none.
  std::unique_ptr<Player> dismiss(std::string_view name);
  /// `newcomer` takes the place of the player with that name, who is returned.
  std::unique_ptr<Player> replace(std::string_view name, std::unique_ptr<Player> newcomer);

  /// `proposer` runs `propose` with these arguments, and all the others consent. Everyone gets
  /// every email.
  void agree(std::string_view proposer, const Strings& arguments) const;

  /// Every other player receives `sender`'s new emails, or fetches them. Returns those in the
  /// outbox.
  // NOLINTNEXTLINE(modernize-use-nodiscard): it is run for its effect
  std::vector<Path> deliver(Player& sender) const;

  /// Anna rolls the weather, and chooses `action` for the Axis.
  void begin_impulse(const std::string& action = "land") const;
  /// `name` finishes the phase and the impulse, which does not end the turn. Returns the email.
  [[nodiscard]] Path end_impulse(std::string_view name) const;
  /// The same where the dice server carries it.
  void hand_over(std::string_view name) const;
  /// Boris, whose impulse it is, chooses a land action.
  void begin_reply() const;
  /// The Axis passes, and the turn ends after one impulse.
  void end_first_turn() const;
  /// Goes on from there to E6, the production phase.
  void reach_production() const;

  /// Everyone takes the first thing that `next` offers, until the game is over.
  void play_to_end() const;

  void check_same_log() const;

 private:
  bool carried_;
  std::vector<std::unique_ptr<Player>> players_;
};

}  // namespace mwif::test
