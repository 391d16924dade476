#pragma once

// Release 0.1.0 declared these with a const Folder, though they write to it.

#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/move_ballot.h"
#include "mwif_pbem/folder/order_checks.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/link/server_move.h"
#include "mwif_pbem/link/server_records.h"
#include "mwif_pbem/play/mail/outgoing_mail.h"
#include "mwif_pbem/play/review/named_saves.h"
#include "mwif_pbem/play/session/open_proposals.h"
#include "mwif_pbem/play/turn/plan.h"
#include "mwif_pbem/play/turn/referee_commands.h"
#include "mwif_pbem/post/in/mailbox_scan.h"
#include "mwif_pbem/post/out/briefing.h"
#include "mwif_pbem/post/out/change_mail.h"
#include "mwif_pbem/post/out/due_emails.h"
#include "mwif_pbem/post/out/email_writer.h"
#include "mwif_pbem/post/out/smtp_delivery.h"
#include "mwif_pbem/post/send_queue.h"
#include "mwif_pbem/post/turn_archive.h"

namespace mwif {

[[nodiscard]] inline Folder& as_writable(const Folder& folder) {
  return const_cast<Folder&>(folder);
}

inline void absorb_again(const Folder& folder, const wire::Record& record) {
  absorb_again(as_writable(folder), record);
}
inline void note_gaps_read(const Folder& folder, int debtors) {
  note_gaps_read(as_writable(folder), debtors);
}
inline void forget_commands(const Folder& folder) { forget_commands(as_writable(folder)); }
inline bool post_waiting(const Folder& folder, const Home& home, Retry retry, News& news) {
  return post_waiting(as_writable(folder), home, retry, news);
}
inline void save_proposed_files(const Folder& folder) { save_proposed_files(as_writable(folder)); }
inline mailbox::Tally collect_game_mail(const Folder& folder, const mail::Account& account,
                                        bool rescan, const mailbox::Reader& reader) {
  return collect_game_mail(as_writable(folder), account, rescan, reader);
}
inline void send_waiting(const Folder& folder, const mail::Account& smtp,
                         const std::string& address, Retry retry, News& news) {
  send_waiting(as_writable(folder), smtp, address, retry, news);
}
inline std::vector<WrittenEmail> mark_as_sent(const Folder& folder,
                                              const std::vector<WrittenEmail>& unseen) {
  return mark_as_sent(as_writable(folder), unseen);
}

namespace archive {
inline void keep(const Folder& folder, const Entry& entry, ByteView payload) {
  keep(as_writable(folder), entry, payload);
}
}  // namespace archive

namespace changes {
inline void follow(const Folder& folder, const Event& event, const Transition& transition) {
  follow(as_writable(folder), event, transition);
}
[[nodiscard]] inline Strings unseen(const Folder& folder) { return unseen(as_writable(folder)); }
inline void accept_server(const Folder& folder) { accept_server(as_writable(folder)); }
}  // namespace changes

namespace draft {
inline void set_loose(const Folder& folder, const Loose& loose) {
  set_loose(as_writable(folder), loose);
}
inline void reconcile(const Folder& folder, const Event& own, News& news) {
  reconcile(as_writable(folder), own, news);
}
inline void store_own_packet(const Folder& folder, const Event& own) {
  store_own_packet(as_writable(folder), own);
}
inline bool put_loose_aside(const Folder& folder) { return put_loose_aside(as_writable(folder)); }
}  // namespace draft

namespace history {
[[nodiscard]] inline std::vector<Section> turn_pages(const Folder& folder) {
  return turn_pages(as_writable(folder));
}
inline void turn_back(const Folder& folder) { turn_back(as_writable(folder)); }
inline void forget_cut(const Folder& folder) { forget_cut(as_writable(folder)); }
}  // namespace history

namespace journal {
inline void check_not_left_out(const Folder& folder, const CheckedEvent& event) {
  check_not_left_out(as_writable(folder), event);
}
[[noreturn]] inline void accuse_server(const Folder& folder, const Error& error,
                                       const Json& proof) {
  accuse_server(as_writable(folder), error, proof);
}
}  // namespace journal

namespace motion {
inline bool merge(const Folder& folder, const Ballot& ballot) {
  return merge(as_writable(folder), ballot);
}
inline void vote(const Folder& folder, Ballot ballot, bool declines) {
  vote(as_writable(folder), std::move(ballot), declines);
}
inline void take_leave(const Folder& folder, News& news) { take_leave(as_writable(folder), news); }
}  // namespace motion

namespace outbox {
inline void write_briefing(const Folder& folder, Seat to, News& news,
                           std::size_t email_bytes = mailable_bytes) {
  write_briefing(as_writable(folder), to, news, email_bytes);
}
inline void brief_spectators(const Folder& folder, const std::vector<Event>& finished, News& news) {
  brief_spectators(as_writable(folder), finished, news);
}
inline void write_changes(const Folder& folder, News& news) {
  write_changes(as_writable(folder), news);
}
inline void write_due(const Folder& folder, News& news) { write_due(as_writable(folder), news); }
inline void write_invitation(const Folder& folder, Seat seat, News& news) {
  write_invitation(as_writable(folder), seat, news);
}
inline void write_again(const Folder& folder, const archive::Entry& entry, const Seats& to,
                        News& news) {
  write_again(as_writable(folder), entry, to, news);
}
inline void post(const Folder& folder, Bundle bundle, const std::string& what,
                 const tray::Waiting& email, News& news) {
  post(as_writable(folder), std::move(bundle), what, email, news);
}
inline void post_as(const Folder& folder, Bundle bundle, mail::Message message,
                    const tray::Waiting& email, News& news) {
  post_as(as_writable(folder), std::move(bundle), std::move(message), email, news);
}
}  // namespace outbox

namespace own_orders {
inline void check_answers(const Folder& folder, News& news) {
  check_answers(as_writable(folder), news);
}
}  // namespace own_orders

namespace plan {
inline Step remove(const Folder& folder, std::size_t number) {
  return remove(as_writable(folder), number);
}
inline std::size_t clear(const Folder& folder) { return clear(as_writable(folder)); }
}  // namespace plan

namespace record {
inline void store_packet(const Folder& folder, Serial done, ByteView bytes) {
  store_packet(as_writable(folder), done, bytes);
}
inline void store_file(const Folder& folder, ByteView content) {
  store_file(as_writable(folder), content);
}
inline void turn(const Folder& folder, const Chapter& chapter) {
  turn(as_writable(folder), chapter);
}
inline bool unturn(const Folder& folder) { return unturn(as_writable(folder)); }
}  // namespace record

namespace saves {
inline Save put(const Folder& folder, const std::string& name, std::optional<std::int64_t> entry) {
  return put(as_writable(folder), name, entry);
}
inline Save remove(const Folder& folder, const std::string& name) {
  return remove(as_writable(folder), name);
}
}  // namespace saves

namespace tray {
inline void put(const Folder& folder, Waiting email, mail::Message message, ByteView payload,
                News& news) {
  put(as_writable(folder), std::move(email), std::move(message), payload, news);
}
inline void update(const Folder& folder, const Waiting& email) {
  update(as_writable(folder), email);
}
inline WrittenEmail file_as_sent(const Folder& folder, const Waiting& email) {
  return file_as_sent(as_writable(folder), email);
}
inline void destroy(const Folder& folder, const std::string& name) {
  destroy(as_writable(folder), name);
}
inline void prune(const Folder& folder, News& news) { prune(as_writable(folder), news); }
}  // namespace tray

}  // namespace mwif
