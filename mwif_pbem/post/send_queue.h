#pragma once

// The emails in DIR/outbox/, and who has yet to get each. An email is in the tray while both its
// record and its file are there, so a player may also send it by hand and delete it.

#include "common/mail/mime.h"
#include "mwif_pbem/folder/news.h"

namespace mwif::tray {

struct Waiting {
  Format format{};
  std::string name{};  ///< Of both files.
  std::string subject{};
  Seats to{};
  Serial done = 0;                   ///< Of its last packet, if it has any.
  Serial written = 0;                ///< The journal's end at the time.
  std::string problem{};             ///< Why the last try failed.
  bool refused = false;              ///< The server's no was final, so only `send` tries again.
  std::optional<LetterKind> kind{};  ///< As the dice server is told it. Release 0.1.0 stored none.
  Serial event = 0;                  ///< This player's own that it belongs to.
  bool both_ways = false;            ///< It goes by SMTP even where the dice server has taken it.

  MWIF_FIELDS(format, name, subject, to, done, written, problem, refused, kind, event, both_ways)
};

/// Writes both files, addressed to `email.to`.
void put(Folder& folder, Waiting email, mail::Message message, ByteView payload, News& news);
void update(Folder& folder, const Waiting& email);

/// Oldest first.
[[nodiscard]] std::vector<Waiting> waiting(const Folder& folder);
[[nodiscard]] WrittenEmail describe(const Folder& folder, const Waiting& email);

/// Keeps `news.emails` true to where an email is now, and to who lacks it.
void follow(const WrittenEmail& email, News& news);
/// Moves it to DIR/sent/, and returns it as it is there.
WrittenEmail file_as_sent(Folder& folder, const Waiting& email);
/// Does the same with the files of emails that nobody waits for.
void file_delivered(const Folder& folder);
/// Deletes it, sent or not.
void destroy(Folder& folder, const std::string& name);

/// Whether the journal proves that `seat` holds the packet of `done`: nobody acts before they hold
/// every earlier packet. Only an act after the event `since` counts.
[[nodiscard]] bool has_got(const Folder& folder, Seat seat, Serial done, Serial since = 0);

/// Forgets the recipients who have got their email in some other way, and the emails that are gone.
void prune(Folder& folder, News& news);

/// The attachment of the email `name` in a subfolder of the game's.
[[nodiscard]] Path attachment_path(const Folder& folder, std::string_view subfolder,
                                   const std::string& name);

[[nodiscard]] Path sent_attachment(const Folder& folder, const std::string& name);

}  // namespace mwif::tray
