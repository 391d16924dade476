#include "common/base/html.h"

#include "common/base/unicode.h"

namespace mwif {

std::string html(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'') {
      escaped += "&#" + std::to_string(static_cast<int>(c)) + ";";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace mwif
