#include "common/rules/question.h"

#include "common/base/unicode.h"

namespace mwif {

MWIF_CODEC(template, Orders);

const Rules& Orders::for_step(const std::string& id) const {
  static const Rules none;
  const auto found = rules.find(id);
  return found == rules.end() ? none : found->second;
}

Sort Sort::parse(std::string_view text) {
  const Strings words = split(text, " ");
  if (words.size() != 2 || (words[0] != "lowest" && words[0] != "highest") || words[1].empty()) {
    refuse("bad-orders", in_quotes(text) + " is not an order such as \"lowest cost\"");
  }
  return {words[0] == "highest", words[1]};
}

std::string Sort::text() const { return (highest ? "highest " : "lowest ") + attribute; }

}  // namespace mwif
