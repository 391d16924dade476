#include "common/mail/caption.h"

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/journal/inspect.h"

namespace mwif::mail {
namespace {

struct Caption {
  static constexpr std::string_view name_space = "caption@mwif-pbem";

  Format format;
  Digest attachment;
  Strings lines;

  MWIF_FIELDS(format, attachment, lines)
};

Strings all_texts(const Delivery& delivery) {
  Strings texts = delivery.texts;
  texts.insert(texts.end(), delivery.other_parts.begin(), delivery.other_parts.end());
  return texts;
}

/// One that is lost or spoilt on the way only leaves those lines unsigned.
Strings captioned_lines(const Delivery& delivery, const PublicKey& key) {
  try {
    const Blob packed = Blob::parse(replace_all(squeeze(delivery.caption), " ", ""));
    auto caption = decode<Signed<Caption>>(gunzip(packed.bytes, limits::mib));
    return caption.is_by(key) && caption.document.attachment == sha256(delivery.payload)
               ? std::move(caption.document.lines)
               : Strings();
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

void add_caption(Message& message, ByteView attachment, const SigningKey& key) {
  constexpr std::size_t folded_width = 50;
  Strings lines = split_list(message.subject + "\n" + message.text, "\n");
  std::erase_if(lines, [](const std::string& line) {
    return mentions_throw(line) || line.starts_with(sign_off_start);
  });
  const std::string text =
      to_base64(gzip(encode(sign(Caption{{}, sha256(attachment), std::move(lines)}, key))));
  Strings pieces;
  for (std::size_t at = 0; at < text.size(); at += folded_width) {
    pieces.push_back(text.substr(at, folded_width));
  }
  message.caption = join(pieces, " ");
}

TextVerdict judge_wording(const Delivery& delivery, const Bundle& bundle, const Strings& allowed) {
  const Strings texts = all_texts(delivery);
  if (texts.empty() && delivery.subjects.empty()) {
    return {};
  }
  GivenText given = given_text(bundle);
  given.allowed.insert(given.allowed.end(), allowed.begin(), allowed.end());
  given.allowed.push_back(bundle.letter.game_name);
  if (bundle.letter.kind == LetterKind::dice) {
    const Strings captioned = captioned_lines(delivery, bundle.letter.key);
    const Strings usual = {nothing_to_do, something_to_do, how_to_check, how_in_the_app};
    std::ranges::copy(captioned.empty() ? usual : captioned, std::back_inserter(given.allowed));
  }
  return judge_text(given, delivery.subjects, texts);
}

std::optional<TextVerdict> judge_carried(const Delivery& delivery, const PublicKey& server) {
  Strings lines = delivery.caption.empty() ? Strings() : captioned_lines(delivery, server);
  if (lines.empty()) {
    return std::nullopt;
  }
  return judge_text({.allowed = std::move(lines)}, delivery.subjects, all_texts(delivery));
}

}  // namespace mwif::mail
