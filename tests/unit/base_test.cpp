#include "common/base/codec.h"
#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/base/time.h"
#include "common/base/unicode.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

struct Sample {
  Format format;
  int count = 0;
  Strings words;
  std::optional<Digest> hash;

  MWIF_FIELDS(format, count, words, hash)
};

TEST_CASE("base64 matches RFC 4648 and has one spelling") {
  CHECK(to_base64("foob") == "Zm9vYg==");
  CHECK(to_base64("fooba", Padding::unpadded) == "Zm9vYmE");
  CHECK(from_base64("Zm9vYmFy") == "foobar");
  for (const char* other : {"Zm9vYh==", "Zm9vYg", "Zm9v====", "Zm9v Yg=", "Z===", "Zm=v"}) {
    CHECK_MESSAGE(!from_base64(other), other);
  }
  CHECK(!from_hex("AB"));
  CHECK(!from_hex("abc"));
}

TEST_CASE("only digits count as digits, wherever they stand") {
  const std::string hex = "0123456789abcdef";
  const std::string sound_hash = hex + hex + hex + hex;
  const std::string base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (int value = 0; value < 256; ++value) {
    const auto c = static_cast<char>(value);
    for (std::size_t at = 0; at < 64; ++at) {
      CAPTURE(value);
      CAPTURE(at);
      std::string hash = sound_hash;
      hash[at] = c;
      if (contains(hex, c)) {
        CHECK(Digest::parse(hash).bytes() == from_hex(hash));
        CHECK(Digest::parse(hash).text() == hash);
      } else {
        CHECK_THROWS_AS(static_cast<void>(Digest::parse(hash)), Error);
      }
      std::string text = base64 + "AAA";
      text[at + (at / 32)] = c;
      const auto bytes = from_base64(text, Padding::unpadded);
      CHECK(bytes.has_value() == contains(base64, c));
      CHECK((!bytes || to_base64(*bytes, Padding::unpadded) == text));
    }
  }
  for (const std::size_t length : {0U, 63U, 65U}) {
    check_refused([&] { static_cast<void>(Digest::parse(std::string(length, 'a'))); }, "64");
  }
}

TEST_CASE("JSON is written canonically") {
  CHECK(Json::parse(R"( {"b": [1, -2, true], "a": "\u00e9\n\u0001\/\"", "B": {}} )").text() ==
        R"({"B":{},"a":"é\n\u0001/\"","b":[1,-2,true]})");
}

TEST_CASE("JSON outside the format is refused") {
  const auto refused = [](const std::string& text, const char* words) {
    check_refused([&] { static_cast<void>(Json::parse(text)); }, words);
  };
  refused("1.5", "not a whole number");
  refused("9007199254740992", "too large");
  refused(R"({"a":1,"a":2})", "stands twice");
  refused(std::string(100'000, '['), "nested too deeply");
  refused("[" + replace_all(std::string(limits::json_values, '0'), "0", "0,") + "0]",
          "too many values");
  refused("\"\xff\"", "syntax error");
  refused("{} x", "syntax error");
}

TEST_CASE("a document must re-serialise identically") {
  const auto refused = [](const char* text, const char* words) {
    check_refused([&] { static_cast<void>(decode<Sample>(text)); }, words);
  };
  CHECK(decode<Sample>(R"({"count":3,"format":1})").count == 3);
  refused(R"({"format":1,"count":3})", "not canonical");
  refused(R"({"count":3, "format":1})", "not canonical");
  refused(R"({"count":0,"format":1})", "not canonical");
  refused(R"({"format":1,"words":[7]})", "not canonical");
  refused(R"({"cuont":3,"format":1})", "unknown key");
  refused(R"({"count":"3","format":1})", "count: expected a whole number");
  refused(R"({"count":3})", "\"format\" is missing");
  refused(R"({"count":"later","format":2,"new":1})", "Upgrade mwif-pbem");
}

TEST_CASE("other people's text cannot drive a terminal") {
  CHECK(printable("Łódź\n\x1b[2J\r\xc2\x9b\xff") == "Łódź\n\\u{1b}[2J\\u{d}\\u{9b}\xEF\xBF\xBD");
  CHECK(printable(std::string("\xe2\x80") + "\xae") == "\\u{202e}");
  CHECK(!is_utf8("\xc0\xaf"));
  CHECK(!is_utf8("\xed\xa0\x80"));
}

TEST_CASE("letter case and swapped letters are forgiven") {
  CHECK(lower_letters("ŁÓDŹ ÉŽĀ× ЁЛЬНЯ ΑΘΗΝΑ 東京") == "łódź éžā× ёльня αθηνα 東京");
  CHECK(did_you_mean("UMLv", {"UANv", "ULMv"}) == " Did you mean ULMv?");
  CHECK(did_you_mean("Spain", {"Italy", "China"}).empty());
}

TEST_CASE("gzip refuses damage and bombs") {
  const Bytes packed = gzip(std::string(4 * limits::mib, 'x'));
  CHECK(gunzip(packed, 4 * limits::mib).size() == 4 * limits::mib);
  check_refused([&] { static_cast<void>(gunzip(packed, limits::mib)); }, "more than 1 MiB");
  check_refused([&] { static_cast<void>(gunzip(packed.substr(0, 50), limits::bundle_bytes)); },
                "cut short");
  check_refused([&] { static_cast<void>(gunzip(packed + "x", limits::bundle_bytes)); }, "checksum");
}

TEST_CASE("times are UTC") {
  CHECK(Time{951'827'696}.text() == "2000-02-29T12:34:56Z");
  CHECK(Time::parse("2000-02-29T12:34:56Z").unix_seconds == 951'827'696);
  for (const char* other :
       {"2001-02-29T12:34:56Z", "", "2000-02-29", "2000-2-29T12:34:56Z", "2000-02-29T24:00:00Z",
        "2000-02-29T12:34:56Z ", "-200-02-28T12:34:56Z"}) {
    check_refused([&] { static_cast<void>(Time::parse(other)); }, "not a time");
  }
}

}  // namespace
}  // namespace mwif::test
