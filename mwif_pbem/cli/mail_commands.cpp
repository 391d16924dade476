#include "mwif_pbem/cli/mail_commands.h"

#include <fmt/core.h>

#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/play/review/status.h"
#include "mwif_pbem/play/session/typed_names.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_repeats_listed = 3;
constexpr std::size_t most_past_listed = 20;

bool brings_nothing(const inbox::Arrival& arrival) {
  return arrival.fate == inbox::Fate::duplicate || arrival.fate == inbox::Fate::checked;
}

/// Those that bring nothing get a line each only where the player has named a few.
void show_haul(const Haul& haul, bool named, Output& out) {
  constexpr std::array<std::string_view, 5> meanings = {
      "verified and applied", "verified, and holds nothing new",
      "verified, and held until an earlier email or `mwif-pbem fetch` brings the events before it",
      "verified, and sealed until every player has finished the phase", "verified"};
  const auto repeats =
      static_cast<std::size_t>(std::ranges::count_if(haul.arrivals, brings_nothing));
  const bool brief = !named || repeats > most_repeats_listed;
  Json results = Json::array();
  for (const inbox::Arrival& arrival : haul.arrivals) {
    if (!brief || !brings_nothing(arrival)) {
      out.line(fmt::format("The {} email from {} is {}.", name_of(arrival.kind), arrival.sender,
                           meanings.at(static_cast<std::size_t>(arrival.fate))));
    }
    results.push(Json::object({{"file", arrival.source},
                               {"kind", name_of(arrival.kind)},
                               {"from", arrival.sender},
                               {"result", name_of(arrival.fate)},
                               {"text", text_verdict_word(arrival.text)}}));
  }
  if (brief && repeats > 0) {
    out.line(fmt::format("Verified {} nothing new.",
                         counted(repeats, "email that holds", "emails that hold")));
  }
  out.set("received", std::move(results));
}

void list_past_emails(const Folder& folder, bool all, Output& out) {
  const std::vector<PastEmail> emails = past_emails(folder);
  const std::size_t hidden = all ? 0 : emails.size() - std::min(emails.size(), most_past_listed);
  if (emails.empty() || hidden > 0) {
    out.line(emails.empty() ? "This folder holds no turn email."
                            : fmt::format("--all also lists the {} before these.", hidden));
  }
  Json list = Json::array();
  for (const PastEmail& email : emails) {
    if (list.items().size() >= hidden) {
      out.line(fmt::format(
          "{:>6}  {} from {}{}", email.number, email.title, email.from,
          email.may_lack.empty() ? "" : "; " + in_words(email.may_lack) + " may lack it"));
    }
    list.push(Json::object({{"number", email.number},
                            {"from", email.from},
                            {"title", email.title},
                            {"may_lack", to_json(email.may_lack)}}));
  }
  out.set("past", std::move(list));
}

}  // namespace

void fail_if_unsent(News& news) {
  std::ranges::move(std::exchange(news.unsent, {}), std::back_inserter(news.problems));
}

void show_fetched(const Folder& folder, const Fetched& fetched, Output& out) {
  if (fetched.in_step) {
    out.line(
        fmt::format("The journal is up to date, with {}.",
                    fetched.events == 0 ? "nothing new" : counted(fetched.events, "new event")));
  }
  out.set("events", fetched.events);
  out.set("serial", folder.state().serial());
  out.set("mailbox", Json());
  if (const auto& tally = fetched.haul.tally) {
    const std::size_t own = fetched.haul.arrivals.size();
    out.line(fmt::format(
        "Read {}: {}{}.", in_words(tally->folders),
        tally->looked_at == 0 ? "no new mail" : counted(tally->looked_at, "new message"),
        tally->looked_at == 0
            ? ""
            : fmt::format(", with {}", own == 0 ? "nothing to receive"
                                                : counted(own, "email") + " of this game")));
    out.set("mailbox", Json::object({{"folders", to_json(tally->folders)},
                                     {"new", tally->looked_at},
                                     {"downloaded", tally->downloaded}}));
  }
  show_haul(fetched.haul, false, out);
}

void run_fetch(const Home& home, Session& session, const Options& options, Output& out) {
  if (!options.server.empty()) {
    session.look_at(parse_server_url(options.server));
  }
  show_fetched(session.folder(), fetch_everything(session, home, options.rescan), out);
}

void run_receive(Session& session, const Options& options, Output& out) {
  const Haul haul = session.receive({options.files.begin(), options.files.end()});
  show_haul(haul, true, out);
  show_passed_over(haul.passed_over, out);
}

void run_send(const Home& home, Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  News& news = session.news();
  session.tidy();
  if (options.mark) {
    // One that was written just now has not been sent by anyone.
    const std::vector<WrittenEmail> marked = mark_as_sent(folder, news.emails);
    for (const WrittenEmail& email : marked) {
      out.line(fmt::format("Marked as sent to {}: {}", in_words(email.to), email.subject));
    }
    if (marked.empty()) {
      out.line("No email was waiting.");
    }
    out.set("marked", emails_json(marked));
  } else if (!post_waiting(folder, home, Retry::all, news)) {
    if (const std::vector<WrittenEmail> waiting = status_of(folder).unsent; !waiting.empty()) {
      show_unsent(news.emails.empty() ? waiting : std::vector<WrittenEmail>(), out);
      refuse_without_account(home, mail::Protocol::smtp);
    }
  }
  if (!options.mark && news.sent.empty() && news.unsent.empty()) {
    out.line("No email is waiting.");
  }
  fail_if_unsent(news);
  out.set("sent", Json::array());
  out.set("unsent", emails_json(status_of(folder).unsent));
}

void run_resend(const Home& home, Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  if (options.list) {
    list_past_emails(folder, options.all, out);
    return;
  }
  ResendWish wish{options.numbers, {}, {}, options.all, options.briefing};
  if (!options.player.empty()) {
    wish.from = seat_named(folder, options.player);
  }
  for (const std::string& name : split_list(join(options.to))) {
    if (const Seat seat = seat_named(folder, name); !contains(wish.to, seat)) {
      wish.to.push_back(seat);
    }
  }
  resend(session, wish);
  post_waiting(folder, home, Retry::hopeful, session.news());
  fail_if_unsent(session.news());
}

}  // namespace mwif::cli
