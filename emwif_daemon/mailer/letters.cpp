#include "emwif_daemon/mailer/letters.h"

#include <fmt/core.h>

#include <map>

#include "common/journal/wire.h"

namespace mwif::server {
namespace {

mail::Message plain_email(const std::string& subject, const std::string& text) {
  mail::Message message;
  message.subject = subject;
  message.text = text;
  return message;
}

}  // namespace

void add_unsubscribe(mail::Message& message, const std::string& url, const std::string& tag) {
  message.unsubscribe = fmt::format("{}/mail/{}/stop", url, tag);
  message.text +=
      fmt::format("\nTo get no more email from this server:\n{}\n", message.unsubscribe);
}

mail::Message confirmation_email(const std::string& server, const std::string& url,
                                 const std::string& tag) {
  return plain_email(
      "Do you want your dice results from " + server + "?",
      fmt::format("Someone has started a play-by-email wargame on the dice server\n{0}\nand has "
                  "given this address for one of its players.\n\n"
                  "If that is you, and you want the server's results and reminders by email,\nopen "
                  "this link and press the button:\n\n{0}/mail/{1}\n\n"
                  "The game does not wait for that. If you do nothing, this is the only "
                  "email\nthat you will ever get from here.\n",
                  url, tag));
}

mail::Message reminder_email(const Situation& game, const std::string& url, Time now) {
  const std::string& name = game.terms().charter().name;
  const std::string days =
      counted(static_cast<std::size_t>(days_between(game.state().time, now)), "day");
  mail::Message message =
      plain_email(fmt::format("[{}] {}: a reminder that it is your move", name, game.moment()),
                  fmt::format("{}\n{}\n\n{}. The last event was {} ago.\n\n"
                              "Open the game in the mwif-pbem app. Or, in the game's folder, run\n "
                              " mwif-pbem fetch\nIt says what to do, "
                              "or whose email you lack.\n\nThe game's page:\n{}{}{}\n",
                              name, game.moment(), game.who_is_due(), days, url, wire::pages_route,
                              game.terms().page()));
  message.game = game.terms().id();
  return message;
}

mail::Message parcel_email(const Situation& game, const wire::Waybill& waybill, Seat reader,
                           bool attached) {
  static const std::map<LetterKind, std::string> contents = {
      {LetterKind::turn, "moves"},
      {LetterKind::announcement, "an announcement"},
      {LetterKind::change, "news of the game"},
      {LetterKind::briefing, "earlier moves"},
      {LetterKind::question, "a question"},
      {LetterKind::message, "a message"}};
  const std::string& name = game.terms().charter().name;
  const bool due = game.state().status == Status::playing && contains(game.waited_for(), reader);
  const std::string title =
      fmt::format("{}: {} from {}{}", game.moment(), contents.at(waybill.kind),
                  game.state().member(waybill.from).name, due ? ", and it is your move" : "");
  mail::Message message = plain_email(
      fmt::format("[{}] {}", name, title),
      fmt::format("{}\n{}\n\nNow {}.\n\nOpen the game in the mwif-pbem app. Or, in the game's "
                  "folder, run\n  mwif-pbem fetch\n{}\nIt is "
                  "encrypted, and the dice server cannot read it.\n",
                  name, title, game.who_is_due(),
                  attached
                      ? "Or save this email or its attachment, and run\n  mwif-pbem receive FILE\n"
                      : "That collects it, since it is too large to attach.\n"));
  message.game = game.terms().id();
  message.kind = waybill.kind;
  message.file_name = attached ? fmt::format("{}-{:06}-{}.mwif", waybill.game.digest.brief(),
                                             waybill.event, name_of(waybill.kind))
                               : "";
  return message;
}

mail::Message test_email(const std::string& server) {
  return plain_email("A test from " + server,
                     "The operator of this dice server has sent this with `emwif "
                     "test-mail`.\nResult emails will come the same way.\n");
}

}  // namespace mwif::server
