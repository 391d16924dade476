#include "mwif_pbem/settings/identity.h"

#include <fmt/core.h>

#include "common/base/gzip.h"
#include "common/base/limits.h"

namespace mwif {
namespace {

std::string value_after(const Strings& lines, std::string_view start) {
  const auto line =
      std::ranges::find_if(lines, [&](const std::string& each) { return each.starts_with(start); });
  if (line == lines.end()) {
    refuse("bad-identity", fmt::format("the line \"{}...\" is missing", start),
           "Put the file back from a backup.");
  }
  return line->substr(start.size());
}

}  // namespace

Identity::Identity(const Digest& seed, const age::Identity& decryption, const Digest& secret)
    : seed_(seed), signing_(seed), decryption_(decryption), secret_(secret) {}

Identity Identity::generate() {
  return {random_secret(), age::Identity(random_secret()), random_secret()};
}

Identity Identity::from_file_text(std::string_view text) {
  const Strings lines = split_list(text, "\n");
  codec::check_format(parse_int(value_after(lines, "# format: ")).value_or(0));
  const std::string age_start = "AGE-SECRET-KEY-";
  return {Digest::parse(value_after(lines, "# signing-secret: ")),
          age::Identity::parse(age_start + value_after(lines, age_start)),
          Digest::parse(value_after(lines, "# dice-secret: "))};
}

std::string Identity::file_text() const {
  return fmt::format(
      "# Your mwif-pbem identity. Back this file up whole, and show it to nobody.\n"
      "# format: {}\n# signing-secret: {}\n# dice-secret: {}\n{}\n",
      Format::current, seed_.text(), secret_.text(), decryption_.text());
}

Bytes Identity::lock(ByteView plaintext) const {
  return age::encrypt(gzip(plaintext), {decryption_.recipient()});
}

Bytes Identity::unlock(ByteView ciphertext) const {
  return gunzip(age::decrypt(ciphertext, {decryption_}), limits::bundle_bytes);
}

}  // namespace mwif
