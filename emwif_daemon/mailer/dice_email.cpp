#include "emwif_daemon/mailer/dice_email.h"

#include <fmt/core.h>

#include "common/journal/inspect.h"

namespace mwif::server {
namespace {

std::string headline(const Notice& notice, const Event& cause) {
  if (takes_seat(cause.kind())) {
    return "Every seat is taken";
  }
  if (!is_throw(cause.kind())) {
    return notice.moment + ": the sealed dice are open";
  }
  return fmt::format("{}: {} {} by {}", notice.moment, name_of(cause.kind()), cause.serial(),
                     cause.receipt.document.player);
}

}  // namespace

DiceEmail dice_email(const Notice& notice, std::vector<Event> events, const SigningKey& key) {
  Bundle bundle{
      .letter = {.kind = LetterKind::dice, .game = notice.game, .game_name = notice.game_name},
      .events = std::move(events)};
  const Event& cause = bundle.events.back();
  const std::string title = headline(notice, cause);
  const Strings lines = quoted_lines(bundle);

  mail::Message message;
  message.subject = fmt::format("[{}] {}", notice.game_name, title);
  message.date = cause.receipt.document.time;
  message.thread = notice.game.text();
  message.file_name = fmt::format("{}-{:06}.mwif", notice.game.digest.brief(), cause.serial());
  message.text = fmt::format(
      "{}\n{}\n\n{}Now {}.\n\n"
      "You need do nothing with this email. To check it, save it and run\n"
      "  mwif-pbem verify FILE\n"
      "in the game's folder. Elsewhere, add --server-key with the key that the server "
      "publishes.\n\n"
      "{}\n",
      notice.game_name, title, lines.empty() ? "" : join(lines, "\n") + "\n\n", notice.due,
      sign_off(bundle));
  return {std::move(message), write_bundle(std::move(bundle), key)};
}

}  // namespace mwif::server
