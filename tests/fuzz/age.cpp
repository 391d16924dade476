// age files, keys and signatures.

#include "common/crypto/age_header.h"
#include "tests/fuzz/bench.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

constexpr ByteView plain_words = "Lodz falls.";
constexpr std::string_view test_space = "test@mwif-pbem";

const age::Identity& own_identity() {
  static const age::Identity identity(sha256("own"));
  return identity;
}

Strings age_seeds() {
  const age::Recipient& own = own_identity().recipient();
  const age::Recipient other = age::Identity(sha256("other")).recipient();
  const Bytes mac = " " + to_base64(Digest().bytes(), Padding::unpadded) + "\n";
  return {age::encrypt(plain_words, {own}),
          age::encrypt(plain_words, {other, own}),
          age::write_stanzas({{{"scrypt", Bytes(22, 'A'), "10"}, Bytes(32, 'a')}}) + mac,
          age::write_stanzas({{{"grease", "!"}, Bytes(96, 'a')}, {{"b"}, ""}}) + mac,
          own.text(),
          own_identity().text(),
          server_key().public_key().text(),
          server_key().sign(test_space, plain_words)};
}

void check_keys(ByteView input) {
  passes([&] {
    expect(age::Recipient::parse(input).text() == input, "a recipient has one spelling");
  });
  passes([&] {
    expect(lower(age::Identity::parse(input).text()) == lower(input),
           "an identity has one spelling, but for case");
  });
  passes([&] {
    expect(has_text(squeeze(input), PublicKey::parse(input).text()), "a key has one spelling");
  });
  static const Bytes signature = server_key().sign(test_space, plain_words);
  expect(server_key().public_key().verifies(test_space, plain_words, input) == (input == signature),
         "only the signature itself verifies");
}

/// No mutation gets past the header's MAC, so the payload's reader is reached this way.
void check_round_trip(ByteView input) {
  Bytes file = age::encrypt(input, {own_identity().recipient()});
  const auto open = [&] { return age::decrypt(file, {own_identity()}); };
  expect(must("what is encrypted can be decrypted", open) == input,
         "decryption gives the plaintext");
  const std::size_t choice = std::hash<ByteView>()(input);
  const std::size_t at = (choice / 8) % file.size();
  if (choice % 8 == 0) {
    file.resize(at);
  } else {
    file[at] = static_cast<char>(file[at] ^ (1 << (choice % 8)));
  }
  expect(!passes(open), "a file that is changed or cut short is rejected");
}

void run_age(ByteView input) {
  check_keys(input);
  if (!age::looks_encrypted(input)) {
    check_round_trip(input);
    return;
  }
  const age::Header header = age::parse_header(input);
  expect(age::write_stanzas(header.stanzas) == header.authenticated, "a header has one spelling");
  passes(
      [&] { expect(age::decrypt(input, {own_identity()}) == plain_words, "nothing is forged"); });
}

}  // namespace

Target age_target() { return {"age", age_seeds, run_age}; }

}  // namespace mwif::fuzz
