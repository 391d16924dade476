#include "common/base/error.h"
#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/crypto/age.h"
#include "common/journal/container.h"
#include "common/mail/disarm.h"
#include "common/mail/gmime.h"
#include "common/mail/html_text.h"
#include "common/mail/mime.h"
#include "common/mail/pasted_source.h"
#include "common/mail/wrappings.h"

namespace mwif::mail {

using gmime::as;
using gmime::is_a;
using gmime::own;

namespace {

constexpr int deepest = 32;
constexpr std::size_t most_payloads = 100;
/// Each such message is a copy of what is in the one around it.
constexpr int most_disguised = 8;
constexpr std::size_t most_disguised_bytes = 64 * limits::mib;
/// Once the emails of one file have had this much, no more of them are read.
constexpr std::size_t most_headers_in_all = 8 * limits::mib;
constexpr std::size_t most_text_bytes = 8 * limits::mib;

std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

std::string header_of(GMimeObject* object, const char* name) {
  return text_or_empty(g_mime_object_get_header(object, name));
}

bool has_type(GMimeObject* part, const char* type, const char* subtype) {
  return g_mime_content_type_is_type(g_mime_object_get_content_type(part), type, subtype) != 0;
}

/// Adds the size of its headers to `header_bytes`.
gmime::Ref<GMimeMessage> parse_message(Bytes bytes, std::size_t& header_bytes) {
  gmime::start();
  constexpr ByteView byte_order_mark = "\xEF\xBB\xBF";
  bytes.erase(0, bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  header_bytes += disarm(bytes);
  ByteView rest = bytes;
  // Apple Mail puts the message's length on a line before it.
  if (const std::size_t end = rest.find('\n');
      end != ByteView::npos && is_digits(trim(rest.substr(0, end)))) {
    rest.remove_prefix(end + 1);
  }
  const auto stream =
      gmime::stream_of(rest.substr(std::min(rest.find_first_not_of("\r\n"), rest.size())));
  Bytes().swap(bytes);
  const auto parser = own(g_mime_parser_new_with_stream(stream.get()));
  return own(g_mime_parser_construct_message(parser.get(), nullptr));
}

Bytes decoded(GMimePart* part) {
  GMimeDataWrapper* content = g_mime_part_get_content(part);
  if (content == nullptr) {
    return {};
  }
  GMimeStream* source = g_mime_data_wrapper_get_stream(content);
  g_mime_stream_reset(source);
  Bytes bytes;
  bytes.reserve(static_cast<std::size_t>(std::max<gint64>(g_mime_stream_length(source), 0)));
  const auto stream = own(g_mime_stream_filter_new(source));
  const auto decoder = own(g_mime_filter_basic_new(g_mime_data_wrapper_get_encoding(content), 0));
  g_mime_stream_filter_add(as<GMimeStreamFilter>(stream.get()), decoder.get());
  std::array<char, 4 * limits::kib> piece{};
  for (ssize_t count = 0; count >= 0 && g_mime_stream_eos(stream.get()) == 0;) {
    count = g_mime_stream_read(stream.get(), piece.data(), piece.size());
    bytes.append(piece.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  g_mime_stream_reset(source);
  return bytes;
}

/// GMime's text ends there, and a mail program shows what follows.
bool has_zero_character(GMimeObject* part, ByteView bytes) {
  const bool wide = lower(text_or_empty(g_mime_object_get_content_type_parameter(part, "charset")))
                        .starts_with("utf-16");
  return has_text(bytes, Bytes(wide ? 2 : 1, '\0'));
}

void add_text(GMimeObject* part, ByteView bytes, Delivery& shown) {
  if (has_zero_character(part, bytes)) {
    shown.other_parts.emplace_back("(text that goes on after a zero byte)");
  }
  const gmime::Ref<char> text(g_mime_text_part_get_text(as<GMimeTextPart>(part)), g_free);
  const std::string_view view = text == nullptr ? "" : text.get();
  const bool html = has_type(part, "text", "html");
  shown.texts.push_back(html ? html_text(view) : std::string(view));
  if (const std::string tag = html ? doubtful_tag(view) : ""; !tag.empty()) {
    shown.other_parts.push_back("(HTML that can hide or add text: " + in_quotes(squeeze(tag)) +
                                ")");
  }
}

Strings values_of(GMimeObject* object, std::string_view lower_name) {
  Strings values;
  GMimeHeaderList* headers = g_mime_object_get_header_list(object);
  for (int index = 0; index < g_mime_header_list_get_count(headers); ++index) {
    GMimeHeader* header = g_mime_header_list_get_header_at(headers, index);
    if (lower(g_mime_header_get_name(header)) == lower_name) {
      values.push_back(text_or_empty(g_mime_header_get_value(header)));
    }
  }
  return values;
}

Headers headers_of(GMimeMessage* message) {
  if (message == nullptr) {
    return {};
  }
  Headers headers{"", text_or_empty(g_mime_message_get_subject(message)),
                  squeeze(header_of(as<GMimeObject>(message), stamp_header)), ""};
  InternetAddressList* senders = g_mime_message_get_from(message);
  if (internet_address_list_length(senders) > 0) {
    InternetAddress* sender = internet_address_list_get_address(senders, 0);
    if (is_a(sender, internet_address_mailbox_get_type())) {
      headers.from =
          text_or_empty(internet_address_mailbox_get_addr(as<InternetAddressMailbox>(sender)));
    }
  }
  if (GMimeObject* body = g_mime_message_get_mime_part(message)) {
    const gmime::Ref<char> type(
        g_mime_content_type_get_mime_type(g_mime_object_get_content_type(body)), g_free);
    headers.content_type = lower(text_or_empty(type.get()));
  }
  return headers;
}

/// Whether a part is a file or a form's field, and not what someone wrote in an email.
bool is_handed_over(GMimeObject* part) {
  return !is_a(part, g_mime_text_part_get_type()) ||
         g_mime_part_get_filename(as<GMimePart>(part)) != nullptr ||
         lower(text_or_empty(g_mime_object_get_disposition(part))) == "form-data";
}

/// Webmail attaches a saved email as a file of any type, and often in base64.
bool is_disguised_message(ByteView bytes) {
  const std::string head = "\n" + lower(bytes.substr(0, 64 * limits::kib));
  const std::string headers = head.substr(0, std::min(head.find("\n\n"), head.find("\n\r\n")));
  return has_text(headers, "\nfrom:") && has_text(headers, "\ncontent-type:");
}

/// The report has a paragraph of fields for each recipient (RFC 3464).
void read_bounces(const std::string& report, std::vector<Bounce>& bounces) {
  const std::string unfolded = replace_all(
      replace_all(replace_all(report.substr(0, 64 * limits::kib), "\r", ""), "\n\t", " "), "\n ",
      " ");
  std::map<std::string, std::string> fields;
  for (const std::string& line : split(unfolded + "\n", "\n")) {
    if (!line.empty()) {
      const std::size_t colon = line.find(':');
      const std::string value = line.substr(colon + 1);
      fields[lower(line.substr(0, colon))] = squeeze(value.substr(value.find(';') + 1));
      continue;
    }
    if (lower(fields["action"]) == "failed") {
      bounces.push_back(
          {fields["final-recipient"],
           fields[fields.contains("diagnostic-code") ? "diagnostic-code" : "status"]});
    }
    fields.clear();
  }
}

class Walk {
 public:
  explicit Walk(std::size_t most_unpacked_bytes) : unwrapper_(most_unpacked_bytes) {}

  [[nodiscard]] Reading read(Bytes bytes) && {
    if (is_wrapping(bytes)) {
      Contents contents;
      unwrap("", bytes, contents);
      Bytes().swap(bytes);
      deliver(std::move(contents), 0, {});
    } else {
      read_file(std::move(bytes), 0, {});
    }
    return std::move(reading_);
  }

 private:
  /// The parts of one message, without those of any message inside it.
  struct Contents {
    std::vector<Bytes> payloads{};
    Delivery shown{};  ///< All but its payload.
    std::vector<gmime::Ref<GMimeMessage>> inner{};
    std::vector<Bytes> files{};  ///< Emails that are attached as files, and what wrappings held.
    bool pasted = false;         ///< Whoever pasted it saw what stands between its parts too.
    bool too_deep = false;       ///< Some of its parts have not been looked at.
  };

  /// For a payload, or an email's source.
  void read_file(Bytes bytes, int depth, const Delivery& around) {
    Contents contents{.shown = around};
    if (is_payload(bytes)) {
      contents.payloads.push_back(std::move(bytes));
      deliver(std::move(contents), depth, around);
      return;
    }
    if (header_bytes_ > most_headers_in_all) {
      refuse("too-large", "the emails inside it have too many headers",
             "Save each as a file of its own.");
    }
    if (std::optional<PastedSource> pasted = mend_source(bytes)) {
      bytes = std::move(pasted->source);
      add_loose_text(pasted->above, contents.shown);
      contents.pasted = true;
    }
    const auto message = parse_message(std::move(bytes), header_bytes_);
    if (depth == 0) {
      reading_.headers = headers_of(message.get());
    }
    read_message(message.get(), depth, contents.shown, contents.pasted);
  }

  /// `around` has the wording of the messages that enclose this one, which a reader sees first.
  void read_message(GMimeMessage* message, int depth, const Delivery& around, bool pasted) {
    if (message == nullptr) {
      return;
    }
    const std::string stamp = header_of(as<GMimeObject>(message), stamp_header);
    reading_.promises_payload = reading_.promises_payload || !stamp.empty();
    note_clue(stamp);
    for (const char* name : {"Message-Id", "References", "In-Reply-To"}) {
      note_clue(header_of(as<GMimeObject>(message), name));
    }
    Contents contents{.shown = around, .pasted = pasted};
    // A message can have several, and mail programs differ in which they show.
    std::ranges::move(values_of(as<GMimeObject>(message), "subject"),
                      std::back_inserter(contents.shown.subjects));
    // S/MIME leaves the caption outside. It is signed, and names its payload.
    if (std::string caption = header_of(as<GMimeObject>(message), caption_header);
        !caption.empty()) {
      contents.shown.caption = std::move(caption);
    }
    collect(g_mime_message_get_mime_part(message), depth, contents);
    deliver(std::move(contents), depth, around);
  }

  void deliver(Contents contents, int depth, const Delivery& around) {
    if (reading_.deliveries.size() + contents.payloads.size() > most_payloads) {
      refuse("too-large", "the message carries too many game emails");
    }
    const std::size_t first = reading_.deliveries.size();
    for (Bytes& payload : contents.payloads) {
      // Each payload gets its own copy of the texts.
      copied_bytes_ += contents.shown.caption.size() + join(contents.shown.other_parts).size();
      for (const std::string& text : contents.shown.wording()) {
        copied_bytes_ += text.size();
      }
      if (std::max(text_bytes_, copied_bytes_) > most_text_bytes) {
        refuse("too-large", "the message has too much text to compare with its attachment",
               "Save the attachment (.mwif), and try again with that.");
      }
      reading_.deliveries.emplace_back(contents.shown).payload = std::move(payload);
    }
    const Delivery& outside = contents.payloads.empty() ? contents.shown : around;
    bool unread = contents.too_deep || (!contents.payloads.empty() &&
                                        !(contents.inner.empty() && contents.files.empty()));
    for (const auto& forwarded : contents.inner) {
      const std::size_t before = reading_.deliveries.size();
      read_message(forwarded.get(), depth + 1, outside, contents.pasted);
      unread = unread || reading_.deliveries.size() == before;
    }
    for (Bytes& file : contents.files) {
      const std::size_t before = reading_.deliveries.size();
      read_file(std::move(file), depth + 1, outside);
      unread = unread || reading_.deliveries.size() == before;
    }
    for (std::size_t index = first; unread && index < reading_.deliveries.size(); ++index) {
      reading_.deliveries[index].other_parts.emplace_back("(another email inside this one)");
    }
  }

  void note_clue(const std::string& text) { reading_.clues.append(text) += '\n'; }

  /// For what stands above a pasted source, or between its parts.
  void add_loose_text(std::string_view text, Delivery& shown) {
    if (trim(text).empty() || (text.size() < limits::label_bytes &&
                               fold(text) == "thisisamultipartmessageinmimeformat")) {
      return;
    }
    text_bytes_ += text.size();
    if (text_bytes_ <= most_text_bytes) {
      note_clue(shown.texts.emplace_back(text));
    }
  }

  void collect(GMimeObject* object, int depth, Contents& contents) {
    if (object == nullptr || depth > deepest) {
      contents.too_deep = contents.too_deep || depth > deepest;
      return;
    }
    // Mail programs differ in which they go by.
    if (values_of(object, "content-type").size() > 1) {
      contents.shown.other_parts.emplace_back("(a part that claims two types)");
    }
    if (is_a(object, g_mime_multipart_get_type())) {
      auto* multipart = as<GMimeMultipart>(object);
      for (int index = 0; index < g_mime_multipart_get_count(multipart); ++index) {
        collect(g_mime_multipart_get_part(multipart, index), depth + 1, contents);
      }
      if (contents.pasted) {
        add_loose_text(text_or_empty(g_mime_multipart_get_prologue(multipart)), contents.shown);
        add_loose_text(text_or_empty(g_mime_multipart_get_epilogue(multipart)), contents.shown);
      }
    } else if (is_a(object, g_mime_message_part_get_type())) {
      if (GMimeMessage* inner = g_mime_message_part_get_message(as<GMimeMessagePart>(object))) {
        contents.inner.push_back(own(as<GMimeMessage>((g_object_ref)(inner))));
      }
    } else if (is_a(object, g_mime_part_get_type())) {
      collect_leaf(object, contents);
    }
  }

  void collect_leaf(GMimeObject* part, Contents& contents) {
    const std::string name = lower(text_or_empty(g_mime_part_get_filename(as<GMimePart>(part))));
    reading_.promises_payload = reading_.promises_payload || name.ends_with(".mwif");
    if (has_type(part, "application", "pgp-encrypted") && !reading_.unopened) {
      reading_.unopened = encrypted_by("OpenPGP");
    }
    Bytes bytes = decoded(as<GMimePart>(part));
    if (is_payload(bytes)) {
      contents.payloads.push_back(std::move(bytes));
    } else if (has_type(part, "message", "delivery-status")) {
      read_bounces(bytes, reading_.bounces);
    } else if (is_handed_over(part) && is_wrapping(bytes)) {
      unwrap(name, bytes, contents);
    } else if ((is_disguised_message(bytes) || (is_handed_over(part) && holds_source(bytes))) &&
               ++disguised_ <= most_disguised) {
      disguised_bytes_ += bytes.size();
      if (disguised_bytes_ > most_disguised_bytes) {
        refuse("too-large", "the emails that are attached to the message are too large",
               "Save each as a file of its own.");
      }
      contents.files.push_back(std::move(bytes));
    } else if (is_a(part, g_mime_text_part_get_type())) {
      text_bytes_ += bytes.size();
      if (text_bytes_ <= most_text_bytes) {
        add_text(part, bytes, contents.shown);
        note_clue(contents.shown.texts.back());
      }
    } else if (!bytes.empty()) {
      contents.shown.other_parts.push_back(other_part(name));
    }
  }

  void unwrap(const std::string& name, ByteView wrapping, Contents& contents) {
    Unwrapped found = unwrapper_.open(name, wrapping);
    std::ranges::move(found.files, std::back_inserter(contents.files));
    std::ranges::move(found.other_parts, std::back_inserter(contents.shown.other_parts));
    reading_.promises_payload = reading_.promises_payload || found.promises_payload;
    if (!reading_.unopened) {
      reading_.unopened = std::move(found.unopened);
    }
  }

  Reading reading_;
  Unwrapper unwrapper_;
  int disguised_ = 0;
  std::size_t disguised_bytes_ = 0;
  std::size_t header_bytes_ = 0;
  std::size_t text_bytes_ = 0;
  std::size_t copied_bytes_ = 0;
};

}  // namespace

Strings Delivery::wording() const {
  Strings all = subjects;
  all.insert(all.end(), texts.begin(), texts.end());
  return all;
}

bool is_payload(ByteView bytes) {
  return age::looks_encrypted(bytes) || gzip_starts_with(bytes, container_magic);
}

Reading read(Bytes bytes) { return read(std::move(bytes), limits::bundle_bytes); }

Reading read(Bytes bytes, std::size_t most_unpacked_bytes) {
  return Walk(most_unpacked_bytes).read(std::move(bytes));
}

Headers read_headers(ByteView bytes) {
  std::size_t header_bytes = 0;
  return headers_of(parse_message(Bytes(bytes) + "\r\n\r\n", header_bytes).get());
}

}  // namespace mwif::mail
