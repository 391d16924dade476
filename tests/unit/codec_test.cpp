// The quick ways to write and to read must agree with the plain ones, which go through a Json.

#include "common/base/codec.h"

#include <random>

#include "common/base/bytes.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

struct Leaf {
  Digest hash;
  std::optional<Blob> data;
  MWIF_FIELDS(hash, data)
};

struct Tree {
  Format format;
  std::string text;
  bool yes = false;
  int small = 0;
  std::int64_t large = 0;
  std::vector<Leaf> leaves;
  std::map<std::string, std::vector<int>> lists;
  Leaf root;
  MWIF_FIELDS(format, text, yes, small, large, leaves, lists, root)
};

Tree sample_tree(std::string text) {
  return {{},
          std::move(text),
          true,
          -7,
          900'719'925'474'099,
          {{{}, Blob{"ab"}}, {}},
          {{"a", {1, 20}}, {"b", {}}},
          {}};
}

/// What is read, written again; or the error's words.
std::string outcome_of(const std::function<Tree()>& read) {
  try {
    return encode(read());
  } catch (const Error& error) {
    return error.what();
  }
}

TEST_CASE("a struct is written as its Json is") {
  for (const char* text : {"", "plain", "a \"quote\" \\ \n\x01", "Hélène", "\xff"}) {
    CHECK(encode(sample_tree(text)) == to_json(sample_tree(text)).text());
  }
}

TEST_CASE("decode takes and refuses just what the parser does") {
  constexpr std::string_view letters = "{}[],:\"\\ -019aetrufn\xc3\xa9";
  std::mt19937 random(1939);  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is to be alike
  int taken = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text = encode(sample_tree(round % 4 == 0 ? "a\"b" : "plain"));
    for (int edits = 1 + (round % 2); edits > 0; --edits) {
      text.replace(random() % text.size(), random() % 3, random() % 3,
                   letters[random() % letters.size()]);
    }
    const std::string plainly = outcome_of([&] {
      Tree tree = from_json<Tree>(Json::parse(text));
      codec::check_canonical(text, to_json(tree).text());
      return tree;
    });
    REQUIRE(outcome_of([&] { return decode<Tree>(text); }) == plainly);
    taken += plainly == text ? 1 : 0;
  }
  CHECK(taken > 1000);
}

TEST_CASE("a struct that cannot be empty cannot be left out") {
  check_refused([] { static_cast<void>(from_json<Tree>(Json::parse(R"({"format":1})"))); },
                "\"root\" is missing");
}

}  // namespace
}  // namespace mwif::test
