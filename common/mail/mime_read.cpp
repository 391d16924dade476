#include "common/base/error.h"
#include "common/base/gzip.h"
#include "common/crypto/age.h"
#include "common/journal/container.h"
#include "common/mail/gmime.h"
#include "common/mail/html_text.h"
#include "common/mail/mime.h"

namespace mwif::mail {

using gmime::as;
using gmime::is_a;
using gmime::own;

namespace {

constexpr int deepest = 32;
constexpr std::size_t most_payloads = 100;

/// The parts of one message, without those of any message inside it.
struct Contents {
  std::vector<Bytes> payloads;
  Strings texts;
};

Bytes decoded(GMimePart* part) {
  GMimeDataWrapper* content = g_mime_part_get_content(part);
  const auto stream = own(g_mime_stream_mem_new());
  if (content != nullptr) {
    g_mime_data_wrapper_write_to_stream(content, stream.get());
  }
  return gmime::contents(stream.get());
}

std::string text_of(GMimeObject* part) {
  const gmime::Ref<char> text(g_mime_text_part_get_text(as<GMimeTextPart>(part)), g_free);
  const std::string_view view = text == nullptr ? "" : text.get();
  const bool html =
      g_mime_content_type_is_type(g_mime_object_get_content_type(part), "text", "html") != 0;
  return html ? html_text(view) : std::string(view);
}

void collect(GMimeObject* object, int depth, Contents& contents,
             std::vector<GMimeMessage*>& inner) {
  if (object == nullptr || depth > deepest) {
    return;
  }
  if (is_a(object, g_mime_multipart_get_type())) {
    auto* multipart = as<GMimeMultipart>(object);
    for (int index = 0; index < g_mime_multipart_get_count(multipart); ++index) {
      collect(g_mime_multipart_get_part(multipart, index), depth + 1, contents, inner);
    }
  } else if (is_a(object, g_mime_message_part_get_type())) {
    inner.push_back(g_mime_message_part_get_message(as<GMimeMessagePart>(object)));
  } else if (is_a(object, g_mime_part_get_type())) {
    if (Bytes bytes = decoded(as<GMimePart>(object)); is_payload(bytes)) {
      contents.payloads.push_back(std::move(bytes));
    } else if (is_a(object, g_mime_text_part_get_type())) {
      contents.texts.push_back(text_of(object));
    }
  }
}

/// `around` is the text of the messages that enclose this one, which a reader sees first.
void read_message(GMimeMessage* message, int depth, const Strings& around,
                  std::vector<Delivery>& found) {
  if (message == nullptr) {
    return;
  }
  Contents contents{{}, around};
  std::vector<GMimeMessage*> inner;
  collect(g_mime_message_get_mime_part(message), depth, contents, inner);
  if (found.size() + contents.payloads.size() > most_payloads) {
    refuse("too-large", "the message carries too many game emails");
  }
  for (Bytes& payload : contents.payloads) {
    found.push_back({std::move(payload), contents.texts});
  }
  for (GMimeMessage* forwarded : inner) {
    read_message(forwarded, depth + 1, contents.payloads.empty() ? contents.texts : around, found);
  }
}

}  // namespace

bool is_payload(ByteView bytes) {
  return age::looks_encrypted(bytes) || gzip_starts_with(bytes, container_magic);
}

std::vector<Delivery> read(Bytes bytes) {
  std::vector<Delivery> found;
  if (is_payload(bytes)) {
    found.push_back({std::move(bytes), {}});
    return found;
  }
  gmime::start();
  constexpr ByteView byte_order_mark = "\xEF\xBB\xBF";
  const auto stream = gmime::stream_of(
      ByteView(bytes).substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  Bytes().swap(bytes);
  const auto parser = own(g_mime_parser_new_with_stream(stream.get()));
  const auto message = own(g_mime_parser_construct_message(parser.get(), nullptr));
  read_message(message.get(), 0, {}, found);
  return found;
}

}  // namespace mwif::mail
