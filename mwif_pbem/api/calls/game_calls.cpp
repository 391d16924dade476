#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/api/calls/overview_of.h"
#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/play/start/folder_rebuild.h"
#include "mwif_pbem/play/start/invitation_code.h"
#include "mwif_pbem/play/start/invitations.h"
#include "mwif_pbem/play/start/new_game.h"
#include "mwif_pbem/rulebook/outline.h"

namespace mwif {
namespace {

Path new_folder(const api::Call& call, const Path& into) {
  return (call.settings().folder / into).lexically_normal();
}

api::Seated seated_in(api::Call& call, const Path& path) {
  call.open(path, Use::write);
  call.welcome();
  call.add_standing();
  const Folder& folder = call.folder();
  const Charter& charter = folder.terms().charter();
  return {folder.terms().id(),
          folder.seat(),
          path,
          charter.name,
          charter.setup.scenario,
          charter.setup.turns,
          folder.me().name,
          folder.me().is_spectator(),
          static_cast<bool>(folder.now().phase().auction),
          folder.me().powers,
          open_invitations(folder)};
}

/// Anyone can put an invitation into a mailbox.
void confirm_joining(const ExaminedEmail& invitation, const std::string& answer) {
  const Bundle& bundle = invitation.bundle();
  const Charter& charter = bundle.charter.value().document;
  api::Call::confirm(
      answer,
      {{"invited", prose("Join {game}, to which {player} invites you, on the dice server {server}?",
                         in_quotes(charter.name), invitation.sender(),
                         bundle.ticket ? charter.server.url : bundle.letter.server)}},
      bundle.letter.game.text());
}

/// The text that holds the code, where the player has given one or a file with one.
std::optional<std::string> code_given(const std::string& from) {
  constexpr std::size_t largest_note = 16 * limits::kib;
  const bool typed = InvitationCode::is_meant(from) && !path_exists(from);
  if (typed || size_of_file(from) == 0 || size_of_file(from) > largest_note) {
    return typed ? std::optional(from) : std::nullopt;
  }
  if (const mail::Reading reading = mail::read(read_file(from, largest_note));
      reading.promises_payload || !reading.deliveries.empty()) {
    return std::nullopt;
  }
  try {
    const std::string text = read_private_text_file(from);
    return InvitationCode::is_meant(text) ? std::optional(text) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // It is judged as an email.
  }
}

TableWish table_meant(const Home& home, const api::JoinRequest& request) {
  return {api::server_meant(home, request.from, "", request.allow_http), request.game, request.seat,
          request.name, request.watch};
}

ExaminedEmail invitation_meant(api::Call& call, const api::JoinRequest& request) {
  return find_invitation(call.home(),
                         request.from.empty() ? std::nullopt : std::optional<Path>(request.from),
                         request.game, call.news());
}

struct SeatOnOffer {
  Vacancy vacancy;
  /// A briefing tells these, which can have changed since the charter.
  std::optional<std::string> player{};
  std::optional<std::string> server{};
};

SeatOnOffer seat_on_offer(api::Call& call, const api::JoinRequest& request) {
  const Home& home = call.home();
  if (const std::optional<std::string> pasted = code_given(request.from)) {
    const InvitationCode code = InvitationCode::find_in(*pasted);
    return {{code.fetch_charter(), code.ticket.seat}};
  }
  if (api::names_server(home, request.from)) {
    return {find_vacancy(home.identity(), table_meant(home, request))};
  }
  const ExaminedEmail invitation = invitation_meant(call, request);
  const Bundle& bundle = invitation.bundle();
  if (bundle.ticket) {
    return {{bundle.charter.value(), bundle.ticket->seat}};
  }
  const Substitute substitute = substitute_in(bundle, home.identity().keys()).value();
  return {{bundle.charter.value(), substitute.seat}, substitute.name, bundle.letter.server};
}

void take_seat(api::Call& call, const api::JoinRequest& request, const Path& path) {
  const Home& home = call.home();
  const std::optional<std::string> pasted = code_given(request.from);
  if (!pasted && api::names_server(home, request.from)) {
    join_table(home, table_meant(home, request), path, call.news());
    return;
  }
  if (request.watch || !request.seat.empty() || !request.name.empty()) {
    throw Error(Fault::usage, "usage",
                prose("{}, {} and {} go with a server's URL, as in {}", Act::with_watch,
                      Act::with_seat, Act::with_name, Act::join_table));
  }
  if (pasted) {
    const InvitationCode code = InvitationCode::find_in(*pasted);
    static_cast<void>(home.identity());
    join_invited(home, Terms(code.fetch_charter()), code.ticket, path, call.news());
    return;
  }
  const ExaminedEmail invitation = invitation_meant(call, request);
  if (request.from.empty()) {
    confirm_joining(invitation, request.confirm);
  }
  join_game(home, invitation, path, call.news(), [&](Session& session) {
    if (request.from.empty()) {
      session.collect(home.profile().mailbox.value(), true);
    } else if (request.from != "-") {
      session.receive({request.from});
    }
  });
}

Rulebook rules_meant(api::Call& call, const Path& file) {
  if (!file.empty()) {
    return rulebook_named(file.string(), file);
  }
  if (!Folder::holds_game(call.settings().folder)) {
    refuse("no-rules", "there is no game in this folder, so name the rules", how_to_name_rules);
  }
  call.open(call.settings().folder, Use::read);
  const Charter& charter = call.folder().terms().charter();
  Rulebook book;
  book.ruleset = charter.ruleset;
  book.scenarios.emplace_back().turns = charter.setup.turns;
  return book;
}

std::string summary_of(const Rulebook& book) {
  Strings sides;
  std::ranges::transform(book.ruleset.sides, std::back_inserter(sides), &Side::name);
  return fmt::format("{}: {}, {}, {}", book.ruleset.name,
                     book.side_each ? "a side for each player" : in_words(sides),
                     counted(book.ruleset.phases.size(), "phase"),
                     counted(static_cast<std::size_t>(book.scenarios.front().turns), "turn"));
}

}  // namespace

api::Reply<api::Seated> Client::new_game(const api::NewGameRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const Path path = new_folder(call, request.into);
    found_game(call.home(), request.file, path, call.news());
    return seated_in(call, path);
  });
}

api::Reply<api::Seated> Client::join(const api::JoinRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const Path path = new_folder(call, request.into);
    take_seat(call, request, path);
    return seated_in(call, path);
  });
}

api::Reply<api::Offer> Client::terms(const api::JoinRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const auto [vacancy, player, server] = seat_on_offer(call, request);
    const Terms terms(vacancy.charter);
    const Charter& charter = terms.charter();
    review_terms(charter, call.news());
    std::vector<api::OfferedSeat> seats;
    seats.reserve(charter.seats.size());
    for (const SeatTerms& seat : charter.seats) {
      const bool yours = seats.size() == vacancy.seat.index();
      const std::string name = seat.open ? "" : seat.name;
      seats.push_back({yours ? player.value_or(name) : name,
                       charter.setup.lots.empty() ? seat.powers : Strings(), yours});
    }
    return api::Offer{terms.id(),
                      charter.name,
                      charter.seats.at(charter.founder.index()).name,
                      charter.ruleset->name,
                      charter.setup,
                      turn_name(charter.ruleset, charter.setup, 1),
                      seats,
                      server.value_or(charter.server.url),
                      charter.server_delivery,
                      charter.notice_days};
  });
}

api::Reply<api::Rebuilt> Client::rebuild(const api::RebuildRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const Path path = new_folder(call, request.into);
    const auto server =
        request.server.empty()
            ? std::nullopt
            : std::optional(api::server_meant(call.home(), request.server, "", request.allow_http));
    mwif::rebuild(call.home(), {path, request.files, request.game, server}, call.news());
    call.open(path, Use::write);
    call.welcome();
    return api::Rebuilt{path, api::overview_of(call.folder()), absent_attachments(call.folder())};
  });
}

api::Reply<api::GameList> Client::games(const api::GamesRequest& request) {
  return runner_->anywhere(
      api::misuse_if(request.page < 1, "pages are numbered from 1"), [&](api::Call& call) {
        const ServerSetting server =
            api::server_meant(call.home(), request.server, "", request.allow_http);
        const wire::GameList page = request.mine
                                        ? own_games(server, call.home().identity(), request.page)
                                        : public_games(server, request.page);
        api::GameList list{server.url, {}, page.more};
        for (const bool calls_for_action : {true, false}) {
          for (const wire::Listing& game : page.games) {
            if (calls_for_action == (request.mine ? game.due : !game.open.empty())) {
              list.games.emplace_back(game).page =
                  server.url + std::string(wire::pages_route) + game.page;
            }
          }
        }
        return list;
      });
}

api::Reply<api::RulesCheck> Client::check_rules(const api::RulesRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const Rulebook book = rules_meant(call, request.file);
    api::RulesCheck check{book.ruleset.name, summary_of(book), review(book)};
    for (const RulesFinding& finding : check.findings) {
      if (finding.is_fault()) {
        call.news().problems.emplace_back(Fault::refused, name_of(finding.flaw), finding.message);
      } else {
        call.news().tell(name_of(finding.flaw), "Warning: " + finding.message + ".");
      }
    }
    return check;
  });
}

api::Reply<api::RulesOutline> Client::show_rules(const api::RulesRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const Rulebook book = rules_meant(call, request.file);
    return api::RulesOutline{summary_of(book),          book.ruleset,       outline(book.ruleset),
                             as_graphviz(book.ruleset), book.scenarios,     book.side_each,
                             !book.referee.empty(),     book.highest_option};
  });
}

}  // namespace mwif
