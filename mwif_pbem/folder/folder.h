#pragma once

// A game's folder on a player's machine. docs/storage.md describes what is in it.

#include <functional>
#include <memory>

#include "common/journal/state.h"
#include "common/platform/sqlite.h"
#include "mwif_pbem/record_log/referee.h"
#include "mwif_pbem/record_log/units.h"
#include "mwif_pbem/settings/identity.h"

namespace mwif {

struct FinalMoves;

enum class Use : std::uint8_t {
  read,      ///< Looks only, and waits for no other command.
  rehearse,  ///< Whatever it changes is undone when the folder is closed.
  write,
};

// Release 0.1.0 let a const Folder write, and its programs still compile. This project's own code
// gets a warning, which its checks make an error.
#ifdef MWIF_OWN_BUILD
#define MWIF_CONST_WRITER [[deprecated("a const Folder only reads")]]
#else
#define MWIF_CONST_WRITER
#endif

/// A const Folder only reads. One thread at a time may use it.
class Folder {
 public:
  [[nodiscard]] static bool holds_game(const Path& path);

  /// Refuses a folder that already holds a game.
  static void create(const Path& path, const Identity& identity, const Terms& terms, Seat seat,
                     const std::map<std::string, std::string>& secrets);
  /// Takes back what `create` made. Windows removes no database that is open.
  static void remove(const Path& path);
  /// For one who closes the folder, and must go on keeping other commands out.
  [[nodiscard]] std::unique_ptr<FileLock> hand_over_lock() { return std::move(lock_); }

  Folder(Path path, Identity identity, Use use);

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] const Identity& identity() const { return identity_; }
  /// These two are for the files beside this one. `query` takes a statement that only reads.
  [[nodiscard]] const sql::Database& database() { return database_; }
  [[nodiscard]] sql::Rows query(std::string_view statement, sql::Values values = {}) const {
    return database_.query(statement, values);
  }
  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const ServerPin& server() const { return server_of(terms_, state_); }
  [[nodiscard]] const PublicKey& server_key() const { return server().key; }
  [[nodiscard]] const Catalog& catalog() const;
  [[nodiscard]] const Units& units() const;
  /// It refers to the folder.
  [[nodiscard]] Vocabulary words() const {
    return {&catalog(), now().table(), &units().names, referee()};
  }
  /// Null where the game has none.
  [[nodiscard]] const Referee* referee() const;
  [[nodiscard]] Seat seat() const { return seat_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Member& me() const { return state_.member_or_nobody(seat_); }
  [[nodiscard]] Role role() const { return state_.role_of(seat_); }
  /// Whether the identity holds the seat, and whether it has handed it on or is out of the game.
  [[nodiscard]] bool is_seated() const { return me().keys == identity_.keys(); }
  [[nodiscard]] bool is_retired() const { return retired_with() != 0; }
  /// The event with which that happened, or 0.
  [[nodiscard]] Serial retired_with() const;
  [[nodiscard]] const std::string& name_of(Seat seat) const { return state_.member(seat).name; }
  [[nodiscard]] Strings names_of(const Seats& seats) const;
  /// It follows the state as that changes.
  [[nodiscard]] Situation now() const { return {terms_, state_}; }

  void set_state(State state);
  /// Where `FinalMoves::of` keeps its last result.
  [[nodiscard]] std::shared_ptr<const FinalMoves>& final_moves() const { return final_moves_; }

  /// Runs `work` as one transaction.
  void atomically(const std::function<void()>& work);

  /// Small named values. An absent one is "" or 0, and setting "" removes it.
  [[nodiscard]] std::string text(std::string_view name) const;
  void set_text(std::string_view name, std::string_view value);
  [[nodiscard]] std::int64_t number(std::string_view name) const;
  void set_number(std::string_view name, std::int64_t value);
  /// The names that start with `prefix`, sorted.
  [[nodiscard]] Strings names_from(const std::string& prefix) const;
  /// The same as `text`, encrypted to the identity.
  [[nodiscard]] std::string secret(std::string_view name) const;
  void set_secret(std::string_view name, std::string_view value);

  /// Saves proof of a cheat under evidence/, whatever becomes of the transaction. Returns a
  /// sentence that says where, or "" in a rehearsal.
  [[nodiscard]] std::string keep_evidence(const std::string& name, ByteView content);
  [[nodiscard]] Path evidence_path(const Path& name, const Digest& content) const;

  MWIF_CONST_WRITER [[nodiscard]] const sql::Database& database() const { return database_; }
  MWIF_CONST_WRITER void set_text(std::string_view name, std::string_view value) const {
    self().set_text(name, value);
  }
  MWIF_CONST_WRITER void set_number(std::string_view name, std::int64_t value) const {
    self().set_number(name, value);
  }
  MWIF_CONST_WRITER void set_secret(std::string_view name, std::string_view value) const {
    self().set_secret(name, value);
  }
  MWIF_CONST_WRITER [[nodiscard]] std::string keep_evidence(const std::string& name,
                                                            ByteView content) const {
    return self().keep_evidence(name, content);
  }

 private:
  [[nodiscard]] Folder& self() const { return const_cast<Folder&>(*this); }

  Path path_;
  Identity identity_;
  Use use_;
  std::unique_ptr<FileLock> lock_;
  sql::Database database_;
  std::unique_ptr<sql::Transaction> whole_;  ///< A reader's snapshot, or a rehearsal.
  Terms terms_;
  Seat seat_;
  State state_;
  mutable std::optional<Catalog> catalog_;
  mutable std::optional<Units> units_;
  mutable std::unique_ptr<const Referee> referee_;
  mutable std::shared_ptr<const FinalMoves> final_moves_;
};

}  // namespace mwif
