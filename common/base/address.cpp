#include "common/base/address.h"

#include "common/base/text.h"

namespace mwif {

std::string mailbox_of(std::string_view address) {
  const Strings parts = split(lower(address), "@");
  const std::string user = split(parts.front(), "+").front();
  const bool gmail = parts.back() == "gmail.com" || parts.back() == "googlemail.com";
  return gmail ? replace_all(user, ".", "") + "@gmail.com" : user + "@" + parts.back();
}

bool is_same_mailbox(std::string_view a, std::string_view b) {
  return contains(a, '@') && contains(b, '@') && mailbox_of(a) == mailbox_of(b);
}

}  // namespace mwif
