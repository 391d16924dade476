#include <condition_variable>
#include <mutex>

#include "common/platform/cancellation.h"
#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/folder/stored_messages.h"
#include "mwif_pbem/play/mail/fetch.h"
#include "mwif_pbem/play/mail/table_talk.h"
#include "mwif_pbem/play/session/typed_names.h"

namespace mwif {
namespace {

api::FetchResult fetch_once(api::Call& call, bool rescan) {
  Fetched fetched = fetch_everything(call.session(), call.home(), rescan);
  return {fetched.events, call.folder().state().serial(), fetched.in_step,
          std::move(fetched.haul.tally), std::move(fetched.haul.arrivals)};
}

/// What two reports of one trouble share. A server's failure may say how long it took.
std::string gist_of(const Error& problem) {
  return problem.fault() == Fault::temporary ? problem.code() : problem.what();
}

class Watch {
 public:
  using Round = api::Reply<api::FetchResult>;

  Watch(api::Call& call, const api::WatchRequest& request) : call_(&call), request_(request) {}

  api::FetchResult run(const std::function<void(const Round&)>& on_fetch) {
    // What is wrong with the folder itself cannot be waited out.
    call_->open(call_->settings().folder, Use::read);
    while (true) {
      Round round = fetch();
      const std::vector<Error> lasting = sift(round.problems);
      if (!over_ && lasting.empty() && !std::exchange(told_, true)) {
        round.news.notices.push_back(
            {api::watch_waits, prose("Waiting for your move, and looking every {pause}.",
                                     counted(static_cast<std::size_t>(request_.every), "second"))});
      }
      on_fetch(round);
      call_->news().problems = lasting;
      if (over_ || !lasting.empty()) {
        break;
      }
      pause();
    }
    call_->open(call_->settings().folder, Use::read);
    call_->add_standing();
    total_.serial = call_->folder().state().serial();
    return total_;
  }

 private:
  Round fetch() {
    Round round;
    try {
      call_->open(call_->settings().folder, Use::write);
      round.result = fetch_once(*call_, request_.rescan && !total_.mailbox);
      add_to_total(*round.result);
      over_ = is_wait_over(call_->folder(), call_->home());
      tell_what_is_lacking();
    } catch (const Error& error) {
      call_->news().problems.push_back(error);
    }
    call_->fail_if_unsent();
    call_->report_to(round);
    call_->close();
    return round;
  }

  void add_to_total(const api::FetchResult& fetched) {
    total_.events += fetched.events;
    total_.in_step = fetched.in_step;
    std::ranges::copy(fetched.received, std::back_inserter(total_.received));
    if (const auto& tally = fetched.mailbox) {
      const mailbox::Tally before = total_.mailbox.value_or(mailbox::Tally());
      total_.mailbox = {tally->folders, before.looked_at + tally->looked_at,
                        before.downloaded + tally->downloaded};
    }
  }

  void tell_what_is_lacking() {
    const Folder& folder = call_->folder();
    const Strings lacking =
        contains(folder.now().due(), folder.seat()) ? status_of(folder).missing : Strings();
    if (std::exchange(lacking_, lacking) != lacking && !lacking.empty() && !over_) {
      call_->news().tell("mail-missing",
                         prose("It is your move once you have {emails}. {}",
                               in_words(few_of(lacking)), advice_on_missing(folder)));
    }
  }

  /// Leaves what can be waited out and is new since the last round. Returns what cannot be.
  std::vector<Error> sift(std::vector<Error>& problems) {
    std::vector<Error> lasting;
    const Strings known = std::exchange(troubles_, {});
    for (const Error& problem : std::exchange(problems, {})) {
      troubles_.push_back(gist_of(problem));
      if (!can_wait_out(problem)) {
        lasting.push_back(problem);
      } else if (!contains(known, gist_of(problem))) {
        problems.push_back(problem);
      }
    }
    return lasting;
  }

  void pause() const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(
        lock, call_->settings().cancel, std::chrono::seconds(request_.every), [] { return false; });
    stop_if_cancelled();
  }

  api::Call* call_;
  api::WatchRequest request_;
  api::FetchResult total_;
  Strings troubles_;
  Strings lacking_;
  bool told_ = false;
  bool over_ = false;
};

}  // namespace

api::Reply<api::FetchResult> Client::fetch(const api::FetchRequest& request) {
  return runner_->in_game({Use::write, api::Effect::fetches}, [&](api::Call& call) {
    if (!request.server.empty()) {
      call.session().look_at(parse_server_url(request.server));
    }
    return fetch_once(call, request.rescan);
  });
}

api::Reply<api::FetchResult> Client::watch(
    const api::WatchRequest& request,
    const std::function<void(const Reply<api::FetchResult>&)>& on_fetch) {
  const Prose misuse = api::misuse_if(request.every < 1 || request.every > day_seconds,
                                      "the pause is from a second to a day");
  Reply<api::FetchResult> reply = runner_->anywhere(
      misuse, [&](api::Call& call) { return Watch(call, request).run(on_fetch); });
  reply.news.may_mail = reply.result.has_value();
  return reply;
}

api::Reply<api::Received> Client::receive(const api::ReceiveRequest& request) {
  const Prose misuse = api::misuse_if(request.files.empty(), "there is no file to receive");
  return runner_->in_game({Use::write, api::Effect::moves_on, misuse}, [&](api::Call& call) {
    Haul haul = call.session().receive(request.files);
    return api::Received{std::move(haul.arrivals), haul.passed_over};
  });
}

api::Reply<api::Sent> Client::send() {
  return runner_->in_game({Use::write, api::Effect::mails}, [](api::Call& call) {
    call.session().tidy();
    const bool by_hand = !post_waiting(call.folder(), call.home(), Retry::all, call.news());
    call.fail_if_unsent();
    api::Sent sent{call.news().sent, {}, status_of(call.folder()).unsent, by_hand};
    if (by_hand && !sent.unsent.empty() && call.news().problems.empty()) {
      call.news().problems.push_back(lack_of_account(call.home(), mail::Protocol::smtp));
    }
    return sent;
  });
}

api::Reply<api::Sent> Client::mark_sent() {
  return runner_->in_game({Use::write, api::Effect::mails}, [](api::Call& call) {
    call.session().tidy();
    // One that was written just now has not been sent by anyone.
    std::vector<WrittenEmail> marked = mark_as_sent(call.folder(), call.news().emails);
    return api::Sent{{}, std::move(marked), status_of(call.folder()).unsent};
  });
}

api::Reply<api::Nothing> Client::resend(const api::ResendRequest& request) {
  const Prose misuse =
      api::misuse_if(request.all && request.to.empty(),
                     prose("{} needs {}", Act::with_all, Action{Act::with_to, {"NAME"}}));
  return runner_->in_game({Use::write, api::Effect::mails, misuse}, [&](api::Call& call) {
    Folder& folder = call.folder();
    ResendWish wish{request.numbers, {}, {}, request.all, request.briefing};
    if (!request.from.empty()) {
      wish.from = seat_named(folder, request.from);
    }
    for (const std::string& name : request.to) {
      if (const Seat seat = seat_named(folder, name); !contains(wish.to, seat)) {
        wish.to.push_back(seat);
      }
    }
    mwif::resend(call.session(), wish);
    post_waiting(folder, call.home(), Retry::hopeful, call.news());
    call.fail_if_unsent();
    return api::Nothing();
  });
}

api::Reply<api::PastEmails> Client::past_emails() {
  return runner_->in_game({Use::read, api::Effect::mails}, [](api::Call& call) {
    return api::PastEmails{mwif::past_emails(call.folder())};
  });
}

api::Reply<api::MessageList> Client::say(const api::SayRequest& request) {
  const api::Guarded guarded{"say", api::arguments_of(to_hex(request.text), request.to),
                             request.attach};
  return runner_->in_game({Use::write, api::Effect::talks, {}, guarded}, [&](api::Call& call) {
    return api::MessageList{
        {mwif::say(call.session(), {request.text, request.to, request.attach})}};
  });
}

api::Reply<api::MessageList> Client::messages() {
  return runner_->in_game(
      {Use::read}, [](api::Call& call) { return api::MessageList{messages::all(call.folder())}; });
}

}  // namespace mwif
