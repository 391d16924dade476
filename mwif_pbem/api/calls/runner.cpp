#include "mwif_pbem/api/calls/runner.h"

#include "common/platform/cancellation.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/api/calls/chapters.h"
#include "mwif_pbem/api/calls/overview_of.h"
#include "mwif_pbem/folder/damage.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/play/session/follow_up.h"
#include "mwif_pbem/post/send_queue.h"

namespace mwif {
namespace api {
namespace {

template <class List>
void move_onto(List& list, List& more) {
  std::ranges::move(std::exchange(more, {}), std::back_inserter(list));
}

void check_seen(const Folder& folder, const std::string& seen) {
  if (!seen.empty() && seen != point_in(folder)) {
    refuse("stale", "the game has moved on since you last saw it",
           "Nothing was done twice, and nothing is lost. Look where it stands now.");
  }
}

bool has_untried_email(const Folder& folder) {
  return std::ranges::any_of(tray::waiting(folder),
                             [](const tray::Waiting& email) { return email.problem.empty(); });
}

/// Runs `work`, and makes a problem of whatever ends it.
void catching(Outcome& outcome, const std::function<void()>& work) {
  try {
    work();
  } catch (const Unconfirmed& stop) {
    outcome.confirmation = stop.confirmation;
  } catch (const std::exception&) {
    outcome.problems.push_back(caught_error());
  }
}

}  // namespace

Error caught_error() {
  try {
    throw;
  } catch (const Error& error) {
    return damage::with_cure(error);
  } catch (const Cancelled&) {
    return {Fault::temporary, "cancelled", "it was cancelled",
            "What it had done stands. Asking for the same again finishes it."};
  } catch (const std::bad_alloc&) {
    return {Fault::refused, "no-memory", "there is not enough memory for this"};
  } catch (const std::exception& error) {
    return {Fault::refused, "internal", std::string("internal error: ") + error.what(),
            "This is a bug in mwif-pbem. Please report it."};
  }
}

bool Report::empty() const {
  return notices.empty() && changes.empty() && chapters.empty() && emails.empty() && sent.empty() &&
         unsent.empty() && messages.empty();
}

void Report::add(Report later) {
  // A call that is made again after a confirmation says some things again.
  const Strings told = texts_of(notices);
  std::erase_if(later.notices,
                [&](const Notice& notice) { return contains(told, notice.message.text()); });
  move_onto(notices, later.notices);
  move_onto(changes, later.changes);
  move_onto(chapters, later.chapters);
  move_onto(flagged, later.flagged);
  move_onto(vassal_files, later.vassal_files);
  may_mail = may_mail || later.may_mail;
  move_onto(emails, later.emails);
  move_onto(sent, later.sent);
  move_onto(unsent, later.unsent);
  move_onto(messages, later.messages);
}

const Error& gravest(const std::vector<Error>& problems) {
  return *std::ranges::max_element(problems, {}, [](const Error& error) {
    return error.fault() == Fault::temporary ? 0 : static_cast<int>(error.fault());
  });
}

void Outcome::fail() const {
  if (!problems.empty()) {
    throw Error(gravest(problems));
  }
  if (confirmation) {
    refuse("unconfirmed", "it needs a confirmation: " + join(texts_of(confirmation->doubts), " "));
  }
  refuse("repeat", "it had taken place before, and was not repeated");
}

Prose misuse_if(bool wrong, Prose complaint) { return wrong ? std::move(complaint) : Prose(); }

Call::Call(const Settings& settings, Outcome& outcome)
    : settings_(&settings), outcome_(&outcome), home_(settings.home) {
  news_.progress = [&settings](std::string_view stage, std::size_t done, std::size_t all) {
    settings.progress(stage, done, all);
    stop_if_cancelled();
  };
}

void Call::open(const Path& path, Use use) { session_.emplace(path, home_.identity(), news_, use); }

void Call::in_game(const Manner& manner, const std::function<void()>& work) {
  const Effect effect = manner.effect;
  try {
    open(settings_->folder, manner.use);
  } catch (const Error& error) {
    if (!manner.can_only_read || !error.is_of_storage()) {
      throw;
    }
    open(settings_->folder, Use::read);
    work();
    return;
  }
  const Digest phase = folder().state().phase.id;
  const Serial latest = folder().me().latest;
  // A call that is made again, after a crash, can find its email written and not sent.
  bool made_before = false;
  const auto send_new_emails = [&] {
    if ((!news_.emails.empty() || outcome_->repeat || made_before) && effect != Effect::mails &&
        effect != Effect::fetches) {
      post_waiting(folder(), home_, Retry::hopeful, news_);
    }
  };
  const auto work_if_fresh = [&] {
    check_seen(folder(), settings_->seen);
    work();
  };
  try {
    if (manner.guarded) {
      outcome_->repeat = run_once(session(), *manner.guarded, settings_->encoding, work_if_fresh);
      guard_ = manner.guarded->call;
    } else {
      if (manner.use == Use::write) {
        forget_unreported(folder());
      }
      work_if_fresh();
    }
  } catch (const Error&) {
    send_new_emails();
    throw;
  } catch (const Unconfirmed&) {
    send_new_emails();
    throw;
  }
  made_before = effect != Effect::none && manner.use == Use::write &&
                folder().me().latest == latest &&
                (effect == Effect::throws || has_untried_email(folder()));
  send_new_emails();
  outcome_->news.may_mail = effect != Effect::none;
  // A throw that is made again may have ended its phase the first time.
  if (effect == Effect::throws
          ? folder().state().phase.id != phase || !contains(folder().now().due(), folder().seat())
          : effect >= Effect::moves_on) {
    add_standing();
  }
}

void Call::confirm(const std::string& answer, Notices doubts, const std::string& situation) {
  const std::string token = sha256(situation + join(texts_of(doubts), "\n")).brief();
  if (answer == unasked || answer == token || (answer.empty() && doubts.empty())) {
    return;
  }
  if (doubts.empty()) {
    doubts.push_back({"changed", "The game or your draft has changed since you were asked."});
  }
  throw Unconfirmed({std::move(doubts), token});
}

void Call::fail_if_unsent() { move_onto(news_.problems, news_.unsent); }

void Call::report_to(Outcome& outcome) {
  Report& report = outcome.news;
  news_.notices.clear();
  move_onto(report.notices, news_.noted);
  move_onto(report.emails, news_.emails);
  move_onto(report.sent, news_.sent);
  move_onto(report.unsent, news_.unsent);
  move_onto(report.messages, news_.messages);
  // What ended the call comes last.
  move_onto(news_.problems, outcome.problems);
  move_onto(outcome.problems, news_.problems);
  const Prose set_aside = changes::draft_set_aside();
  for (const std::string& line : std::exchange(news_.changes, {})) {
    report.changes.push_back(line == set_aside.text() ? set_aside : line);
  }
  if (session_) {
    tell_chapters(folder(), std::exchange(news_.chapters, {}), report);
  }
}

void Call::welcome() {
  post_waiting(folder(), home_, Retry::hopeful, news_);
  news_.chapters.clear();
  std::erase_if(news_.noted,
                [](const Notice& notice) { return notice.code == follow_up::moves_left_out; });
  news_.changes.clear();
  news_.messages.clear();
  outcome_->news.may_mail = true;
}

void Call::add_standing() {
  // The work is done, and a call that ended as cancelled would be made again.
  const Cancellation too_late({});
  if (news_.problems.empty()) {
    outcome_->standing = overview_of(folder());
  }
}

void Call::acknowledge() { mark_reported(folder(), guard_.value()); }

void Runner::run(Outcome& outcome, const Prose& misuse, const std::function<void(Call&)>& work) {
  unacknowledged_.reset();
  std::unique_ptr<Call> call;
  catching(outcome, [&] {
    if (!misuse.empty()) {
      throw Error(Fault::usage, "usage", misuse);
    }
    const Cancellation cancellation(settings_.cancel);
    const TextReading reading(settings_.encoding, [&](const Prose& notice) {
      if (!contains(call->news().notices, notice.text())) {
        call->news().tell("encoding", notice);
      }
    });
    stop_if_cancelled();
    call = std::make_unique<Call>(settings_, outcome);
    work(*call);
  });
  if (!call) {
    return;
  }
  catching(outcome, [&] { call->report_to(outcome); });
  if (call->awaits_acknowledgement()) {
    unacknowledged_ = std::move(call);
  }
  if (!settings_.acknowledges) {
    acknowledge();
  }
}

void Runner::acknowledge() {
  if (const std::unique_ptr<Call> call = std::move(unacknowledged_)) {
    // The call has succeeded. If the disk fails here, its next run is only taken for a repeat.
    Outcome unheard;
    catching(unheard, [&] { call->acknowledge(); });
  }
}

}  // namespace api

Client::Client(api::Settings settings)
    : runner_(std::make_unique<api::Runner>(std::move(settings))) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

void Client::acknowledge() { runner_->acknowledge(); }

}  // namespace mwif
