#include "tests/support/property.h"

#include "common/base/unicode.h"
#include "common/journal/container.h"
#include "common/journal/dice.h"
#include "mwif_pbem/record_log/csv.h"
#include "mwif_pbem/record_log/packet.h"

namespace mwif::test {
namespace {

TEST_CASE("any bytes survive base64 and hex and the container") {
  check_property([](const std::string& bytes) {
    RC_ASSERT(from_base64(to_base64(bytes)).value() == bytes);
    RC_ASSERT(from_hex(to_hex(bytes)).value() == bytes);
    RC_ASSERT(unpack(pack({{"file", "a", bytes}, {"file", "b", bytes}})).at(1).content == bytes);
  });
}

TEST_CASE("any text survives JSON") {
  check_property([](const std::string& bytes) {
    RC_ASSERT(Json::parse(Json(bytes).text()).string() == valid_utf8(bytes));
  });
}

TEST_CASE("any fields survive a log line") {
  check_property([] {
    const auto field = rc::gen::container<std::string>(rc::gen::element('a', ' ', ',', '"', ';'));
    const Strings fields = *rc::gen::nonEmpty(rc::gen::container<Strings>(field));
    RC_ASSERT(split_fields(join_fields(fields)) == fields);
  });
}

TEST_CASE("a safe file name stays inside its folder") {
  check_property([](const std::string& name) {
    const std::string safe = safe_file_name("../" + name);
    RC_ASSERT(Path(safe).filename().string() == safe);
    RC_ASSERT(!safe.starts_with('.'));
    RC_ASSERT(safe_file_name(safe) == safe);
  });
}

TEST_CASE("a draw takes no item twice") {
  check_property([](const std::string& seed) {
    Purpose purpose;
    for (int item = *rc::gen::inRange(1, 40); item > 0; --item) {
      purpose.from.push_back(std::to_string(item));
    }
    purpose.count = static_cast<int>(purpose.from.size());
    RC_ASSERT(std::ranges::is_permutation(resolve(purpose, "", sha256(seed), Digest()).drawn,
                                          purpose.from));
  });
}

}  // namespace
}  // namespace mwif::test
