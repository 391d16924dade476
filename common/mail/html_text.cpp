#include "common/mail/html_text.h"

#include <libxml/HTMLparser.h>

#include <memory>
#include <mutex>
#include <new>

#include "common/base/spaces.h"
#include "common/base/unicode.h"

namespace mwif::mail {
namespace {

// libxml2's time for a tag grows with its attributes and with its depth, and each fault costs it a
// message. So it is fed in small pieces, and gets no more once it is past one of these.
constexpr std::size_t html_piece_bytes = 1024;
constexpr int most_attribute_slots = 400;
constexpr int deepest_element = 256;
constexpr int most_html_faults = 2000;

std::string_view view_of(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

bool breaks_words(std::string_view element) {
  static const Strings within_words =
      split("a b big code em font i s small span strong tt u wbr", " ");
  return !contains(within_words, element);
}

bool only_lays_out(std::string_view element) {
  static const Strings plain = split(
      "a b blockquote body br code div em font head hr html i meta o:p p pre span strong tt u wbr",
      " ");
  return contains(plain, element);
}

bool shows_nothing(std::string_view attribute) {
  static const Strings plain = split(
      "charset cite class content dir face href http-equiv id lang name rel target type", " ");
  return contains(plain, attribute);
}

/// A browser hides "</ x>" and "<![x]>", which libxml2 reads as text without a word.
std::string first_bogus_comment(std::string_view html) {
  for (std::size_t at = html.find('<'); at != std::string_view::npos; at = html.find('<', at + 1)) {
    const std::string start = lower(html.substr(at, std::string_view("<!doctype").size()));
    if ((start.starts_with("</") && start.find_first_of("abcdefghijklmnopqrstuvwxyz") != 2) ||
        (start.starts_with("<!") && !start.starts_with("<!--") && start != "<!doctype")) {
      return start;
    }
  }
  return "";
}

/// Listens to libxml2, which builds no tree.
class HtmlReading {
 public:
  explicit HtmlReading(std::string_view html)
      // A browser takes a form feed for a space, also between attributes, and libxml2 does not.
      : html_(replace_all(valid_utf8(html), "\f", " ")), unread_(html_) {
    doubt(first_bogus_comment(html_));
    static std::once_flag once;
    std::call_once(once, xmlInitParser);
    parser_.reset(htmlNewParserCtxt());
    if (parser_ == nullptr) {
      throw std::bad_alloc();
    }
    *parser_->sax = listeners();
    parser_->_private = this;
    htmlCtxtReadIO(parser_.get(), feed, nullptr, parser_.get(), nullptr, "UTF-8",
                   HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    if (!unread_.empty() || parser_->input == nullptr ||
        parser_->input->cur != parser_->input->end) {
      doubt_ = "it is too intricate to be read to its end";
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& first_doubt() const { return doubt_; }

 private:
  static HtmlReading& of(void* parser) {
    return *static_cast<HtmlReading*>(static_cast<htmlParserCtxt*>(parser)->_private);
  }

  static int feed(void* parser, char* room, int size) {
    HtmlReading& self = of(parser);
    if (self.parser_->maxatts > most_attribute_slots || self.parser_->nameNr > deepest_element ||
        self.faults_ > most_html_faults) {
      return 0;
    }
    const std::size_t count =
        self.unread_.copy(room, std::min(static_cast<std::size_t>(size), html_piece_bytes));
    self.unread_.remove_prefix(count);
    return static_cast<int>(count);
  }

  static htmlSAXHandler listeners() {
    htmlSAXHandler on{};
    on.initialized = XML_SAX2_MAGIC;
    on.startElement = [](void* parser, const xmlChar* name, const xmlChar** attributes) {
      of(parser).start(view_of(name), attributes);
    };
    on.endElement = [](void* parser, const xmlChar* name) { of(parser).part_at(view_of(name)); };
    on.characters = on.ignorableWhitespace = [](void* parser, const xmlChar* text, int size) {
      of(parser).text_.append(reinterpret_cast<const char*>(text), static_cast<std::size_t>(size));
    };
    // Scripts and style sheets.
    on.cdataBlock = [](void* /*parser*/, const xmlChar* /*text*/, int /*size*/) {};
    // Outlook shows what stands in <!--[if mso]> ... <![endif]-->.
    on.comment = [](void* parser, const xmlChar* text) {
      of(parser).doubt_if_ended("<!--", view_of(text));
    };
    on.internalSubset = [](void* parser, const xmlChar* name, const xmlChar* id,
                           const xmlChar* url) {
      for (const xmlChar* word : {name, id, url}) {
        of(parser).doubt_if_ended("<!DOCTYPE ", view_of(word));
      }
    };
    on.processingInstruction = [](void* parser, const xmlChar* target, const xmlChar* /*data*/) {
      of(parser).doubt("<?" + std::string(view_of(target)) + ">");
    };
    on.serror = [](void* parser, auto* fault) { of(parser).judge(*fault); };
    return on;
  }

  void start(std::string_view element, const xmlChar** attributes) {
    part_at(element);
    if (!only_lays_out(element)) {
      doubt("<" + std::string(element) + ">");
    }
    // Names and values take turns.
    for (; attributes != nullptr && *attributes != nullptr; attributes += 2) {
      if (!shows_nothing(view_of(*attributes))) {
        doubt("<" + join({std::string(element), std::string(view_of(*attributes))}, " ") + ">");
      }
    }
  }

  void part_at(std::string_view element) {
    if (breaks_words(element) && !text_.empty() && text_.back() != '\n') {
      text_ += '\n';
    }
  }

  /// libxml2 mends bad HTML by other rules than a browser, so only a few faults are harmless.
  void judge(const xmlError& fault) {
    ++faults_;
    const std::string_view words = fault.message == nullptr ? "" : fault.message;
    // The "&" of a link's query, or one that a mail program has not escaped, stays as it is.
    const bool bare_ampersand = words.starts_with("htmlParseEntityRef");
    if (fault.code == XML_ERR_TAG_NAME_MISMATCH && fault.str1 != nullptr) {
      part_at(fault.str1);
    } else if (fault.code != XML_HTML_UNKNOWN_TAG && !bare_ampersand) {
      doubt("bad HTML: " + std::string(trim(words)));
    }
  }

  /// Some mail program may take the first ">" for its end, and show the rest.
  void doubt_if_ended(const char* start, std::string_view content) {
    if (contains(content, '>')) {
      doubt(start + std::string(content.substr(0, content.find('>') + 1)));
    }
  }

  void doubt(std::string cause) {
    if (doubt_.empty()) {
      doubt_ = std::move(cause);
    }
  }

  std::string html_;
  std::string_view unread_;
  std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxt*)> parser_{nullptr, htmlFreeParserCtxt};
  std::string text_;
  std::string doubt_;
  int faults_ = 0;
};

}  // namespace

std::string doubtful_tag(std::string_view html) {
  return trim(html).empty() ? "" : HtmlReading(html).first_doubt();
}

std::string html_text(std::string_view html) {
  return std::string(trim(plain_spaces(HtmlReading(html).text())));
}

}  // namespace mwif::mail
