#include "mwif_pbem/play/start/folder_rebuild.h"

#include <fmt/core.h>

#include <ranges>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/folder/damage.h"
#include "mwif_pbem/play/mail/outgoing_mail.h"
#include "mwif_pbem/play/start/public_games.h"
#include "mwif_pbem/post/in/mailbox_scan.h"
#include "mwif_pbem/post/in/server_collection.h"
#include "mwif_pbem/post/turn_archive.h"

namespace mwif {
namespace {

constexpr std::size_t most_servers_asked = 5;
constexpr int most_pages_asked = 25;

/// What the mail says of one game. Nothing of it is believed, but the charter by its hash.
struct Trace {
  std::string name;
  std::optional<Signed<Charter>> charter;
  std::optional<Seat> seat;
  std::map<std::string, Serial> servers;  ///< By address: the newest event that names it.

  bool allow_http = false;

  /// Newest first.
  [[nodiscard]] Strings urls() const {
    Strings all;
    std::ranges::copy(std::views::keys(servers), std::back_inserter(all));
    std::ranges::sort(all, std::greater(), [&](const std::string& url) { return servers.at(url); });
    all.resize(std::min(all.size(), most_servers_asked));
    return all;
  }
};

using Traces = std::map<GameId, Trace>;

void note_trace(const Identity& identity, const mail::Delivery& delivery, Traces& traces) {
  const ReadBundle read = open_payload(delivery.payload, [&] { return identity; });
  const Bundle& bundle = read.bundle;
  if (!read.intact || bundle.events.empty()) {
    throw damaged("its letter, or a part that the letter covers, was changed");
  }
  Trace& trace = traces[bundle.letter.game];
  trace.name = bundle.letter.game_name;
  if (bundle.charter && hash_of(bundle.charter->document) == bundle.letter.game.digest) {
    trace.charter = bundle.charter;
  }
  if (!bundle.letter.server.empty()) {
    check_server_url(bundle.letter.server);
    Serial& newest = trace.servers[bundle.letter.server];
    newest = std::max(newest, bundle.events.back().serial());
  }
  if (const auto seat = seat_in(bundle, identity.keys())) {
    trace.seat = seat;
  }
}

/// The emails that a game's folder keeps beside its database.
std::vector<Path> emails_kept_in(const Path& folder) {
  std::vector<Path> files;
  for (const char* subfolder : {"received", "sent", "outbox"}) {
    std::ranges::copy_if(list_folder(folder / subfolder), std::back_inserter(files),
                         [](const Path& file) {
                           return file.extension() == ".mwif" &&
                                  !file.filename().string().starts_with("invitation-");
                         });
  }
  return files;
}

/// It notes each email in `traces`, and refers to all three.
Sorter tracer(const Identity& identity, Traces& traces, News& trouble) {
  return {std::nullopt, trouble,
          [&](const mail::Delivery& delivery, const std::string& /*source*/) {
            note_trace(identity, delivery, traces);
          }};
}

/// What the emails in a game's folder say, also those that have been slimmed.
Traces traces_in(const Path& folder, const Identity& identity) {
  Traces traces;
  News trouble;
  Sorter sorter = tracer(identity, traces, trouble);
  if (const std::vector<Path> kept = emails_kept_in(folder); !kept.empty()) {
    sorter.sort_files(kept);
  }
  for (const auto& [number, letter] : archive::slimmed_letters(folder, identity)) {
    Trace& trace = traces[letter.game];
    trace.name = letter.game_name;
    if (!letter.server.empty()) {
      trace.servers[letter.server] = std::max(trace.servers[letter.server], number);
    }
  }
  std::erase_if(traces, [](const auto& each) { return each.second.servers.empty(); });
  return traces;
}

Traces find_traces(const Home& home, const RebuildWish& wish) {
  const Identity identity = home.identity();
  Traces traces;
  News trouble;
  Sorter sorter = tracer(identity, traces, trouble);
  if (!wish.saved.empty()) {
    sorter.sort_files(wish.saved);
  } else if (const Profile& profile = home.profile(); profile.can_fetch()) {
    collect_all_games(profile.mailbox.value(), sorter.reader());
  } else {
    const Error lack = lack_of_account(home, mail::Protocol::imap);
    throw lack.with_advice(lack.advice() +
                           prose(" Or name the dice server: {}.", Act::rebuild_from_server));
  }
  std::erase_if(traces, [](const auto& each) { return each.second.servers.empty(); });
  if (traces.empty()) {
    refuse(
        "no-game",
        "the mail holds no player's email that this identity can open" +
            (trouble.problems.empty() ? "" : fmt::format(" ({})", trouble.problems.back().what())),
        prose("It needs the identity that you played with: see {}. Another player can send the "
              "whole game, with {}.",
              Act::restore, Act::send_briefing));
  }
  return traces;
}

Traces traces_at(const ServerSetting& server, const Identity& identity) {
  Traces traces;
  for (int page = 1; page <= most_pages_asked; ++page) {
    const wire::GameList list = own_games(server, identity, page);
    for (const wire::Listing& game : list.games) {
      traces[game.game] = {game.name, {}, {}, {{server.url, 0}}, server.allow_http};
    }
    if (!list.more) {
      break;
    }
  }
  if (traces.empty()) {
    refuse("no-game", "the dice server at " + server.url + " has no game of this identity's",
           prose("It needs the identity that you played with: see {}. If the game has moved, name "
                 "its new server.",
                 Act::restore));
  }
  return traces;
}

/// `source` is "the mail" or "the dice server".
Traces::value_type pick_trace(Traces traces, const std::string& game, const std::string& source) {
  const auto listing = [&] {
    Strings lines;
    for (const auto& [id, trace] : traces) {
      lines.push_back(fmt::format("{} ({})", id.digest.brief(), in_quotes(trace.name)));
    }
    return join(lines, "; ");
  };
  const std::string all = listing();
  std::erase_if(
      traces, [&](const auto& each) { return !is_game_named(each.first, each.second.name, game); });
  if (traces.size() != 1) {
    refuse("which-game",
           traces.empty() ? fmt::format("{} has no game {}, only: {}", source, in_quotes(game), all)
                          : source +
                                (source == "the mail" ? " is of several games: "
                                                      : " has several games of yours: ") +
                                listing(),
           prose("Pick one with {}, or with {} and the code before its name.",
                 Action{Act::with_game, {"NAME"}}, Act::with_game));
  }
  return *traces.begin();
}

/// The server tells a player their charter. Only trying each seat tells which is theirs.
bool ask_for_charter(const std::string& url, const Identity& identity, const GameId& game,
                     Trace& trace) {
  HttpClient http(url,
                  trace.allow_http || (trace.charter && trace.charter->document.server.allow_http));
  for (std::size_t index = 0; index < limits::roster; ++index) {
    const wire::Reply reply = http.post(
        wire::charter_route, encode(sign(wire::Query{{}, game, Seat(index)}, identity.signing())));
    if (!contains(Strings{"bad-signature", "no-seat"}, problem_code(reply))) {
      auto charter = body_of<Signed<Charter>>(http, reply);
      if (hash_of(charter.document) != game.digest) {
        reject("wrong-game", url + " has sent another game's charter");
      }
      trace.charter = std::move(charter);
      trace.seat = Seat(index);
      return true;
    }
  }
  return false;
}

void complete_trace(const Identity& identity, const GameId& game, Trace& trace) {
  std::optional<Error> failure;
  for (const std::string& url : trace.urls()) {
    try {
      if ((trace.charter && trace.seat) || ask_for_charter(url, identity, game, trace)) {
        return;
      }
    } catch (const Error& error) {
      failure = failure.value_or(error);
    }
  }
  if (!failure) {
    refuse("no-seat", "this identity holds no seat in " + in_quotes(trace.name),
           prose("Put back the one that you played with, by {}. If that is lost, another player "
                 "can {} you with your new keys.",
                 Act::restore, Act::propose_reseat));
  }
  throw Error(
      failure->fault(), failure->code(), failure->what(),
      prose("Try again later, or ask another player for the whole game: {}.", Act::send_briefing));
}

/// A server that was once put back to an old copy lacks emails that the lost folder had collected.
void collect_what_is_kept(Session& session) {
  session.collect_carried(false);
  News& news = session.news();
  std::erase_if(news.problems, [&](const Error& problem) {
    if (problem.code() == unlisted_parcel) {
      news.tell(problem.code(), prose("Warning: {}.", problem.message()));
    }
    return problem.code() == unlisted_parcel;
  });
}

std::optional<Error> try_fetch(Session& session) {
  try {
    session.fetch();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  }
}

void start_folder(const Identity& identity, const Path& folder, const GameId& game, Trace& trace,
                  News& news) {
  complete_trace(identity, game, trace);
  const Terms terms(trace.charter.value());
  if (Folder::holds_game(folder)) {
    news.tell("database-kept", prose("The damaged file is kept as {file}. Your plan, and moves "
                                     "that no roll had made final, were only in that.",
                                     damage::set_database_aside(folder).string()));
  }
  Folder::create(folder, identity, terms, trace.seat.value(), {});
}

}  // namespace

void rebuild(const Home& home, const RebuildWish& wish, News& news) {
  const Identity identity = home.identity();
  const bool afresh =
      !Folder::holds_game(wish.folder) || damage::is_found_in(wish.folder, identity);
  const Traces own = afresh && wish.saved.empty() ? traces_in(wish.folder, identity) : Traces();
  auto [game, trace] =
      wish.server ? pick_trace(traces_at(*wish.server, identity), wish.game, "the dice server")
                  : pick_trace(own.empty() ? find_traces(home, wish) : own, wish.game, "the mail");
  if (afresh) {
    start_folder(identity, wish.folder, game, trace, news);
  }
  Session session(wish.folder, identity, news);
  const Folder& folder = session.folder();
  if (folder.terms().id() != game) {
    refuse("exists", wish.folder.string() + " already holds another game",
           "Choose another folder.");
  }
  // The charter's server may be one that the game has left.
  if (const std::string url = trace.urls().front(); url != folder.server().url) {
    try {
      session.look_at(url);
    } catch (const Error& error) {
      if (error.is_of_storage()) {
        throw;
      }
      news.tell("server-passed-over",
                prose("Going on without {server}: {cause}.", url, error.what()));
    }
  }
  std::optional<Error> failure = try_fetch(session);
  const Serial moved = folder.state().moved;
  if (!failure) {
    collect_what_is_kept(session);
  }
  if (const std::vector<Path> kept = emails_kept_in(wish.folder); afresh && !kept.empty()) {
    session.receive(kept);
  }
  if (!wish.saved.empty()) {
    session.receive(wish.saved);
  } else if (const Profile& profile = home.profile();
             (!wish.server && own.empty()) ||
             (profile.can_fetch() && !folder.terms().charter().server_delivery)) {
    session.collect(profile.mailbox.value(), true);
  }
  // Mail can bring the news of a move, or what a restored server lacks.
  if (!failure || moved != folder.state().moved) {
    failure = try_fetch(session);
  }
  if (failure) {
    news.problems.push_back(*failure);
  }
  home.note_joined(game.text());
}

Strings absent_attachments(const Folder& folder) {
  Strings names;
  record::each_chapter(folder, 0, [&](const record::Chapter& chapter) {
    for (const Item& item : chapter.items) {
      if (item.is_open_file() && !record::has_file(folder, item.file->hash)) {
        names.push_back(item.file->name);
      }
    }
    return true;
  });
  return names;
}

}  // namespace mwif
