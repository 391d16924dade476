#include "emwif_daemon/store/store.h"

#include "common/base/limits.h"
#include "common/platform/system.h"
#include "emwif_daemon/store/archives.h"
#include "emwif_daemon/store/charters.h"
#include "emwif_daemon/store/compression.h"
#include "emwif_daemon/store/healing.h"
#include "emwif_daemon/store/parcels.h"
#include "emwif_daemon/store/schema.h"

namespace mwif::server {
namespace {

constexpr std::int64_t page_bytes = 256 * limits::kib;
constexpr Serial most_page_events = 500;
constexpr std::int64_t reminder_stretch_seconds = 600;

std::optional<Blob> unless_empty(ByteView bytes) {
  return bytes.empty() ? std::nullopt : std::optional(Blob{Bytes(bytes)});
}

ByteView or_empty(const std::optional<Blob>& blob) {
  return blob ? ByteView(blob->bytes) : ByteView();
}

/// Lodging orders is no move, nor is coming or going.
void put_off_reminder(SqlConnection& connection, const Commit& commit) {
  const Event& event = commit.record->event;
  if (event.serial() == 1 || is_provision(event.kind()) || is_onlookers(event.kind())) {
    return;
  }
  const int days = commit.terms->charter().remind_days;
  // Within one stretch, further moves leave the row and its index alone.
  const std::int64_t due = days_after(now(), days).unix_seconds;
  const std::int64_t time = days > 0 && commit.hosted && commit.state->status == Status::playing
                                ? due - (due % reminder_stretch_seconds)
                                : 0;
  connection.run(
      "UPDATE games SET remind_at = ?, reminders = 0 WHERE game = ? AND (remind_at <> ? OR "
      "reminders <> 0)",
      {time, commit.terms->id().text(), time});
}

/// Moves the game's row on to this event. Of several that race for one serial, one succeeds.
bool claim_serial(SqlConnection& connection, const Commit& commit, const std::string& state,
                  std::int64_t bytes) {
  const std::string game = commit.terms->id().text();
  const std::string status = name_of(commit.state->status);
  // Under semantics 1 one slip of the clock dates every later event, so the store goes by its own.
  const std::int64_t time = std::min(commit.state->time, now()).unix_seconds;
  const Serial serial = commit.record->event.serial();
  if (serial == 1) {
    return connection.run(
               "INSERT INTO games VALUES (?, 1, ?, ?, ?, 0, '', 0, 0, ?) ON CONFLICT DO NOTHING",
               {game, status, time, bytes, state}) == 1;
  }
  const Footing none;
  const Footing& footing = commit.footing != nullptr ? *commit.footing : none;
  return connection.run(
             "UPDATE games SET serial = ?, status = ?, active = ?, bytes = bytes + ?, state = ? "
             "WHERE game = ? AND serial = ? AND (? = 0 OR (state = ? AND bytes = ? AND (? = 1) = "
             "EXISTS (SELECT 1 FROM waits WHERE game = games.game)))",
             {serial, status, time, bytes, state, game, serial - 1,
              commit.footing != nullptr ? 1 : 0, footing.state, footing.bytes,
              footing.waits ? 1 : 0}) == 1;
}

/// The page of a game that is on another server only says where. One that is on its way has none.
void tend_game(SqlConnection& connection, const Commit& commit) {
  const std::string game = commit.terms->id().text();
  const Charter& charter = commit.terms->charter();
  const Kind kind = commit.record->event.kind();
  if (takes_seat(kind)) {
    connection.run("INSERT INTO seats VALUES (?, ?) ON CONFLICT DO NOTHING",
                   {commit.record->event.receipt.document.player_key.text(), game});
  }
  if (kind == Kind::register_game || kind == Kind::move) {
    connection.run("UPDATE games SET listed = ?, page = ? WHERE game = ? AND (? = 1 OR page <> '')",
                   {commit.hosted && charter.listed ? 1 : 0,
                    std::string(commit.hosted ? "" : left_page) + commit.terms->page(), game,
                    commit.hosted ? 1 : 0});
  }
}

/// A substitute can find the game by their key, and no email is kept for whoever has gone.
void tend_seats(SqlConnection& connection, const Commit& commit) {
  const State& state = *commit.state;
  for (std::size_t index = 0; index < state.roster.size(); ++index) {
    const Member& member = state.roster[index];
    const bool replaced = member.arriving && member.since == state.serial();
    if (replaced) {
      connection.run("INSERT INTO seats VALUES (?, ?) ON CONFLICT DO NOTHING",
                     {member.keys.value().signing.text(), commit.terms->id().text()});
    }
    if (replaced || member.removed == state.serial()) {
      parcels::owe_nothing(connection, commit.terms->id(), Seat(index));
    }
  }
}

void tend_healing(SqlConnection& connection, const Commit& commit) {
  const Event& event = commit.record->event;
  const GameId& game = commit.terms->id();
  if (commit.footing != nullptr && commit.footing->waits) {
    healing::end_wait(connection, game);
  }
  if (!commit.record->handed) {
    return;
  }
  // Another player may hold still more of what this server has forgotten.
  if (commit.hosted) {
    healing::await_sides(connection, {*commit.terms, *commit.state}, now());
  }
  if (event.body().lodged || event.body().cover) {
    healing::note_debt(connection, game, event.seat(), event.serial());
  }
}

}  // namespace

Store::Store(Location location) : database_(std::move(location)) { migrate(database_); }

std::optional<PublicKey> Store::key() const {
  const auto text = database_.bytes("SELECT key FROM server");
  return text ? std::optional(PublicKey::parse(*text)) : std::nullopt;
}

void Store::check_writable() const {
  // It changes no row, and so syncs nothing.
  database_.run("UPDATE server SET key = key WHERE key = ''");
}

bool Store::adopt(const PublicKey& own) {
  if (!key()) {
    database_.write([&](SqlConnection& connection) {
      static_cast<void>(connection.schema_version());  // For its lock.
      connection.run("INSERT INTO server SELECT ? WHERE NOT EXISTS (SELECT 1 FROM server)",
                     {own.text()});
    });
  }
  return key() == own;
}

std::optional<Signed<Charter>> Store::charter(const GameId& game) const {
  return charters_.read(database_, game.text());
}

std::optional<State> Store::state(const GameId& game) const {
  const auto bytes = database_.bytes("SELECT state FROM games WHERE game = ?", {game.text()});
  return bytes ? std::optional(State::from_bytes(*bytes)) : std::nullopt;
}

std::optional<Serial> Store::answer_to(const GameId& game, const Digest& request) const {
  return database_.integer("SELECT serial FROM events WHERE game = ? AND request = ?",
                           {game.text(), sql::Binary{request.bytes()}});
}

std::optional<Footing> Store::footing(const GameId& game) const {
  std::optional<Footing> found;
  database_.each(
      "SELECT state, bytes, (SELECT count(*) FROM waits WHERE game = games.game) FROM games WHERE "
      "game = ?",
      {game.text()},
      [&](const Row& row) { found = {Bytes(row.bytes(0)), row.integer(1), row.integer(2) > 0}; });
  return found;
}

Kept Store::kept(const GameId& game, Serial serial) const {
  std::vector<Kept> found = records(game, serial, serial);
  if (found.empty()) {
    refuse("fork", "this journal has no event #" + std::to_string(serial));
  }
  return std::move(found.front());
}

Serial Store::page_end(const GameId& game, Serial first, Serial last) const {
  Serial end = first;
  std::int64_t bytes = 0;
  int count = 0;
  database_.each(
      "SELECT serial, bytes FROM events WHERE game = ? AND serial BETWEEN ? AND ? ORDER BY serial "
      "LIMIT ?",
      {game.text(), first, last, most_page_events}, [&](const Row& row) {
        // A reader asks from an event that it already has, so a page needs two to be of use.
        end = ++count <= 2 || bytes < page_bytes ? row.integer(0) : end;
        bytes += row.integer(1);
      });
  return std::min(end, last);
}

std::vector<Kept> Store::records(const GameId& game, Serial first, Serial last) const {
  const std::string id = game.text();
  std::vector<Kept> found;
  database_.each(
      "SELECT event, lodged, handed, openings, request FROM events WHERE game = ? AND serial "
      "BETWEEN ? AND ? ORDER BY serial",
      {id, first, first == last ? last : page_end(game, first, last)}, [&](const Row& row) {
        found.push_back({{decode<Event>(inflated(row.bytes(0), event_context(id, row.bytes(4)))),
                          unless_empty(row.bytes(1)),
                          {},
                          row.integer(2) == 1},
                         decode<std::vector<Opening>>(row.bytes(3))});
      });
  return found;
}

wire::Release Store::release(const GameId& game, Serial first) const {
  wire::Release release;
  database_.each(
      "SELECT serial, openings, handed FROM events WHERE game = ? AND serial BETWEEN ? AND ? "
      "ORDER BY serial",
      {game.text(), first, page_end(game, first, std::numeric_limits<Serial>::max())},
      [&](const Row& row) {
        release.through = row.integer(0);
        release.handed = row.integer(2) == 1 ? release.through : release.handed;
        std::ranges::move(decode<std::vector<Opening>>(row.bytes(1)),
                          std::back_inserter(release.openings));
      });
  return release;
}

KeptVault Store::vault(const GameId& game) const {
  const auto bytes = database_.bytes("SELECT vault FROM vaults WHERE game = ?", {game.text()});
  return bytes ? from_json<KeptVault>(Json::parse(*bytes)) : KeptVault();
}

Openings Store::openings(const GameId& game, Serial first, Serial last) const {
  Openings openings;
  database_.each("SELECT openings FROM events WHERE game = ? AND serial BETWEEN ? AND ?",
                 {game.text(), first, last},
                 [&](const Row& row) { openings.add(decode<std::vector<Opening>>(row.bytes(0))); });
  return openings;
}

std::optional<Footing> Store::append(const Commit& commit) {
  const Event& event = commit.record->event;
  const std::string game = commit.terms->id().text();
  const std::string event_bytes = encode(event);

  Bytes state_bytes = commit.state->bytes();
  const std::string openings = encode(commit.openings);
  const std::string rolls = commit.rolls.empty() ? "" : encode(commit.rolls);
  const ByteView lodged = or_empty(commit.record->lodged);

  const auto bytes = static_cast<std::int64_t>(event_bytes.size() + openings.size() + rolls.size() +
                                               lodged.size());
  const std::string notice = commit.notice ? encode(*commit.notice) : "";
  const ByteView request = event.receipt.document.request.bytes();
  const Bytes small_event = deflated(event_bytes, event_context(game, request));
  const Bytes small_rolls = deflated(rolls);
  const std::string charter = event.serial() == 1 ? encode(commit.terms->signed_charter()) : "";
  const charters::Split small_charter =
      charter.empty() ? charters::Split() : charters::split_up(charter);
  bool claimed = false;
  database_.write([&](SqlConnection& connection) {
    claimed = claim_serial(connection, commit, state_bytes, bytes + std::ssize(charter));
    if (!claimed) {
      return;
    }
    if (!charter.empty()) {
      // The claim has waited for any command that was archiving the game.
      archives::check_not_away(connection, commit.terms->id());
      charters::add(connection, game, small_charter);
    }
    connection.run(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {game, event.serial(), sql::Binary{request}, bytes, commit.record->handed ? 1 : 0,
         event.outcome().enacts != 0 ? 1 : 0, sql::Binary{small_rolls}, sql::Binary{small_event},
         openings, sql::Binary{lodged}});
    put_off_reminder(connection, commit);
    tend_game(connection, commit);
    tend_seats(connection, commit);
    tend_healing(connection, commit);
    if (commit.vault) {
      connection.run(
          "INSERT INTO vaults VALUES (?, ?) ON CONFLICT (game) DO UPDATE SET vault = "
          "excluded.vault",
          {game, encode(*commit.vault)});
    }
    if (commit.notice) {
      connection.run("INSERT INTO notices VALUES (?, ?, ?, ?)",
                     {game, event.serial(), now().unix_seconds, notice});
    }
  });
  const std::int64_t before = commit.footing != nullptr ? commit.footing->bytes : 0;
  return claimed ? std::optional(Footing{std::move(state_bytes), before + bytes}) : std::nullopt;
}

void Store::deposit(const GameId& game, const std::vector<wire::Deposit>& deposits) {
  if (deposits.empty()) {
    return;
  }
  const std::string id = game.text();
  database_.write([&](SqlConnection& connection) {
    for (const wire::Deposit& deposit : deposits) {
      const ByteView lodged = or_empty(deposit.lodged);
      const std::int64_t bytes = std::ssize(lodged) + std::ssize(encode(deposit.openings));
      // This also locks the game's row, so that two daemons do not write over each other.
      connection.run("UPDATE games SET bytes = bytes + ? WHERE game = ?", {bytes, id});
      auto openings = decode<std::vector<Opening>>(
          connection
              .bytes("SELECT openings FROM events WHERE game = ? AND serial = ?",
                     {id, deposit.serial})
              .value_or("[]"));
      openings.insert(openings.end(), deposit.openings.begin(), deposit.openings.end());
      connection.run(
          "UPDATE events SET bytes = bytes + ?, openings = ? WHERE game = ? AND serial = ?",
          {bytes, encode(openings), id, deposit.serial});
      if (deposit.lodged) {
        connection.run("UPDATE events SET lodged = ? WHERE game = ? AND serial = ?",
                       {sql::Binary{lodged}, id, deposit.serial});
      }
    }
  });
}

void Store::erase(const GameId& game) {
  database_.write([&](SqlConnection& connection) { erase_game(connection, game.text()); });
}

}  // namespace mwif::server
