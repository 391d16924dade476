#include "mwif_pbem/folder/journal.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/game_changes.h"

namespace mwif::journal {
namespace {

[[noreturn]] void fork(Folder& folder, const Event& held, const Event& other,
                       const std::string& how) {
  if (held.receipt.document.server_key != other.receipt.document.server_key) {
    reject("fork", "another dice server than yours has signed another history: " + how,
           prose("Ask the other players. If they have moved the game without you, make a new "
                 "folder with {}. If not, this is forged.",
                 Act::rebuild));
  }
  accuse_server(
      folder,
      Error(Fault::verification, "fork", "the dice server has signed two histories: " + how),
      Json::object({{"held", to_json(held)}, {"other", to_json(other)}}));
}

void check_same_history(Folder& folder, const Event& next) {
  const State& state = folder.state();
  if (state.head && next.receipt.document.previous != state.head->receipt) {
    fork(folder, event(folder, state.serial()), next,
         fmt::format("its receipt #{} follows another #{} than you hold", next.serial(),
                     state.serial()));
  }
  const auto& seen = next.request.document.seen;
  if (seen && seen->serial >= 1 && seen->serial < state.serial()) {
    if (const Event held = event(folder, seen->serial); held.mark() != seen) {
      fork(folder, held, next,
           fmt::format("it accepted request #{}, which had seen another #{} than you hold",
                       next.serial(), seen->serial));
    }
  }
}

Transition checked_transition(Folder& folder, const CheckedEvent& next) {
  try {
    return apply(folder.terms(), folder.state(), next);
  } catch (const Error& error) {
    // Anyone can sign a move as its new server.
    if (next->receipt.document.server_key != folder.server_key()) {
      reject("forged",
             fmt::format("a server that is not the game's has signed this: {}", error.what()));
    }
    if (error.code() != "false-receipt") {
      throw;
    }
    accuse_server(folder, error, Json::object({{"event", to_json(*next)}}));
  }
}

std::vector<Event> all_of(sql::Rows rows) {
  std::vector<Event> found;
  while (rows.next()) {
    found.push_back(decode<Event>(rows.bytes(0)));
  }
  return found;
}

std::string answer_name(Serial ask) { return fmt::format("answer to {}", ask); }

Serial seat_number(Seat seat) { return static_cast<Serial>(seat.index()) + 1; }

void add_own_openings(const Folder& folder, Serial serial, Openings& openings) {
  sql::Rows own = folder.query("SELECT openings FROM secrets WHERE serial = ?", {serial});
  if (own.next()) {
    openings.add(decrypted_openings(folder, own.bytes(0)));
  }
}

}  // namespace

std::vector<Opening> decrypted_openings(const Folder& folder, ByteView secrets) {
  return decode<std::vector<Opening>>(age::decrypt(secrets, {folder.identity().decryption()}));
}

PublicKey server_key_for(const Folder& folder, const Event& event) {
  if (folder.state().moved > event.serial() && event.serial() >= 1) {
    return journal::event(folder, event.serial()).receipt.document.server_key;
  }
  return event.serial() > folder.state().serial()
             ? receipt_signer(folder.terms(), folder.state(), event.request.document)
             : folder.server_key();
}

std::optional<PublicKey> former_server_key(const Folder& folder) {
  if (folder.state().moved == 0) {
    return std::nullopt;
  }
  const PublicKey key = event(folder, folder.state().moved - 1).receipt.document.server_key;
  return key == folder.server_key() ? std::nullopt : std::optional(key);
}

void check_not_left_out(Folder& folder, const CheckedEvent& event) {
  const Receipt& receipt = event->receipt.document;
  if (event->serial() >= folder.state().moved && receipt.server_key != folder.server_key() &&
      receipt.server_key == former_server_key(folder)) {
    reject("left-out",
           fmt::format("the dice server that the game has left holds a `{}` by {}, #{}, which the "
                       "move leaves out",
                       name_of(event->kind()), in_quotes(receipt.player), event->serial()),
           folder.keep_evidence("left-out.json", encode(*event)) +
               prose("A missing player may have played on there, or someone has dropped a roll "
                     "that they disliked. Ask them, and {} it if need be. The game goes on at the "
                     "new server.",
                     in_short(Act::dispute)));
  }
}

bool is_own(const Folder& folder, const Event& event) {
  return event.seat() == folder.seat() &&
         event.receipt.document.player_key == folder.identity().keys().signing;
}

void accuse_server(Folder& folder, const Error& error, const Json& proof) {
  reject(error.code(), error.what(),
         folder.keep_evidence("server-" + error.code() + ".json", proof.text()) +
             prose("Tell the other players and the server's operator. Do not play on until it is "
                   "explained. {} takes the game to another server.",
                   Act::propose_move));
}

bool take(Folder& folder, const CheckedEvent& next) {
  if (next->receipt.document.game != folder.terms().id() || next->serial() < 1) {
    reject("wrong-game", fmt::format("event #{} belongs to another game", next->serial()));
  }
  check_not_left_out(folder, next);
  if (next->serial() <= folder.state().serial()) {
    if (const Event held = event(folder, next->serial()); held.mark() != next->mark()) {
      fork(folder, held, *next,
           fmt::format("there are two different receipts #{}", next->serial()));
    }
    return false;
  }
  if (next->serial() != folder.state().serial() + 1) {
    reject("hidden-event",
           fmt::format("the server holds back event #{}", folder.state().serial() + 1));
  }
  check_same_history(folder, *next);
  Transition transition = checked_transition(folder, next);
  if (transition.by_notice) {
    dates::check_notice_passed(folder, *next);
  }
  folder.atomically([&] {
    const sql::Database& database = folder.database();
    database.run(
        "INSERT INTO events (serial, seat, request, event, announcements) VALUES (?, ?, ?, ?, ?)",
        {next->serial(), seat_number(next->seat()), transition.receipt.request.text(),
         encode(*next), encode(transition.announcements)});
    for (const Serial opened : transition.unsealed) {
      database.run("UPDATE events SET opened_by = ? WHERE serial = ?", {next->serial(), opened});
    }
    for (const Logged& logged : transition.logged) {
      database.run("INSERT INTO log (serial, logged) VALUES (?, ?)",
                   {logged.serial, encode(logged)});
    }
    if (next->kind() == Kind::orders && next->seat() == folder.seat()) {
      database.run("INSERT INTO lodgings VALUES (?)", {next->serial()});
    }
    if (std::ranges::any_of(next->outcome().answers, [&](const Answer& answer) {
          return answer.seat == folder.seat() && answer.orders != 0;
        })) {
      database.run("INSERT INTO unchecked VALUES (?)", {next->serial()});
    }
    if (next->kind() == Kind::answer) {
      folder.set_number(answer_name(next->body().about), next->serial());
    }
    if (next->receipt.document.server_key != folder.server_key()) {
      folder.set_text(left_server, encode(folder.server()));
    }
    dates::follow(folder, *next);
    folder.set_state(std::exchange(transition.state, {}));
    changes::follow(folder, *next, transition);
  });
  return true;
}

Bytes encoded_event(const Folder& folder, Serial serial) {
  sql::Rows rows = folder.query("SELECT event FROM events WHERE serial = ?", {serial});
  if (!rows.next()) {
    refuse("no-event", fmt::format("the journal has no event #{}", serial));
  }
  return rows.bytes(0);
}

bool holds(const Folder& folder, Serial serial, ByteView event) {
  return serial >= 1 && serial <= folder.state().serial() && event == encoded_event(folder, serial);
}

Event event(const Folder& folder, Serial serial) {
  return decode<Event>(encoded_event(folder, serial));
}

std::vector<Event> events(const Folder& folder, Serial first, Serial last) {
  return all_of(folder.query(
      "SELECT event FROM events WHERE serial BETWEEN ? AND ? ORDER BY serial", {first, last}));
}

std::size_t bytes_from(const Folder& folder, Serial first) {
  sql::Rows rows =
      folder.query("SELECT coalesce(sum(length(event)), 0) FROM events WHERE serial >= ?", {first});
  return rows.next() ? static_cast<std::size_t>(rows.integer(0)) : 0;
}

std::vector<Event> own_events_after(const Folder& folder, Serial serial) {
  return all_of(
      folder.query("SELECT event FROM events WHERE seat = ? AND serial > ? ORDER BY serial",
                   {seat_number(folder.seat()), serial}));
}

std::vector<Event> own_events_besides_draft(const Folder& folder, Serial serial) {
  std::vector<Event> found;
  for (sql::Rows rows =
           folder.query("SELECT serial FROM events WHERE seat = ? AND serial > ? ORDER BY serial",
                        {seat_number(folder.seat()), serial});
       rows.next();) {
    if (!std::ranges::binary_search(folder.me().unbound, rows.integer(0))) {
      found.push_back(event(folder, rows.integer(0)));
    }
  }
  return found;
}

std::vector<Serial> public_dice(const Folder& folder) {
  std::vector<Serial> serials;
  for (sql::Rows rows = folder.query(
           R"(SELECT serial FROM events WHERE instr(event, '"reveal":{') > 0 AND (opened_by > 0 )"
           R"(OR ? OR instr(event, '"body":{"cover":') = 0) ORDER BY serial)",
           {is_released(folder) ? 1 : 0});
       rows.next();) {
    serials.push_back(rows.integer(0));
  }
  return serials;
}

Serial last_of_before(const Folder& folder, Seat seat, Serial serial) {
  sql::Rows rows = folder.query("SELECT max(serial) FROM events WHERE seat = ? AND serial < ?",
                                {seat_number(seat), serial});
  return rows.next() ? rows.integer(0) : 0;
}

Serial first_own(const Folder& folder) {
  for (sql::Rows rows = folder.query("SELECT event FROM events WHERE seat = ? ORDER BY serial",
                                     {seat_number(folder.seat())});
       rows.next();) {
    if (const auto each = decode<Event>(rows.bytes(0)); is_own(folder, each)) {
      return each.serial();
    }
  }
  return 0;
}

Serial last_own(const Folder& folder) {
  Serial serial = folder.state().serial() + 1;
  do {
    serial = last_of_before(folder, folder.seat(), serial);
  } while (serial > 0 && !is_own(folder, event(folder, serial)));
  return serial;
}

std::optional<Serial> answer_to(const Folder& folder, const Request& request) {
  sql::Rows rows =
      folder.query("SELECT serial FROM events WHERE request = ?", {hash_of(request).text()});
  return rows.next() ? std::optional(rows.integer(0)) : std::nullopt;
}

std::optional<Serial> logged_by(const Folder& folder, Serial done) {
  sql::Rows rows = folder.query(
      "SELECT max(serial, opened_by) FROM events JOIN log USING (serial) WHERE serial = ?", {done});
  if (rows.next()) {
    return rows.integer(0);
  }
  return std::ranges::count(folder.state().phase.sealed, done, &Sealed::serial) > 0
             ? std::nullopt
             : std::optional(done);
}

bool has_acted_after(const Folder& folder, Seat seat, Serial serial) {
  sql::Rows rows =
      folder.query("SELECT event FROM events WHERE seat = ? AND serial > ? ORDER BY serial",
                   {seat_number(seat), serial});
  while (rows.next()) {
    if (decode<Event>(rows.bytes(0)).body().log) {
      return true;
    }
  }
  return false;
}

Strings announcements(const Folder& folder, Serial serial) {
  sql::Rows rows = folder.query("SELECT announcements FROM events WHERE serial = ?", {serial});
  return rows.next() ? decode<Strings>(rows.bytes(0)) : Strings();
}

Openings openings_for(const Folder& folder, Serial serial) {
  Openings openings;
  add_own_openings(folder, serial, openings);
  sql::Rows opened =
      folder.query("SELECT opened_by FROM events WHERE serial = ? AND opened_by > 0", {serial});
  if (opened.next()) {
    openings.add(event(folder, opened.integer(0)).openings);
  }
  if (folder.state().status == Status::finished) {
    const Event its = event(folder, serial);
    for (const auto& cover : {its.body().cover, its.body().key, its.outcome().cover}) {
      sql::Rows released = folder.query("SELECT opening FROM released WHERE cover = ?",
                                        {cover.value_or(Digest()).text()});
      if (released.next()) {
        openings.add(decode<Opening>(released.bytes(0)));
      }
    }
  }
  return openings;
}

Openings own_openings(const Folder& folder) {
  Openings openings;
  for (const Sealed& sealed : folder.state().phase.sealed) {
    add_own_openings(folder, sealed.serial, openings);
  }
  return openings;
}

Throw throw_at(const Folder& folder, Serial serial) {
  const Event thrown = event(folder, serial);
  if (!thrown.outcome().cover) {
    Throw open = throw_of(thrown, {});
    if (const Serial reply = open.is_live() ? folder.number(answer_name(serial)) : 0; reply != 0) {
      open.take_answer(event(folder, reply));
    }
    return open;
  }
  const Openings openings = openings_for(folder, serial);
  try {
    return throw_of(thrown, openings);
  } catch (const Error&) {
    // A false secret that the server has released is for the audit to report. The log reads on.
    Throw unopened = unopened_throw_of(thrown, openings);
    if (!unopened.is_secret()) {
      throw;
    }
    return unopened;
  }
}

bool may_uncover(const Folder& folder) {
  return folder.is_seated() && (folder.role() == Role::active || folder.role() == Role::eliminated);
}

bool is_released(const Folder& folder) {
  return folder.state().status == Status::finished &&
         folder.number(released_through) >= folder.state().serial();
}

Decision decision_at(const Folder& folder, Serial serial) {
  const Body body = event(folder, serial).body();
  return body.cover ? openings_for(folder, serial).open<Decision>(*body.cover)
                    : body.decision.value();
}

}  // namespace mwif::journal
