#include <fmt/core.h>

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/crypto/age.h"
#include "common/journal/inspect.h"
#include "common/mail/mime.h"
#include "emwif_daemon/web/views.h"

namespace mwif::server {
namespace {

constexpr std::size_t most_emails = 5;
constexpr std::size_t unpacked_bytes = 16 * limits::mib;
constexpr const char* for_players = "A player checks that with mwif-pbem verify.";

std::string verdict_card(bool good, const std::string& heading, const std::string& html_below) {
  return fmt::format(R"(<section class="card {}" role="status"><h2>{}</h2>{}</section>)"
                     "\n",
                     good ? "good" : "bad", heading, html_below);
}

std::string paragraph(const std::string& text) {
  return text.empty() ? "" : "<p>" + players_text(text) + "</p>";
}

ReadBundle read_dice_bundle(ByteView payload) {
  if (age::looks_encrypted(payload)) {
    refuse("not-dice", "This is a player's email, which only the game's players can open.",
           for_players);
  }
  ReadBundle read;
  try {
    static_cast<void>(gunzip(payload, unpacked_bytes));
    read = read_bundle(payload);
  } catch (const Error& error) {
    reject("damaged", std::string("Its attachment cannot be read: ") + error.what() + ".",
           "It may have been cut short.");
  }
  if (read.bundle.letter.kind != LetterKind::dice) {
    refuse("not-dice", "This is not a dice email.", for_players);
  }
  return read;
}

std::string journal_verdict(const Store& store, const Bundle& bundle) {
  if (!store.game(bundle.letter.game)) {
    return "This server no longer holds the game.";
  }
  for (const Event& event : bundle.events) {
    if (store.answer_to(bundle.letter.game, event.receipt.document.request) != event.serial() ||
        store.record(bundle.letter.game, event.serial()).event.mark() != event.mark()) {
      reject(
          "fork",
          fmt::format("This server signed event #{}, but its journal now lacks it or has another.",
                      event.serial()),
          "Keep the email. Tell the players and the operator.");
    }
  }
  return "It agrees with this server's journal.";
}

std::string check_delivery(const About& about, const Store& store, const mail::Delivery& delivery) {
  try {
    const ReadBundle read = read_dice_bundle(delivery.payload);
    const Bundle& bundle = read.bundle;
    if (!read.intact) {
      reject("damaged", "Its attachment was changed after it was signed.");
    }
    if (bundle.letter.key != about.key) {
      reject("forged", "It was not signed by this server, but with the key " +
                           bundle.letter.key.fingerprint() + ".");
    }
    std::string lines;
    for (const Throw& thrown : inspect(bundle, about.key).throws) {
      lines += "<li>" + players_text(line_of(thrown)) + "</li>";
    }
    const bool compared = check_texts(bundle, delivery.texts);
    return verdict_card(
        true, "Genuine",
        paragraph(fmt::format("This server signed it, for the game {}. Its open dice were worked "
                              "out again, and are right.",
                              bundle.letter.game_name)) +
            "<ul>" + lines + "</ul>" +
            paragraph(compared ? "The email's text agrees with what was signed."
                               : "It came without its text, so believe only the lines above.") +
            paragraph(journal_verdict(store, bundle)));
  } catch (const Error& error) {
    if (error.code() == "storage") {
      throw;
    }
    const bool text = error.code() == "text-differs";
    return verdict_card(
        false, error.code() == "not-dice" ? "Not checked" : "Do not trust this email",
        paragraph(text ? std::string("Its text is false: ") + error.what() : error.what()) +
            paragraph(error.hint()));
  }
}

/// A form is MIME too, so the email is found in it as in any message that carries another.
std::string check_upload(const About& about, const Store& store, const HttpRequest& request) {
  const bool form = lower(request.content_type).starts_with("multipart/");
  const mail::Reading reading =
      mail::read((form ? "Content-Type: " + request.content_type + "\r\n\r\n" : "") + request.body);
  if (reading.deliveries.empty()) {
    return verdict_card(
        false, "Not checked",
        paragraph("There is no dice email's attachment in this. The signatures are in the "
                  "attachment, so the text alone proves nothing.") +
            paragraph(
                "Upload the saved email or its .mwif file, or paste the email's whole source."));
  }
  std::string cards;
  for (const mail::Delivery& delivery :
       std::span(reading.deliveries).first(std::min(most_emails, reading.deliveries.size()))) {
    cards += check_delivery(about, store, delivery);
  }
  return cards + (reading.deliveries.size() > most_emails
                      ? paragraph(fmt::format("Only the first {} were checked.", most_emails))
                      : "");
}

}  // namespace

HttpResponse check_page(const About& about, const Store& store, const HttpRequest& request) {
  return page(
      about, "Check a dice email",
      (request.method == "POST" ? check_upload(about, store, request) : "") +
          fmt::format(
              R"(<p>This checks that a result email is from this server, and that nobody has changed it. Nothing is kept.</p>
<form method="post" action="{}" enctype="multipart/form-data">
<label for="file">Upload the saved email (.eml), or its attachment (.mwif)</label>
<input type="file" id="file" name="file">
<label for="pasted">Or paste the email's source</label>
<textarea id="pasted" name="pasted" rows="8" spellcheck="false" placeholder="In your mail program: Show original, or View source"></textarea>
<button>Check</button>
</form>
<p class="dim">Here you take this server's word. To check the server itself, run <code>mwif-pbem verify</code> on your own machine.</p>
)",
              about.link("/check")));
}

}  // namespace mwif::server
