#include <fmt/core.h>

#include <set>

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/base/spaces.h"
#include "common/crypto/age.h"
#include "common/journal/inspect.h"
#include "common/mail/caption.h"
#include "emwif_daemon/web/roll_list.h"
#include "emwif_daemon/web/views.h"

namespace mwif::server {
namespace {

constexpr std::size_t most_emails = 5;
constexpr std::size_t most_rolls_found = 200;
constexpr std::size_t unpacked_bytes = 16 * limits::mib;
constexpr const char* for_players = "A player checks that with mwif-pbem verify.";

std::string verdict_card(const char* tone, const std::string& heading,
                         const std::string& html_below) {
  return fmt::format(R"(<section class="card {}" role="status"><h2>{}</h2>{}</section>)"
                     "\n",
                     tone, heading, html_below);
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

std::string list_of_lines(const Strings& lines) {
  std::string items;
  for (const std::string& line : lines) {
    items += "<li>" + players_text(line) + "</li>";
  }
  return "<ul>" + items + "</ul>";
}

std::string text_section(const TextVerdict& text) {
  if (!text.is_doubtful()) {
    return paragraph(text.has_text ? "The email's text agrees with what was signed, and so does "
                                     "its subject. They say nothing else."
                                   : "It came without its text, so believe only the lines above.");
  }
  Strings lines = text.unsigned_lines;
  if (text.unsigned_count > lines.size()) {
    lines.push_back("and " + counted(text.unsigned_count - lines.size(), "more line"));
  }
  return (lines.empty() ? ""
                        : paragraph("Nobody signed these lines. Do not take their word:") +
                              list_of_lines(lines)) +
         (text.left_out.empty() ? ""
                                : paragraph("It leaves out or garbles these signed lines:") +
                                      list_of_lines(text.left_out));
}

/// For an attachment that this server has signed.
std::string genuine_card(const About& about, const Store& store, const mail::Delivery& delivery,
                         const Bundle& bundle) {
  const std::vector<Throw> throws = inspect(bundle, about.key).throws;
  const std::string journal = journal_verdict(store, bundle);
  const std::vector<Undoing> rewinds =
      store.rewinds(bundle.letter.game, bundle.events.front().serial());
  Strings lines;
  bool undone = false;
  for (const Throw& thrown : throws) {
    const Serial rewind = undone_by(rewinds, thrown.serial);
    undone = undone || rewind != 0;
    lines.push_back(line_of(thrown) +
                    (rewind == 0 ? ""
                                 : fmt::format(" It no longer counts: it was undone by the "
                                               "rewind of event #{}.",
                                               rewind)));
  }
  const std::string signed_part =
      list_of_lines(lines) +
      paragraph(fmt::format("This server signed the attachment, for the game {}. Its open dice "
                            "were worked out again, and are right. {}",
                            bundle.letter.game_name, journal)) +
      "<h3>The text and subject</h3>";
  try {
    check_texts(bundle, delivery.wording());
  } catch (const Error& error) {
    return verdict_card("bad", "The attachment is genuine, but its text is false",
                        signed_part + paragraph(std::string("Do not trust it: ") + error.what()));
  }
  const TextVerdict text = mail::judge_wording(delivery, bundle);
  if (text.is_doubtful()) {
    return verdict_card("doubtful", "Only the attachment is genuine",
                        signed_part + text_section(text));
  }
  return verdict_card(undone ? "doubtful" : "good", undone ? "Genuine, but undone" : "Genuine",
                      signed_part + text_section(text));
}

std::string check_delivery(const About& about, const Store& store, const mail::Delivery& delivery) {
  try {
    const ReadBundle read = read_dice_bundle(delivery.payload);
    if (!read.intact) {
      reject("damaged", "Its attachment was changed after it was signed.");
    }
    if (read.bundle.letter.key != about.key) {
      reject("forged", "It was not signed by this server, but with the key " +
                           read.bundle.letter.key.fingerprint() + ".");
    }
    return genuine_card(about, store, delivery, read.bundle);
  } catch (const Error& error) {
    if (error.code() == "storage") {
      throw;
    }
    return verdict_card("bad",
                        error.code() == "not-dice" ? "Not checked" : "Do not trust this email",
                        paragraph(error.what()) + paragraph(error.hint()));
  }
}

/// The numbers after the first few "#".
std::set<Serial> numbers_in(std::string_view text) {
  std::set<Serial> numbers;
  for (std::size_t at = text.find('#');
       at != std::string_view::npos && numbers.size() < most_rolls_found;
       at = text.find('#', at + 1)) {
    const std::string_view rest = text.substr(at + 1, 9);
    numbers.insert(parse_int(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0));
  }
  return numbers;
}

/// What the journal has for the rolls that a text names, if its sign-off names a public game.
std::string signed_rolls_for(const About& about, const Store& store, Service& service,
                             const std::string& pasted) {
  const std::string text = squeeze(replace_all(plain_spaces(pasted), ">", " "));
  const std::size_t at = std::min(text.find(sign_off_start), text.size());
  const std::string brief =
      text.substr(std::min(at + sign_off_start.size() + 1, text.size()), Digest().brief().size());
  const auto game = brief.size() == Digest().brief().size() && from_hex(brief)
                        ? store.listed_game(brief)
                        : std::nullopt;
  const auto state = game ? store.state(*game) : std::nullopt;
  if (!game || !state) {
    return "";
  }
  const auto terms = service.terms_of(*game);
  const Situation now(*terms, *state);
  std::set<Serial> named = numbers_in(text);
  named.erase(named.upper_bound(state->serial()), named.end());
  const Serial last = named.empty() ? state->serial() : *named.rbegin();
  std::vector<ShownRoll> rolls = rolls_up_to(store, now, last, most_rolls_found);
  std::erase_if(rolls, [&](const ShownRoll& roll) { return !named.contains(roll.serial); });
  return fmt::format(
      R"(<h3>What this server signed</h3><p>The text names the public game )"
      R"(<a href="{}?before={}#rolls">{}</a>. {}</p>{})",
      about.link(std::string(wire::pages_route) + terms->page()), last + 1,
      players_text(terms->charter().name),
      rolls.empty() ? "Its page lists every roll." : "Compare it with these, from its journal:",
      rolls_in_html(store, now, rolls));
}

std::string unread_card(const std::string& heading, const Error& cause) {
  return verdict_card(
      "bad", heading,
      paragraph(fmt::format("This was not read: {}.", cause.what())) + paragraph(cause.hint()));
}

/// A form is MIME too, so the email is found in it as in any message that carries another.
std::string check_upload(const About& about, const Store& store, Service& service,
                         const HttpRequest& request) {
  const bool form = lower(request.content_type).starts_with("multipart/");
  mail::Reading reading;
  try {
    reading = mail::read(
        (form ? "Content-Type: " + request.content_type + "\r\n\r\n" : "") + request.body,
        unpacked_bytes);
  } catch (const Error& error) {
    return unread_card("Not checked", error);
  }
  if (reading.deliveries.empty() && reading.unopened) {
    return unread_card("Not checked", *reading.unopened);
  }
  if (reading.deliveries.empty()) {
    return verdict_card(
        "bad", "Not checked",
        paragraph("There is no dice email's attachment in this. The signatures are in the "
                  "attachment, so the text alone proves nothing.") +
            paragraph(
                "Upload the saved email or its .mwif file, or paste the email's whole source.") +
            signed_rolls_for(about, store, service, form ? reading.clues : request.body));
  }
  std::string cards =
      reading.unopened ? unread_card("A part was not checked", *reading.unopened) : "";
  for (const mail::Delivery& delivery :
       std::span(reading.deliveries).first(std::min(most_emails, reading.deliveries.size()))) {
    cards += check_delivery(about, store, delivery);
  }
  return cards + (reading.deliveries.size() > most_emails
                      ? paragraph(fmt::format("Only the first {} were checked.", most_emails))
                      : "");
}

}  // namespace

HttpResponse check_page(const About& about, const Store& store, Service& service,
                        const HttpRequest& request) {
  return page(
      about, "Check a dice email",
      (request.method == "POST" ? check_upload(about, store, service, request) : "") +
          fmt::format(
              R"(<p>This checks that a result email is from this server, and that nobody has changed it. Nothing is kept.</p>
<form method="post" action="{}" enctype="multipart/form-data">
<label for="file">Upload the saved email (.eml), its attachment (.mwif), or a zip of either</label>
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
