#include "mwif_pbem/play/start/new_game.h"

#include <fmt/core.h>

#include "common/base/address.h"
#include "common/journal/parcel.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/stored_log.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/link/signed_requests.h"
#include "mwif_pbem/play/session/session.h"
#include "mwif_pbem/post/out/due_emails.h"
#include "mwif_pbem/settings/game_ini.h"

namespace mwif {
namespace {

/// The founder's folder holds this until the game is registered and its invitations are written.
constexpr std::string_view unfinished = "founding";

[[noreturn]] void folder_taken(const Path& folder) {
  refuse("exists", folder.string() + " already holds a game",
         prose("{} there shows it. For another game, choose another folder.", Act::status));
}

Seat founder_in(const GamePlan& plan, const Profile& profile, const PublicKey& key,
                const Path& game_ini) {
  const auto likeness = [&](const SeatTerms& seat) {
    return seat.open
               ? 0
               : (seat.key == key ? 8 : 0) + (lower(seat.email) == lower(profile.email) ? 4 : 0) +
                     (fold(seat.name) == fold(profile.name) ? 2 : 0) +
                     (is_same_mailbox(seat.email, profile.email) ? 1 : 0);
  };
  const auto seat = std::ranges::max_element(plan.seats, {}, likeness);
  if (likeness(*seat) == 0) {
    refuse("bad-ini",
           fmt::format("{}: you ({}, {}) are not among the players", game_ini.string(),
                       profile.name, profile.email),
           "One of the players starts the game. Add a [player " + profile.name + "] section.");
  }
  if (seat->key.value_or(key) != key) {
    refuse("bad-ini", fmt::format("{}: the key for {} is not yours", game_ini.string(), seat->name),
           prose("{} prints yours.", Act::keys));
  }
  return Seat(static_cast<std::size_t>(seat - plan.seats.begin()));
}

void tell_of_trust(const Charter& charter, News& news) {
  news.tell(
      "neutral-host",
      "The dice server's host must be neutral. One who plays in this game, or helps a player, can "
      "choose that player's dice, and no check would show it.");
  if (charter.semantics < current_semantics) {
    news.tell(
        "old-semantics",
        "This game has the rules of release 0.1.0, as its dice server or its founder's tool had "
        "when it began. They let a host who plays change orders or a pool under a request, or get "
        "new dice by a move. That is then flagged, and not prevented.");
  }
}

Charter charter_for(const GamePlan& plan, Seat founder, News& news) {
  const wire::ServerInfo offered = offer_of_server(plan.server);
  if (!plan.server.key) {
    news.tell("key-pinned", prose("The dice server's key is now pinned for this game: {key}",
                                  offered.key.text()));
  }
  Charter charter = plan.charter(founder, offered.key);
  charter.semantics = std::min(charter.semantics, offered.semantics);
  if (charter.semantics < 2) {
    news.tell(fit_to_semantics_1(charter));
  }
  if (charter.server_delivery && charter.semantics < 2) {
    charter.server_delivery = false;
    news.tell(wire::no_delivery,
              "Warning: this dice server is too old to carry emails, so the players of this game "
              "send their own.");
  } else if (charter.server_delivery && !offered.delivers) {
    news.tell(wire::no_delivery,
              "Warning: this dice server does not carry emails at present. Until its operator "
              "switches that on, they wait in the outbox for you to send.");
  }
  tell_of_trust(charter, news);
  if (charter.semantics > 1) {
    news.tell("upgrade-needed", "A player who still has mwif-pbem 0.1.0 must upgrade to join.");
  }
  return charter;
}

void create_founders_folder(const Home& home, const Path& game_ini, const Path& folder,
                            News& news) {
  const Identity identity = home.identity();
  const Profile& profile = home.profile();
  const GamePlan plan = read_game_ini(game_ini, profile.servers);
  const Seat founder = founder_in(plan, profile, identity.keys().signing, game_ini);
  news.tell_each("game-settings", plan.notices);

  Charter charter = charter_for(plan, founder, news);
  charter.nonce = random_secret();
  std::map<std::string, std::string> secrets = {{std::string(unfinished), "yes"}};
  for (std::size_t index = 0; index < charter.seats.size(); ++index) {
    if (Seat(index) == founder) {
      charter.seats[index].key = identity.keys().signing;
    } else if (!charter.seats[index].open) {
      const Digest secret = random_secret();
      charter.seats[index].seat_key = SigningKey(secret).public_key();
      secrets[outbox::invitation_secret(Seat(index))] = secret.text();
    }
  }
  Folder::create(folder, identity, Terms(sign(std::move(charter), identity.signing())), founder,
                 secrets);
}

void take_seat(Session& session, const std::optional<SigningKey>& ticket) {
  Folder& folder = session.folder();
  if (ticket || pending_request(folder) || folder.state().head ||
      !folder.text(stranger_secret).empty()) {
    session.fetch();
  }
  if (folder.is_retired()) {
    changes::check_may_request(folder);
  }
  if (!folder.is_seated()) {
    dates::note_in_step(folder);
    session.send(requests::enrolment(folder, ticket));
  }
  folder.set_secret(ticket_secret, "");
  folder.set_secret(stranger_secret, "");
  folder.set_secret(unfinished, "");
}

/// A folder that was made for a seat which was not taken is removed, unless a request is under way.
void take_seat(const Path& path, const Identity& identity, const std::optional<SigningKey>& ticket,
               bool made_now, News& news, const std::string& found_at = {}) {
  std::optional<Session> session(std::in_place, path, identity, news);
  try {
    // The charter's server may be one that the game has left.
    if (!found_at.empty() && found_at != session->folder().server().url) {
      session->look_at(found_at);
    }
    take_seat(*session, ticket);
  } catch (const Error&) {
    Folder& folder = session->folder();
    if (made_now && !pending_request(folder) && !folder.is_seated() && !folder.is_retired()) {
      auto lock = folder.hand_over_lock();
      session.reset();
      Folder::remove(path);
      lock.reset();       // Windows lists its file until then.
      remove_file(path);  // Only if that has left it empty.
    }
    throw;
  }
}

/// Whether the folder lacks events from before the briefing's own.
bool is_early(const Bundle& briefing, const Folder& folder) {
  return folder.state().serial() < briefing.events.front().serial() - 1;
}

/// For a briefing whose own events are only the journal's end, and whose other emails are not here.
void fetch_game_so_far(Session& session, const Bundle& briefing) {
  const Prose other_way = prose(
      "The briefing's other emails hold the game too. Save them all in one folder, and give "
      "them to {} together.",
      in_short(Act::join));
  try {
    session.look_at(briefing.letter.server);
  } catch (const Error& error) {
    throw error.fault() == Fault::temporary ? error.with_advice(other_way) : error;
  }
  if (is_early(briefing, session.folder())) {
    try_later("no-seat", "the dice server does not give this identity the game so far",
              prose("If it has been put back to an old copy, another player's {} heals it. Then "
                    "run this again. {}",
                    Act::fetch, other_way));
  }
}

void take_over_seat(const Path& path, const Identity& identity, const ExaminedEmail& briefing,
                    News& news, const std::function<void(Session&)>& bring_rest) {
  Session session(path, identity, news);
  const bool needs_rest_first = is_early(briefing.bundle(), session.folder());
  if (bring_rest && needs_rest_first) {
    bring_rest(session);
  }
  if (is_early(briefing.bundle(), session.folder())) {
    fetch_game_so_far(session, briefing.bundle());
  }
  static_cast<void>(inbox::take(session.folder(), briefing));
  if (!session.folder().is_seated()) {
    refuse("no-seat", "the players have not agreed to give this identity a seat");
  }
  if (bring_rest && !needs_rest_first && !record::reach(session.folder()).missing.empty()) {
    bring_rest(session);
  }
  try {
    session.fetch();
  } catch (const Error& error) {
    if (error.fault() != Fault::temporary || error.is_of_storage()) {
      throw;
    }
    news.problems.push_back(error.with_advice(
        prose("You have the game, and can read it. Once the dice server answers, or the others "
              "have moved the game, {} takes over your seat.",
              Act::fetch)));
  }
}

/// Returns whether the folder is new. Without a ticket the seat is a substitute's.
bool prepare_folder(const Identity& identity, const Terms& terms, Seat seat,
                    const std::optional<Ticket>& ticket, const Path& folder, News& news) {
  review_terms(terms.charter(), news);
  if (Folder::holds_game(folder)) {
    if (const Folder old(folder, identity, Use::write);
        old.terms().id() != terms.id() || old.seat() != seat) {
      folder_taken(folder);
    }
    return false;
  }
  std::map<std::string, std::string> secrets;
  if (ticket) {
    secrets[std::string(ticket_secret)] = ticket->secret.text();
  }
  static_cast<void>(State::initial(terms).member(seat));
  Folder::create(folder, identity, terms, seat, secrets);
  return true;
}

}  // namespace

void review_terms(const Charter& charter, News& news) {
  const std::size_t units = Units::parse(charter.units).board.pieces().size();
  news.tell(notices_on_rules(charter));
  tell_of_trust(charter, news);
  if (charter.server.allow_http && is_exposed(charter.server.url)) {
    news.tell(
        "plain-http",
        "Warning: this game reaches its dice server over plain HTTP. Anyone on the way can read "
        "your orders and sealed moves.");
  }
  if (charter.listed) {
    news.tell(
        "public-game",
        "This game is public: its server lists it, with the players' names and the open rolls.");
  }
  if (charter.spectators > 0) {
    news.tell("open-to-spectators",
              "Anyone can watch it, and so get its turn emails and the players' addresses.");
  }
  if (units > 0) {
    news.tell("starting-units", prose("This game starts with {units}, which {} lists.",
                                      counted(units, "unit"), Act::board));
  }
}

void found_game(const Home& home, const Path& game_ini, const Path& folder, News& news) {
  const bool exists = Folder::holds_game(folder);
  if (!exists) {
    create_founders_folder(home, game_ini, folder, news);
  } else if (const Folder old(folder, home.identity(), Use::write); old.text(unfinished).empty()) {
    folder_taken(folder);
  }
  take_seat(folder, home.identity(), std::nullopt, !exists, news);
}

void join_table(const Home& home, const TableWish& wish, const Path& folder, News& news) {
  const Identity identity = home.identity();
  const bool exists = Folder::holds_game(folder);
  if (!exists) {
    const Vacancy vacancy = find_vacancy(identity, wish);
    const Terms terms(vacancy.charter);
    review_terms(terms.charter(), news);
    const Stranger stranger{{},
                            wish.name.empty() ? home.profile().name : squeeze(wish.name),
                            home.profile().email,
                            wish.watch};
    Folder::create(folder, identity, terms, vacancy.seat,
                   {{std::string(stranger_secret), encode(stranger)}});
  } else if (const Folder old(folder, identity, Use::write);
             old.text(stranger_secret).empty() &&
             (old.me().is_spectator() != wish.watch || !old.terms().admits_strangers() ||
              !is_game_named(old.terms().id(), old.terms().charter().name, wish.game))) {
    folder_taken(folder);
  }
  take_seat(folder, identity, std::nullopt, !exists, news, wish.server.url);
}

bool start_game(Session& session) {
  session.fetch();
  if (session.folder().state().status != Status::awaiting) {
    return false;
  }
  session.submit(requests::change(session.folder(), Kind::start, {}));
  return true;
}

void join_invited(const Home& home, const Terms& terms, const Ticket& ticket, const Path& folder,
                  News& news) {
  const Identity identity = home.identity();
  const bool made_now = prepare_folder(identity, terms, ticket.seat, ticket, folder, news);
  take_seat(folder, identity, SigningKey(ticket.secret), made_now, news);
  home.note_joined(terms.id().text());
}

void join_game(const Home& home, const ExaminedEmail& invitation, const Path& folder, News& news,
               const std::function<void(Session&)>& bring_rest) {
  const Terms terms(invitation.bundle().charter.value());
  if (const auto& ticket = invitation.bundle().ticket) {
    join_invited(home, terms, *ticket, folder, news);
    return;
  }
  const Identity identity = home.identity();
  prepare_folder(identity, terms, substitute_in(invitation.bundle(), identity.keys()).value().seat,
                 {}, folder, news);
  take_over_seat(folder, identity, invitation, news, bring_rest);
  home.note_joined(terms.id().text());
}

}  // namespace mwif
