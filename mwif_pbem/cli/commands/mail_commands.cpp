#include <fmt/core.h>

#include "common/platform/shell.h"
#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_repeats_listed = 3;
constexpr std::size_t most_past_listed = 20;
constexpr const char* about_saved =
    "An email (.eml), its attachment (.mwif), an mbox, a folder or Maildir, or - for the standard "
    "input";

bool brings_nothing(const inbox::Arrival& arrival) {
  return arrival.fate == inbox::Fate::duplicate || arrival.fate == inbox::Fate::checked;
}

/// Those that bring nothing get a line each only where the player has `named` a few.
void show_arrivals(const std::vector<inbox::Arrival>& arrivals, bool named, Output& out) {
  constexpr std::array<std::string_view, 5> meanings = {
      "verified and applied", "verified, and holds nothing new",
      "verified, and held until an earlier email or `mwif-pbem fetch` brings the events before it",
      "verified, and sealed until every player has finished the phase", "verified"};
  const auto repeats = static_cast<std::size_t>(std::ranges::count_if(arrivals, brings_nothing));
  const bool brief = !named || repeats > most_repeats_listed;
  for (const inbox::Arrival& arrival : arrivals) {
    // A new message speaks for itself.
    if ((!brief || !brings_nothing(arrival)) &&
        (arrival.kind != LetterKind::message || arrival.fate != inbox::Fate::applied)) {
      out.line(fmt::format("The {} email from {} is {}.", name_of(arrival.kind), arrival.sender,
                           meanings.at(static_cast<std::size_t>(arrival.fate))));
    }
  }
  if (brief && repeats > 0) {
    out.line(fmt::format("Verified {} nothing new.",
                         counted(repeats, "email that holds", "emails that hold")));
  }
}

void show_fetched(const api::FetchResult& fetched, Output& out) {
  if (fetched.in_step) {
    out.line(
        fmt::format("The journal is up to date, with {}.",
                    fetched.events == 0 ? "nothing new" : counted(fetched.events, "new event")));
  }
  if (const auto& tally = fetched.mailbox) {
    const std::string own = fetched.received.empty()
                                ? "nothing to receive"
                                : counted(fetched.received.size(), "email") + " of this game";
    out.line(fmt::format("Read {}: {}.", in_words(tally->folders),
                         tally->looked_at == 0
                             ? "no new mail"
                             : counted(tally->looked_at, "new message") + ", with " + own));
  }
  show_arrivals(fetched.received, false, out);
}

/// Unlike other commands it prints as it goes. Other people's text never becomes part of `then`.
void run_watch(Run& run, const api::WatchRequest& request, const std::string& then) {
  Output& out = run.out();
  api::Reply<api::FetchResult> reply =
      run.client().watch(request, [&](api::Reply<api::FetchResult> round) {
        if (round.result && (round.result->events > 0 || !round.result->received.empty())) {
          show_fetched(*round.result, out);
        }
        for (Notice& notice : round.news.notices) {
          notice.message += notice.code == api::watch_waits ? " Ctrl-C stops." : "";
        }
        out.add(std::move(static_cast<api::Outcome&>(round)));
        out.flush();
      });
  const std::optional<api::Overview> game = std::exchange(reply.standing, {});
  run.take(std::move(reply));
  if (!game) {
    return;
  }
  show_standing(*game, out);
  out.flush();
  if (!then.empty()) {
    within("your --run command", [&] {
      shell::run(then, {{"MWIF_GAME", shell::as_text(game->name)},
                        {"MWIF_FOLDER", rpc::full_path(run.settings().folder)},
                        {"MWIF_STATUS", name_of(game->status)},
                        {"MWIF_PHASE", shell::as_text(game->phase_title)}});
    });
  }
}

void declare_fetch(Command fetch) {
  struct Flags {
    api::FetchRequest once;
    bool watches = false;
    int every = api::WatchRequest().every;
    std::string then;
  };
  auto& flags = fetch.request<Flags>();
  fetch.flag("--rescan", flags.once.rescan, "Look again at mail that an earlier fetch has seen");
  fetch.text("--server", flags.once.server, "URL",
             "First ask this dice server, to which the game has moved");
  const Option watch = fetch.flag("--watch", flags.watches,
                                  "Keep fetching until it is your move, or the game is over");
  fetch.number("--every", flags.every, "SECONDS", "The pause between two fetches (default: 60)")
      .within(1, static_cast<int>(day_seconds))
      .needs(watch);
  fetch.text("--run", flags.then, "COMMAND", "Run this when the wait is over").needs(watch);
  fetch.runs([&flags](Run& run) {
    if (flags.watches) {
      run_watch(run, {flags.every, flags.once.rescan}, flags.then);
    } else if (const auto fetched = run.take(run.client().fetch(flags.once))) {
      show_fetched(*fetched, run.out());
    }
  });
}

void declare_receive(Command command) {
  auto& request = command.request<api::ReceiveRequest>();
  command.files("FILE", request.files, "", about_saved).required();
  command.runs([&request](Run& run) {
    if (const auto received = run.take(run.client().receive(request))) {
      show_arrivals(received->received, true, run.out());
      show_passed_over(received->passed_over, run.out());
    }
  });
}

void declare_verify(Command command) {
  auto& request = command.request<api::VerifyRequest>();
  command.files("FILE", request.files, "", about_saved).required();
  command.text("--server-key", request.server_key, "KEY",
               "The dice server's key, or a file that holds it");
  command.path("--unpack", request.unpack, "DIR",
               "Write one email's signed documents there, for ssh-keygen");
  command.runs([&request](Run& run) {
    const api::Verification found =
        run.take(run.client().verify(request)).value_or(api::Verification());
    for (const api::VerifiedEmail& email : found.emails) {
      show_verified(email, run.out());
      if (email.unpacked) {
        run.line("  Its signed documents are in " + request.unpack.string());
      }
    }
    show_passed_over(found.passed_over, run.out());
  });
}

void show_sent(const api::Sent& sent, Output& out) {
  if (sent.marked) {
    for (const WrittenEmail& email : *sent.marked) {
      out.line(fmt::format("Marked as sent to {}: {}", in_words(email.to), email.subject));
    }
    if (sent.marked->empty()) {
      out.line("No email was waiting.");
    }
  } else if (sent.by_hand && out.outcome().news.emails.empty() && !sent.unsent.empty()) {
    show_unsent(sent.unsent, out);
  } else if (sent.sent.empty() && out.outcome().problems.empty()) {
    out.line("No email is waiting.");
  }
}

void declare_send(Command command) {
  auto& by_hand = command.request<bool>();
  command.flag("--mark", by_hand, "Send nothing: you have sent them by hand");
  command.runs([&by_hand](Run& run) {
    if (const auto sent = run.take(by_hand ? run.client().mark_sent() : run.client().send())) {
      show_sent(*sent, run.out());
    }
  });
}

void show_past(const std::vector<PastEmail>& emails, bool all, Output& out) {
  const std::size_t hidden = all ? 0 : emails.size() - std::min(emails.size(), most_past_listed);
  if (emails.empty() || hidden > 0) {
    out.line(emails.empty() ? "This folder holds no turn email."
                            : fmt::format("--all also lists the {} before these.", hidden));
  }
  for (const PastEmail& email : std::span(emails).subspan(hidden)) {
    out.line(fmt::format(
        "{:>6}  {} from {}{}", email.number, email.title, email.from,
        email.may_lack.empty() ? "" : "; " + in_words(email.may_lack) + " may lack it"));
  }
}

void declare_resend(Command command) {
  auto& request = command.request<api::ResendRequest>();
  auto& lists = command.request<bool>();
  const Option numbers = command.numbers("NUMBER", request.numbers, "As --list shows it");
  const Option to = command.list("--to", request.to, "NAME",
                                 "To this player only. By itself: every email that they may lack");
  const Option from = command.text("--from", request.from, "NAME", "This player's latest");
  command.flag("--all", request.all, "Every email, with all its attachments")
      .excludes(numbers)
      .excludes(from);
  command
      .flag("--briefing", request.briefing,
            "The whole game, for a player who has lost their folder")
      .needs(to)
      .excludes(numbers)
      .excludes(from);
  command.flag("--list", lists, "Only list the emails, and who may lack them")
      .excludes(numbers)
      .excludes(to)
      .excludes(from);
  command.runs([&request, &lists](Run& run) {
    if (!lists) {
      run.take(run.client().resend(request));
    } else if (const auto past = run.take(run.client().past_emails())) {
      show_past(past->emails, request.all, run.out());
    }
  });
}

}  // namespace

void add_mail_commands(Command program) {
  declare_fetch(program.command(
      "fetch", "Bring the journal up to date, and collect from the dice server and your mailbox"));
  declare_receive(program.command("receive", "Verify and apply saved emails, in any order"));
  declare_verify(program.command("verify", "Check emails offline, and change nothing"));
  declare_send(program.command("send", "Send the emails that are waiting in the outbox"));
  declare_resend(program.command(
      "resend", "Send a turn email again, your own or another player's (default: your latest)"));
}

}  // namespace mwif::cli
