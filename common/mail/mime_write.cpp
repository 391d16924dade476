#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/crypto/primitives.h"
#include "common/mail/gmime.h"
#include "common/mail/mime.h"

namespace mwif::mail {

using gmime::as;
using gmime::own;

namespace {

/// Names no real host, so that a message gives nothing away about its sender's machine.
constexpr const char* id_domain = "@mwif-pbem.invalid";

void add_part(GMimeMultipart* body, GMimePart* part, ByteView content,
              GMimeContentEncoding encoding) {
  const auto stream = gmime::stream_of(content);
  const auto wrapper =
      own(g_mime_data_wrapper_new_with_stream(stream.get(), GMIME_CONTENT_ENCODING_DEFAULT));
  g_mime_part_set_content(part, wrapper.get());
  g_mime_part_set_content_encoding(part, encoding);
  g_mime_multipart_add(body, as<GMimeObject>(part));
}

/// Plain where it can be, so that the saved file reads well as it is.
GMimeContentEncoding encoding_for(const std::string& text) {
  constexpr std::size_t widest_line = 900;
  const bool plain =
      std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; }) &&
      std::ranges::all_of(split(text, "\n"),
                          [](const std::string& line) { return line.size() <= widest_line; });
  return plain ? GMIME_CONTENT_ENCODING_7BIT : GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE;
}

/// GMime leaves ASCII as it is, and every reader would decode a name like "=?utf-8?q?Anna?=".
bool looks_encoded(const std::string& text) { return has_text(text, "=?"); }

/// The whole of `text` as encoded words (RFC 2047), one to a line. They are not in base64, of which
/// GMime reads nothing after a word that ends in padding.
std::string encoded_words(std::string_view text) {
  constexpr std::size_t word_bytes = 18;
  std::string lines;
  while (!text.empty()) {
    std::string_view word = text.substr(0, word_bytes);
    while (word.size() > 1 && !is_utf8(word)) {
      word.remove_suffix(1);
    }
    lines += " =?utf-8?q?";
    for (const char c : word) {
      lines += g_ascii_isalnum(c) ? std::string(1, c)
                                  : fmt::format("={:02X}", static_cast<unsigned char>(c));
    }
    lines += "?=\n";
    text.remove_prefix(word.size());
  }
  return lines;
}

/// `value` starts with a space and ends with a line feed.
void set_raw(GMimeMessage* out, const char* name, const std::string& value) {
  g_mime_object_set_header(as<GMimeObject>(out), name, "-", nullptr);
  g_mime_header_set_raw_value(
      g_mime_header_list_get_header(g_mime_object_get_header_list(as<GMimeObject>(out)), name),
      value.c_str());
}

void add_address(GMimeMessage* out, GMimeAddressType type, const Address& address) {
  g_mime_message_add_mailbox(out, type, looks_encoded(address.name) ? "" : address.name.c_str(),
                             address.email.c_str());
}

void set_origin(GMimeMessage* out, const Address& from, Time time) {
  add_address(out, GMIME_ADDRESS_TYPE_FROM, from);
  const std::unique_ptr<GDateTime, void (*)(GDateTime*)> date(
      g_date_time_new_from_unix_utc(time.unix_seconds), g_date_time_unref);
  g_mime_message_set_date(out, date.get());
}

void set_headers(GMimeMessage* out, const Message& message) {
  const auto set = [&](const char* name, const std::string& value) {
    g_mime_object_set_header(as<GMimeObject>(out), name, value.c_str(), nullptr);
  };
  set_origin(out, message.from, message.date);
  for (const Address& to : message.to) {
    add_address(out, GMIME_ADDRESS_TYPE_TO, to);
  }
  if (const std::string subject = squeeze(message.subject); looks_encoded(subject)) {
    set_raw(out, "Subject", encoded_words(subject));
  } else {
    g_mime_message_set_subject(out, subject.c_str(), "utf-8");
  }
  const std::string id = message.id.empty() ? to_hex(random_bytes(16)) : message.id;
  g_mime_message_set_message_id(out, (id + id_domain).c_str());
  if (message.game) {
    // Providers rewrite Message-ID, so all answer one message that never was, and not each other.
    const std::string root = "<" + message.game->text() + id_domain + ">";
    set("In-Reply-To", root);
    set("References", root);
  }
  if (message.game && !message.file_name.empty()) {
    set(stamp_header, name_of(message.kind) + " " + message.game->text());
  }
  if (!message.caption.empty()) {
    set(caption_header, message.caption);
  }
  if (!message.unsubscribe.empty()) {
    set("Auto-Submitted", "auto-generated");  // No holiday notice answers it.
    set("List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
    // GMime would fold a long URL, which breaks it.
    set_raw(out, "List-Unsubscribe", " <" + message.unsubscribe + ">\n");
  }
}

std::unique_ptr<GMimeFormatOptions, void (*)(GMimeFormatOptions*)> with_crlf() {
  GMimeFormatOptions* options = g_mime_format_options_new();
  g_mime_format_options_set_newline_format(options, GMIME_NEWLINE_FORMAT_DOS);
  return {options, g_mime_format_options_free};
}

}  // namespace

Bytes write(const Message& message, ByteView attachment) {
  gmime::start();
  const auto body = own(g_mime_multipart_new_with_subtype("mixed"));
  const auto text = own(g_mime_part_new_with_type("text", "plain"));
  g_mime_object_set_content_type_parameter(as<GMimeObject>(text.get()), "charset", "utf-8");
  add_part(body.get(), text.get(), message.text, encoding_for(message.text));
  if (!message.file_name.empty()) {
    const auto file = own(g_mime_part_new_with_type("application", "octet-stream"));
    g_mime_part_set_filename(file.get(), message.file_name.c_str());
    add_part(body.get(), file.get(), attachment, GMIME_CONTENT_ENCODING_BASE64);
  }

  const auto out = own(g_mime_message_new(1));
  set_headers(out.get(), message);
  g_mime_message_set_mime_part(out.get(), as<GMimeObject>(body.get()));

  const auto stream = own(g_mime_stream_mem_new());
  if (g_mime_object_write_to_stream(as<GMimeObject>(out.get()), with_crlf().get(), stream.get()) <
      0) {
    throw std::runtime_error("GMime could not write the message");
  }
  return gmime::contents(stream.get());
}

Bytes refreshed(ByteView written, const Address& from, Time date) {
  gmime::start();
  const auto origin = own(g_mime_message_new(0));
  set_origin(origin.get(), from, date);
  const gmime::Ref<char> fresh(
      g_mime_header_list_to_string(g_mime_object_get_header_list(as<GMimeObject>(origin.get())),
                                   with_crlf().get()),
      g_free);
  Bytes result = fresh.get();
  for (bool stale = false; !written.empty() && !contains(ByteView("\r\n"), written.front());) {
    const ByteView line = written.substr(0, std::min(written.find('\n'), written.size() - 1) + 1);
    if (!contains(ByteView(" \t"), line.front())) {
      stale = line.starts_with("From:") || line.starts_with("Date:");
    }
    result += stale ? "" : line;
    written.remove_prefix(line.size());
  }
  return result.append(written);
}

}  // namespace mwif::mail
