#pragma once

// Takes emails into a game's folder, in any order and any number of times.

#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/post/email_checks.h"

namespace mwif {

/// What a dispute's evidence is kept as.
inline constexpr const char* disputed_file = "disputed.mwif";

}  // namespace mwif

namespace mwif::inbox {

enum class Fate : std::uint8_t { applied, duplicate, early, sealed, checked };
constexpr std::array<std::string_view, 5> names(Fate /*tag*/) {
  return {"applied", "duplicate", "early", "sealed", "checked"};
}

struct Arrival {
  std::string source;  ///< The file that it came in, or its place in the mailbox.
  Digest payload;
  LetterKind kind{};
  std::string sender;
  Fate fate{};
  TextVerdict text{};
};

/// Refuses the letter of another game than the folder's.
void check_game(const Folder& folder, const Letter& letter);

/// The key to examine a bundle with.
struct ServerKey {
  PublicKey key;
  bool known = true;  ///< If not, it claims a move that only `take` can confirm.
};

[[nodiscard]] ServerKey server_key_for(const Folder& folder, const Bundle& bundle);

/// Runs `work`. While the key is only claimed, so is the sender's name, and then nobody is blamed.
void under_key(const ServerKey& server, const std::function<void()>& work);

/// Where a player's email that is held says that the game has moved to, or "".
[[nodiscard]] std::string rumoured_server(const Folder& folder);

/// Checks an examined email against the game and takes in what it brings, all or nothing. One
/// that is early or sealed changes at most the journal.
[[nodiscard]] Fate take(Folder& folder, const ExaminedEmail& email);

/// Examines and takes one email. It holds on to one that is early or sealed, and keeps a false
/// one as evidence.
[[nodiscard]] Arrival receive(Folder& folder, const mail::Delivery& delivery,
                              const std::string& source);

/// For an email that `receive` has called forged. Mail from after a move looks so until the news of
/// the move has come. If it is sound by another server's key, it is held for `retry_held` to judge.
[[nodiscard]] std::optional<Arrival> hold_if_ahead(Folder& folder, const mail::Delivery& delivery,
                                                   const std::string& source);

/// Takes the held emails whose time has come. One that proves false goes to `news.problems`.
std::vector<Arrival> retry_held(Folder& folder, News& news);

/// Whether an email is held that waits for earlier ones.
[[nodiscard]] bool holds_early_mail(const Folder& folder);

}  // namespace mwif::inbox
