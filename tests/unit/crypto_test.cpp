#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/crypto/age.h"
#include "common/crypto/bech32.h"
#include "common/journal/document.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

struct Vector {
  std::multimap<std::string, std::string> fields;
  Bytes file;
};

Vector read_vector(const Path& path) {
  const Bytes bytes = contents(path);
  const std::size_t gap = bytes.find("\n\n");
  Vector vector{{}, bytes.substr(gap + 2)};
  for (const std::string& line : split(bytes.substr(0, gap), "\n")) {
    vector.fields.emplace(line.substr(0, line.find(':')), line.substr(line.find(':') + 2));
  }
  if (vector.fields.contains("compressed")) {
    vector.file = gunzip(vector.file, limits::bundle_bytes);
  }
  return vector;
}

std::string outcome_of(const Vector& vector) {
  std::vector<age::Identity> identities;
  Strings passphrases;
  for (const auto& [key, value] : vector.fields) {
    if (key == "identity") {
      identities.push_back(age::Identity::parse(value));
    } else if (key == "passphrase") {
      passphrases.push_back(value);
    }
  }
  try {
    const Digest hash = sha256(age::decrypt(vector.file, identities, passphrases));
    const auto payload = vector.fields.find("payload");
    return payload != vector.fields.end() && payload->second == hash.text() ? "success"
                                                                            : "wrong payload";
  } catch (const Error& error) {
    const std::map<std::string, std::string> classes = {{"age-header", "header failure"},
                                                        {"age-no-match", "no match"},
                                                        {"age-mac", "HMAC failure"},
                                                        {"age-payload", "payload failure"}};
    return classes.at(error.code());
  }
}

TEST_CASE("the 92 age vectors give their expected results") {
  std::vector<Path> files = files_in(age_vectors_folder());
  std::erase_if(files, [](const Path& file) { return file.extension() == ".md"; });
  if (files.empty()) {
    MESSAGE("SKIPPED: there are no vectors in ", age_vectors_folder().string());
    return;
  }
  CHECK(files.size() == 92);
  for (const Path& file : files) {
    const Vector vector = read_vector(file);
    CHECK_MESSAGE(outcome_of(vector) == vector.fields.find("expect")->second,
                  file.filename().string());
  }
}

TEST_CASE("age agrees with the stock tool in both directions") {
  const TempFolder folder;
  const age::Identity identity(random_secret());
  const std::string key = folder.file("key", identity.text() + "\n").string();
  constexpr std::size_t chunk = 64 * limits::kib;
  for (const std::size_t size :
       {std::size_t{0}, std::size_t{1}, chunk - 1, chunk, chunk + 1, 2 * chunk}) {
    const Bytes plain = random_bytes(size);
    const Bytes ours =
        age::encrypt(plain, {age::Identity(random_secret()).recipient(), identity.recipient()});
    const Run opened = run({"age", "-d", "-i", key, folder.file("ours", ours).string()});
    CHECK(opened.code == 0);
    CHECK(sha256(opened.out).text() == sha256(plain).text());
    const Run theirs =
        run({"age", "-r", identity.recipient().text(), folder.file("plain", plain).string()});
    CHECK(sha256(age::decrypt(theirs.out, {identity})).text() == sha256(plain).text());
  }
}

TEST_CASE("a signature by ssh-keygen verifies") {
  const TempFolder folder;
  const std::string key_file = (folder / "key").string();
  REQUIRE(run({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key_file}).code == 0);
  const Run made = run({"ssh-keygen", "-Y", "sign", "-n", "test@mwif-pbem", "-f", key_file},
                       folder.file("text", "dice"));
  const Strings lines = split_list(made.out, "\n");
  const Bytes signature = from_base64(join({lines.begin() + 1, lines.end() - 1}, "")).value();
  const PublicKey key = PublicKey::parse(contents(folder / "key.pub"));
  CHECK(key.verifies("test@mwif-pbem", "dice", signature));
  CHECK(!key.verifies("test@mwif-pbem", "dicey", signature));
  CHECK(!key.verifies("other@mwif-pbem", "dice", signature));
  CHECK(armor_signature(signature) == made.out);
  check_has(run({"ssh-keygen", "-l", "-f", key_file}).out, key.fingerprint());
}

TEST_CASE("no bit of a signature can change") {
  const SigningKey key(sha256("seed"));
  const Bytes signature = key.sign("test", "dice");
  for (std::size_t at = 0; at < signature.size(); ++at) {
    Bytes changed = signature;
    changed[at] = static_cast<char>(static_cast<unsigned char>(changed[at]) ^ (1U << (at % 8)));
    CHECK(!key.public_key().verifies("test", "dice", changed));
  }
}

TEST_CASE("a key is read with any white space, and without its comment") {
  const PublicKey key = SigningKey(sha256("seed")).public_key();
  CHECK(PublicKey::parse("\r\n " + replace_all(key.text(), " ", " \t\n") + "\tanna@home\r\n") ==
        key);
  for (const std::string& other : Strings{"", "ssh-ed25519", "ssh-ed25519 ",
                                          replace_all(key.text(), " ", ""), key.text() + "A"}) {
    check_refused([&] { static_cast<void>(PublicKey::parse(other)); }, "not a public key");
  }
}

TEST_CASE("keys of small order are refused") {
  const Bytes start = big_endian(11) + "ssh-ed25519" + big_endian(32);
  for (const char* point : {"0100000000000000000000000000000000000000000000000000000000000000",
                            "0000000000000000000000000000000000000000000000000000000000000080",
                            "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa",
                            "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
                            "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f"}) {
    const std::string text = "ssh-ed25519 " + to_base64(start + from_hex(point).value());
    check_refused([&] { static_cast<void>(PublicKey::parse(text)); }, "small order");
  }
  for (const std::string& hex :
       Strings{std::string(64, '0'), "01" + std::string(62, '0'), "ec" + std::string(62, 'f'),
               "ed" + std::string(62, 'f'), "ee" + std::string(60, 'f') + "7f",
               "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
               "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f11d7"}) {
    const Digest point = Digest::parse(hex);
    CHECK(!x25519(random_secret(), point));
    check_refused([&] { static_cast<void>(age::Recipient::parse(to_bech32("age", point))); },
                  "not a usable");
  }
}

}  // namespace
}  // namespace mwif::test
