#include "mwif_pbem/cli/watch_command.h"

#include <fmt/core.h>

#include <thread>

#include "common/platform/shell.h"
#include "mwif_pbem/cli/mail_commands.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/play/review/status.h"

namespace mwif::cli {
namespace {

/// What two reports of one trouble share. A server's failure may say how long it took.
std::string gist_of(const Error& problem) {
  return problem.fault() == Fault::temporary ? problem.code() : problem.what();
}

class Watch {
 public:
  Watch(const Home& home, const Options& options, News& news)
      : home_(&home), options_(&options), identity_(home.identity()), news_(&news) {}

  /// Fetches once. Returns whether the wait is over, for good or ill.
  bool round() {
    Output said;
    bool over = false;
    try {
      Session session(options_->folder, identity_, *news_);
      over = fetch_in(session, said);
    } catch (const Error& error) {
      news_->problems.push_back(error);
    }
    fail_if_unsent(*news_);
    if (!over && !told_ && std::ranges::all_of(news_->problems, can_wait_out)) {
      told_ = true;
      news_->notices.push_back(
          fmt::format("Waiting for your move, and looking every {}. Ctrl-C stops.",
                      counted(static_cast<std::size_t>(options_->every), "second")));
    }
    report(said);
    return over || !news_->problems.empty();
  }

  void finish(Output& out) {
    const Folder folder(options_->folder, identity_, Use::read);
    Output said;
    if (options_->json) {
      show_fetched(folder, total_, out);
      show_news(folder, *news_, out);
      out.set("emails", Json::array());
    } else if (news_->problems.empty()) {
      show_next(folder, said);
    }
    static_cast<void>(said.print(false, {}));
    variables_ = {{"MWIF_GAME", folder.terms().charter().name},
                  {"MWIF_FOLDER", full_path(folder.path())},
                  {"MWIF_STATUS", name_of(folder.state().status)},
                  {"MWIF_PHASE", folder.now().phase().title()}};
  }

  /// What the player's command is told. Other people's text never becomes part of it.
  [[nodiscard]] const std::map<std::string, std::string>& variables() const { return variables_; }

 private:
  bool fetch_in(Session& session, Output& said) {
    const Folder& folder = session.folder();
    const Fetched fetched =
        fetch_everything(session, *home_, options_->rescan && !total_.haul.tally);
    total_.events += fetched.events;
    std::ranges::copy(fetched.haul.arrivals, std::back_inserter(total_.haul.arrivals));
    if (const auto& tally = fetched.haul.tally) {
      const mailbox::Tally before = total_.haul.tally.value_or(mailbox::Tally());
      total_.haul.tally = {tally->folders, before.looked_at + tally->looked_at,
                           before.downloaded + tally->downloaded};
    }
    if (!options_->json) {
      if (fetched.events > 0 || !fetched.haul.arrivals.empty()) {
        show_fetched(folder, fetched, said);
      }
      show_news(folder, *news_, said);
      news_->chapters.clear();
      news_->changes.clear();
      news_->emails.clear();
      news_->sent.clear();
    }
    const bool over = is_wait_over(folder, *home_);
    const Strings lacking =
        contains(folder.now().due(), folder.seat()) ? status_of(folder).missing : Strings();
    if (std::exchange(lacking_, lacking) != lacking && !lacking.empty() && !over) {
      news_->notices.push_back(fmt::format("It is your move once you have {}. {}",
                                           in_words(few_of(lacking)), how_to_get_missing(folder)));
    }
    return over;
  }

  /// Prints what can be waited out, unless the last round met the same, and keeps the rest.
  void report(Output& said) {
    News told{.notices = std::exchange(news_->notices, {})};
    Strings troubles;
    std::erase_if(news_->problems, [&](const Error& problem) {
      if (can_wait_out(problem) && !contains(troubles_, gist_of(problem))) {
        told.problems.push_back(problem);
      }
      troubles.push_back(gist_of(problem));
      return can_wait_out(problem);
    });
    troubles_ = std::move(troubles);
    static_cast<void>(said.print(false, told));
  }

  const Home* home_;
  const Options* options_;
  Identity identity_;
  News* news_;
  Fetched total_;
  Strings troubles_;
  Strings lacking_;
  bool told_ = false;
  std::map<std::string, std::string> variables_;
};

}  // namespace

void watch(const Home& home, const Options& options, News& news, Output& out) {
  // What is wrong with the folder itself cannot be waited out.
  static_cast<void>(Folder(options.folder, home.identity(), Use::read));
  Watch waiting(home, options, news);
  while (!waiting.round()) {
    std::this_thread::sleep_for(std::chrono::seconds(options.every));
  }
  waiting.finish(out);
  if (!options.then.empty() && news.problems.empty()) {
    within("your --run command", [&] { shell::run(options.then, waiting.variables()); });
  }
}

}  // namespace mwif::cli
