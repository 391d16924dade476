#include "emwif_daemon/mailer/dice_email.h"

#include <fmt/core.h>

#include "common/journal/inspect.h"
#include "common/mail/caption.h"

namespace mwif::server {
namespace {

std::string headline(const std::vector<Notice>& notices, const std::vector<Event>& events) {
  const Event& cause = events.back();
  const std::string& moment = notices.back().moment;
  const auto is_result = [](const Event& event) {
    return is_throw(event.kind()) || event.kind() == Kind::answer;
  };
  if (std::ranges::any_of(notices, [&](const Notice& notice) {
        return !notice.told.empty() &&
               !is_result(*std::ranges::find(events, notice.events.back(), &Event::serial));
      })) {
    return moment + ": a change to the game";
  }
  if (takes_seat(cause.kind())) {
    return "Every seat is taken";
  }
  if (cause.kind() == Kind::start) {
    return "The game has started";
  }
  if (notices.size() == 1) {
    return is_result(cause) ? fmt::format("{}: {} {} by {}", moment, name_of(cause.kind()),
                                          cause.serial(), cause.receipt.document.player)
                            : moment + ": the sealed dice are open";
  }
  Strings players;
  std::size_t results = 0;
  for (const Event& event : events) {
    const std::string& player = event.receipt.document.player;
    results += is_result(event) ? 1U : 0U;
    if (is_result(event) && !contains(players, player)) {
      players.push_back(player);
    }
  }
  return fmt::format("{}: {} for {}", moment, counted(results, "result"), in_words(players));
}

/// The bundle's throws. Where they are from several phases, each phase has a heading.
std::string results_text(const std::vector<Notice>& notices, const Bundle& bundle) {
  const Strings lines = quoted_lines(bundle);
  auto line = lines.begin();
  std::vector<std::pair<std::string, Strings>> phases;
  for (const Event& event : bundle.events) {
    if (!is_throw(event.kind())) {
      continue;
    }
    const auto notice = std::ranges::find_if(
        notices, [&](const Notice& one) { return contains(one.events, event.serial()); });
    if (phases.empty() || phases.back().first != notice->moment) {
      phases.push_back({notice->moment, {}});
    }
    phases.back().second.push_back(*line++);
  }
  std::string text;
  for (const auto& [moment, own] : phases) {
    text += fmt::format("{}{}\n\n", phases.size() > 1 ? moment + "\n" : "", join(own, "\n"));
  }
  for (const Notice& notice : notices) {
    text += notice.told.empty() ? "" : join(notice.told, "\n") + "\n\n";
  }
  return text;
}

}  // namespace

DiceEmail dice_email(const std::vector<Notice>& notices, std::vector<Event> events,
                     const SigningKey& key) {
  const Notice& last = notices.back();
  Bundle bundle{
      .letter = {.kind = LetterKind::dice, .game = last.game, .game_name = last.game_name},
      .events = std::move(events)};
  const std::string title = headline(notices, bundle.events);

  mail::Message message;
  message.subject = fmt::format("[{}] {}", last.game_name, title);
  message.game = last.game;
  message.kind = LetterKind::dice;
  message.file_name =
      fmt::format("{}-{:06}.mwif", last.game.digest.brief(), bundle.events.back().serial());
  message.text = fmt::format("{}\n{}\n\n{}After this, {}.\n\n{} {}\n{}\n\n{}\n", last.game_name,
                             title, results_text(notices, bundle), last.due,
                             last.told.empty() ? mail::nothing_to_do : mail::something_to_do,
                             mail::how_to_check, mail::how_in_the_app, sign_off(bundle));
  return {std::move(message), write_bundle(std::move(bundle), key)};
}

}  // namespace mwif::server
