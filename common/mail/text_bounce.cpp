#include "common/mail/text_bounce.h"

#include "common/base/limits.h"
#include "common/mail/disarm.h"
#include "common/mail/gmime.h"

namespace mwif::mail {
namespace {

/// The note comes first, and the returned email after it.
constexpr std::size_t note_bytes = 64 * limits::kib;
constexpr std::size_t most_bounces = 20;

/// The message's first part, if that is plain text.
std::string note_in(ByteView message) {
  Bytes bytes(message);
  disarm(bytes);
  const auto stream = gmime::stream_of(bytes);
  const auto parser = gmime::own(g_mime_parser_new_with_stream(stream.get()));
  const auto parsed = gmime::own(g_mime_parser_construct_message(parser.get(), nullptr));
  GMimeObject* part = parsed == nullptr ? nullptr : g_mime_message_get_mime_part(parsed.get());
  while (part != nullptr && gmime::is_a(part, g_mime_multipart_get_type())) {
    auto* parts = gmime::as<GMimeMultipart>(part);
    part = g_mime_multipart_get_count(parts) == 0 ? nullptr : g_mime_multipart_get_part(parts, 0);
  }
  if (part == nullptr || !gmime::is_a(part, g_mime_text_part_get_type())) {
    return "";
  }
  const gmime::Ref<char> text(g_mime_text_part_get_text(gmime::as<GMimeTextPart>(part)), g_free);
  return text == nullptr ? "" : text.get();
}

/// The lines before the copy of the returned email.
Strings own_lines(const std::string& note) {
  const Strings headers = {"received", "return-path", "dkim-signature", "from", "message-id"};
  Strings lines;
  for (const std::string& line : split(note, "\n")) {
    if (contains(line, ':') && contains(headers, lower(line.substr(0, line.find(':'))))) {
      break;
    }
    lines.push_back(squeeze(line));
  }
  return lines;
}

bool tells_of_delay(const Strings& lines) {
  const std::string note = lower(join(lines, " "));
  return std::ranges::any_of(
      Strings{"not yet been delivered", "warning only", "only a warning", "warning message only",
              "has been delayed", "is delayed", "will be retried", "will retry", "keep trying"},
      [&](const std::string& phrase) { return has_text(note, phrase); });
}

/// "<anna@example.org>:" gives the address. Any other word gives "".
std::string address_in(const std::string& word) {
  const Strings pieces = split_list(word, "<>\"():,;");
  return pieces.size() == 1 && split_list(pieces.front(), "@").size() == 2 ? pieces.front() : "";
}

/// Each address starts a line, and its reason runs from there to the end of the paragraph.
std::vector<Bounce> listed_failures(const Strings& lines) {
  std::vector<Bounce> bounces;
  bool in_reason = false;
  for (const std::string& line : lines) {
    const std::string first = line.substr(0, line.find(' '));
    const std::string address = address_in(first);
    if (!address.empty() && std::ranges::count(bounces, address, &Bounce::address) == 0 &&
        bounces.size() < most_bounces) {
      bounces.push_back({address, squeeze(line.substr(first.size()))});
      in_reason = true;
    } else if (line.empty() || line.starts_with("--")) {
      in_reason = in_reason && line.empty() && bounces.back().reason.empty();
    } else if (in_reason) {
      bounces.back().reason += (bounces.back().reason.empty() ? "" : " ") + line;
    }
  }
  return bounces;
}

}  // namespace

bool is_from_mail_system(const Headers& headers) {
  const std::string sender = fold(split(headers.from, "@").front());
  // A player or a dice server can be a postmaster too.
  const bool tells_of_failure =
      std::ranges::any_of(Strings{"deliver", "failure", "returned", "unzustellbar"},
                          [subject = lower(headers.subject)](const std::string& word) {
                            return has_text(subject, word);
                          });
  return headers.stamp.empty() &&
         (sender == "mailerdaemon" || (sender == "postmaster" && tells_of_failure));
}

std::vector<Bounce> text_bounces(ByteView message) {
  message = message.substr(0, note_bytes);
  if (is_payload(message)) {
    return {};
  }
  const Headers headers = read_headers(message);
  if (!is_from_mail_system(headers) || headers.content_type == "multipart/report") {
    return {};
  }
  const Strings lines = own_lines(note_in(message));
  if (tells_of_delay(lines)) {
    return {};
  }
  std::vector<Bounce> bounces = listed_failures(lines);
  if (bounces.empty()) {
    const std::string note = squeeze(join(lines, " "));
    const Strings words = split(note, " ");
    const auto named = std::ranges::find_if(
        words, [](const std::string& word) { return !address_in(word).empty(); });
    bounces.push_back({named == words.end() ? "one of its readers" : address_in(*named), note});
  }
  return bounces;
}

}  // namespace mwif::mail
