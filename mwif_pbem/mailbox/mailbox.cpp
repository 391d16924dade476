#include "mwif_pbem/mailbox/mailbox.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/mailbox/protocols.h"

namespace mwif::mailbox {
namespace {

Tally visit(const mail::Account& account, const Scan* scan) {
  return account.protocol == mail::Protocol::imap ? scan_imap(account, scan)
                                                  : scan_pop3(account, scan);
}

}  // namespace

Tally scan(const mail::Account& account, const Scan& scan) { return visit(account, &scan); }

Strings probe(const mail::Account& account) { return visit(account, nullptr).folders; }

std::string bookmark_name(const mail::Account& account, const std::string& folder) {
  return fmt::format("{} {} {} {}", name_of(account.protocol), account.user, lower(account.host),
                     folder);
}

std::string source_name(const Glance& glance, const std::string& folder) {
  constexpr std::size_t longest_subject = 160;
  return fmt::format(R"(the email "{}" in {})",
                     valid_utf8(squeeze(glance.headers.subject).substr(0, longest_subject)),
                     folder);
}

Error too_large(const std::string& source) {
  return {Fault::refused, "too-large",
          fmt::format("{} is larger than {} MiB", source, limits::email_bytes / limits::mib)};
}

void Withheld::add(const std::string& source, const std::string& words) {
  if (count_++ == 0) {
    source_ = source;
    words_ = words;
  }
}

void Withheld::add_refused(const std::string& source, const std::string& words) {
  add(source, words);
  ++refusals_in_a_row_;
}

void Withheld::report(const Reader& reader) {
  const std::size_t count = std::exchange(count_, 0);
  if (count == 0) {
    return;
  }
  reader.miss(
      {Fault::temporary, "mail-withheld",
       fmt::format("the mail server does not hand over {}{}: {}", source_,
                   count == 1 ? "" : " and " + counted(count - 1, "other message"), words_),
       refuses_all()
           ? prose("Nothing is lost. It was asked no more, and a later {} goes on from there.",
                   in_short(Act::fetch))
           : prose("Each {} asks again, until the mail comes or you delete it.",
                   in_short(Act::fetch))});
}

}  // namespace mwif::mailbox
