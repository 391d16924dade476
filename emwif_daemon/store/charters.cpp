#include "emwif_daemon/store/charters.h"

#include "common/base/error.h"
#include "common/base/json.h"
#include "common/crypto/primitives.h"
#include "emwif_daemon/store/compression.h"

namespace mwif::server::charters {
namespace {

constexpr std::array part_names = {"catalog", "ruleset"};
/// Each stands where a part was cut out. JSON has no control characters.
constexpr std::array part_marks = {'\x01', '\x02'};
constexpr std::size_t most_parts_known = 16;

std::array<std::string, 2> parts_in(std::string_view text) {
  try {
    const Json charter = Json::parse(text);
    const Json& document = charter.at("document");
    return {document.at(part_names[0]).text(), document.at(part_names[1]).text()};
  } catch (const Error&) {
    return {};
  }
}

template <class Value>
void remember(std::map<std::string, Value>& known, const std::string& id, Value& part) {
  if (known.size() == most_parts_known && !known.contains(id)) {
    known.erase(known.begin());
  }
  part = known.emplace(id, part).first->second;
}

}  // namespace

Split split_up(std::string text) {
  Split charter;
  std::array<std::string, 2> parts = parts_in(text);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    std::string& part = parts.at(index);
    if (const std::size_t start = text.find(part); !part.empty() && start != std::string::npos) {
      text.replace(start, part.size(), 1, part_marks.at(index));
    } else {
      part.clear();
    }
    // The name is hashed too, so that every writer locks a catalog's row before a ruleset's.
    charter.parts.at(index) = {sha256(part_names.at(index) + part).text(), deflated(part)};
  }
  charter.rest = deflated(text);
  return charter;
}

void add(SqlConnection& connection, const std::string& game, const Split& charter) {
  for (const SharedPart& part : charter.parts) {
    connection.run(
        "INSERT INTO rules VALUES (?, 1, ?) ON CONFLICT (id) DO UPDATE SET games = rules.games + 1",
        {part.id, sql::Binary{part.compressed}});
  }
  connection.run("INSERT INTO charters VALUES (?, ?, ?, ?)",
                 {game, charter.parts[0].id, charter.parts[1].id, sql::Binary{charter.rest}});
}

std::optional<std::string> text_of(SqlConnection& connection, const std::string& game) {
  std::optional<std::string> text;
  connection.each(
      "SELECT one.part, two.part, charter FROM charters JOIN rules one ON one.id = catalog JOIN "
      "rules two ON two.id = ruleset WHERE game = ?",
      {game}, [&](const Row& row) {
        text = inflated(row.bytes(2));
        for (std::size_t index = 0; index < part_marks.size(); ++index) {
          const Bytes part = inflated(row.bytes(index));
          if (const std::size_t start = text->find(part_marks.at(index));
              !part.empty() && start != std::string::npos) {
            text->replace(start, 1, part);
          }
        }
      });
  return text;
}

void remove(SqlConnection& connection, const std::string& game) {
  Strings ids;
  connection.each("DELETE FROM charters WHERE game = ? RETURNING catalog, ruleset", {game},
                  [&](const Row& row) {
                    ids.emplace_back(row.bytes(0));
                    ids.emplace_back(row.bytes(1));
                  });
  for (const std::string& id : ids) {
    connection.run("UPDATE rules SET games = games - 1 WHERE id = ?", {id});
    connection.run("DELETE FROM rules WHERE id = ? AND games = 0", {id});
  }
}

std::optional<Signed<Charter>> Reader::with_known_parts(const std::string& catalog,
                                                        const std::string& ruleset, ByteView rest) {
  std::unique_lock lock(mutex_);
  if (!catalogs_.contains(catalog) || !rulesets_.contains(ruleset)) {
    return std::nullopt;
  }
  std::pair known(catalogs_.at(catalog), rulesets_.at(ruleset));
  lock.unlock();
  std::string text = inflated(rest);
  for (std::size_t index = 0; index < part_marks.size(); ++index) {
    const std::string member = Json(part_names.at(index)).text() + ':' + part_marks.at(index) + ',';
    const std::size_t start = text.find(member);
    if (start == std::string::npos) {
      return std::nullopt;
    }
    text.erase(start, member.size());
  }
  auto charter = from_json<Signed<Charter>>(Json::parse(text));
  std::tie(charter.document.catalog, charter.document.ruleset) = std::move(known);
  return charter;
}

std::optional<Signed<Charter>> Reader::read(const Database& database, const std::string& game) {
  Strings row;
  database.each("SELECT catalog, ruleset, charter FROM charters WHERE game = ?", {game},
                [&](const Row& found) {
                  row = {Bytes(found.bytes(0)), Bytes(found.bytes(1)), Bytes(found.bytes(2))};
                });
  auto charter = row.empty() ? std::nullopt : with_known_parts(row[0], row[1], row[2]);
  if (row.empty() || charter) {
    return charter;
  }
  std::optional<std::string> text;
  database.read([&](SqlConnection& connection) { text = text_of(connection, game); });
  if (text) {
    charter = decode<Signed<Charter>>(*text);
    const std::scoped_lock lock(mutex_);
    remember(catalogs_, row[0], charter->document.catalog);
    remember(rulesets_, row[1], charter->document.ruleset);
  }
  return charter;
}

}  // namespace mwif::server::charters
