#include "mwif_pbem/post/in/mail_sorter.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/mail/text_bounce.h"
#include "common/mail/wrappings.h"
#include "common/platform/cancellation.h"
#include "mwif_pbem/mailbox/pile.h"
#include "mwif_pbem/post/email_checks.h"

namespace mwif {
namespace {

/// Compressed data unpacks to about a thousand times its size, so this much can reach the limit.
constexpr std::size_t costliest_payload = limits::bundle_bytes / 1024;
constexpr const char* passed_over_notice = "mail-passed-over";
constexpr const char* save_it_whole =
    "Save the whole email as a file (.eml), or save its attachment (.mwif).";

/// Whether the tools have named some game in it. A reply to a game's email does too.
bool names_a_game(const mail::Reading& reading) { return has_text(reading.clues, "mwif-pbem"); }

Error without_payload(const std::string& source, const mail::Reading& reading) {
  if (reading.unopened) {
    return reading.unopened->at(source);
  }
  if (reading.promises_payload || names_a_game(reading)) {
    return damaged("its attachment is missing or unreadable").at(source);
  }
  return {Fault::refused, "not-game-mail", source + " is not a game email", save_it_whole};
}

Prose bounce_notice(const mail::Bounce& bounce) {
  constexpr std::size_t longest = 300;
  return prose(
      R"(A mail server reports that an email of this game did not reach {address}: "{reason}". {} sends it again.)",
      in_quotes(bounce.address), valid_utf8(bounce.reason.substr(0, longest)), Act::resend);
}

/// Most are replies. But Gmail and Outlook.com can put a link to a shared drive in place of an
/// attachment, and a player who sends by hand can forget it.
Prose unread_notice(const std::string& source, const Error& error, const mail::Reading& reading) {
  if (reading.deliveries.empty() && !reading.unopened) {
    return prose(
        "Passed over {file}, from {address}: it has this game's subject, and no attachment of the "
        "game's. Read it in your mail program. If it was meant as a move, ask its sender to run "
        "{}.",
        source, in_quotes(reading.headers.from), Act::resend);
  }
  return prose("Passed over an email from {address} with this game's subject: {cause}. {advice}",
               in_quotes(reading.headers.from), std::string(error.what()), error.hint());
}

}  // namespace

Sorter::Sorter(const std::optional<GameId>& game, News& news, Handler handler)
    : game_(game ? game->digest.brief() : ""), news_(&news), handler_(std::move(handler)) {}

mailbox::Reader Sorter::reader() {
  return {[this](const std::string& source, Bytes message) { sort(source, std::move(message)); },
          [this](const Error& error) {
            ++wanted_;
            news_->problems.push_back(error);
          }};
}

void Sorter::expect(std::function<bool(const mail::Headers&)> is_expected) {
  is_expected_ = std::move(is_expected);
}

void Sorter::sort(const std::string& source, Bytes message) {
  stop_if_cancelled();
  mail::Reading reading;
  try {
    const std::vector<mail::Bounce> noted = mail::text_bounces(message);
    reading = mail::read(std::move(message));
    reading.bounces = reading.bounces.empty() ? noted : reading.bounces;
  } catch (const Error& error) {
    reader().miss(error.at(source));
    return;
  }
  reading.promises_payload = reading.promises_payload || source.ends_with(".mwif");
  for (const mail::Bounce& bounce : reading.bounces) {
    if (!game_.empty() && has_text(reading.clues, game_)) {
      news_->tell("bounce", bounce_notice(bounce));
    }
  }
  if (reading.deliveries.empty()) {
    judge(without_payload(source, reading), reading, source);
  } else if (reading.unopened) {
    news_->tell(passed_over_notice,
                prose("Passed over a part of {file}: {cause}. {advice}", source,
                      std::string(reading.unopened->what()), reading.unopened->hint()));
  }
  wasted_ = 0;
  for (const mail::Delivery& delivery : reading.deliveries) {
    // No one attachment shuts out the rest, and a message wastes the work of two full ones at most.
    if (wasted_ > costliest_payload) {
      reader().miss(
          {Fault::refused, "too-large",
           source + ": too many of its attachments are of no use here, so the rest were not opened",
           "Save those that you want (.mwif), each as a file of its own."});
      return;
    }
    try {
      handler_(delivery, source);
      ++wanted_;
    } catch (const Error& error) {
      if (is_local(error)) {
        throw;
      }
      judge(error.at(source), reading, source);
      doubt(delivery);
    }
  }
}

std::string Sorter::sort_payload(const std::string& source, Bytes payload) {
  stop_if_cancelled();
  try {
    handler_({std::move(payload), {}}, source);
    ++wanted_;
    return "";
  } catch (const Error& error) {
    if (is_local(error)) {
      throw;
    }
    reader().miss(error.at(source));
    return error.code();
  }
}

void Sorter::doubt(const mail::Delivery& delivery) {
  wasted_ += std::min(delivery.payload.size(), costliest_payload);
}

void Sorter::judge(const Error& error, const mail::Reading& reading, const std::string& source) {
  const bool this_game = !game_.empty() && has_text(reading.clues, game_);
  const bool other_game = !game_.empty() && !this_game && names_a_game(reading);
  bool passed = contains(Strings{"other-game", "not-game-mail", "not-invitation", "no-identity"},
                         error.code());
  if (error.code() == "not-yours") {
    // A message is for some of a game's players only.
    passed = !this_game || has_text(reading.clues, name_of(LetterKind::message) + " " + game_);
  } else if (error.code() == "damaged" || error.code() == newer_format) {
    // A bounce quotes only the start of an email, and a reply only its text.
    passed = other_game || !reading.bounces.empty() ||
             (reading.deliveries.empty() && !reading.promises_payload);
  } else if (error.code() == mail::unopened_code) {
    passed = other_game || !reading.promises_payload;
  }
  if (!passed) {
    reader().miss(error);
    return;
  }
  ++passed_over_;
  last_reason_ = error;
  if (is_expected_ && is_expected_(reading.headers) && error.code() != "other-game") {
    news_->tell(passed_over_notice, unread_notice(source, error, reading));
  }
}

void Sorter::sort_files(const std::vector<Path>& paths) {
  for (const Path& path : paths) {
    mailbox::read_pile(path, reader());
  }
  if (wanted_ > 0) {
    return;
  }
  if (passed_over_ == 1) {
    news_->problems.push_back(last_reason_.value());
    passed_over_ = 0;
    return;
  }
  news_->problems.emplace_back(
      Fault::refused, "not-game-mail",
      passed_over_ == 0 ? "there is no file in " + paths.front().string()
                        : fmt::format("none of these {} messages is {}", passed_over_,
                                      game_.empty() ? "a game email that can be used here"
                                                    : "an email of this game"),
      save_it_whole);
  passed_over_ = 0;
}

}  // namespace mwif
