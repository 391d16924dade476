#include "emwif_daemon/store/addresses.h"

namespace mwif::server {

bool is_shunned(const Consent& consent, Time now) {
  constexpr int most_refusals = 3;
  constexpr int resting_days = 7;
  return consent.refusals >= most_refusals ||
         (consent.refusals > 0 && days_between(consent.refused_at, now) < resting_days);
}

namespace addresses {

std::optional<Consent> find(const Database& database, const std::string& tag) {
  std::optional<Consent> found;
  database.each("SELECT wish, asked, refusals, refused_at FROM addresses WHERE tag = ?", {tag},
                [&](const Row& row) {
                  found = {from_json<Wish>(std::string(row.bytes(0))),
                           row.integer(1) == 1,
                           static_cast<int>(row.integer(2)),
                           {row.integer(3)}};
                });
  return found;
}

Consent enrol(const Database& database, const std::string& tag) {
  if (const auto known = find(database, tag)) {
    return *known;
  }
  database.run("INSERT INTO addresses VALUES (?, ?, 0, 0, 0) ON CONFLICT DO NOTHING",
               {tag, name_of(Wish::unknown)});
  return find(database, tag).value();
}

Consent enrol_spelling(const Database& database, const std::string& tag,
                       const std::string& mailbox) {
  if (tag != mailbox && !database.integer("SELECT 1 FROM spellings WHERE tag = ?", {tag})) {
    database.run("INSERT INTO spellings VALUES (?, ?) ON CONFLICT DO NOTHING", {tag, mailbox});
  }
  return enrol(database, tag);
}

bool is_any_shunned(const Database& database, const std::string& mailbox, Time now) {
  Strings tags = {mailbox};
  database.each("SELECT tag FROM spellings WHERE mailbox = ?", {mailbox},
                [&](const Row& row) { tags.emplace_back(row.bytes(0)); });
  return std::ranges::any_of(tags, [&](const std::string& tag) {
    return is_shunned(find(database, tag).value_or(Consent()), now);
  });
}

void set_wish(const Database& database, const std::string& tag, Wish wish) {
  database.run(
      "INSERT INTO addresses VALUES (?, ?, 0, 0, 0) ON CONFLICT (tag) DO UPDATE SET wish = "
      "excluded.wish, refusals = 0",
      {tag, name_of(wish)});
  database.run(
      "UPDATE addresses SET refusals = 0 WHERE tag IN (SELECT tag FROM spellings WHERE mailbox = "
      "?)",
      {tag});
}

void note_asked(const Database& database, const std::string& tag) {
  database.run("UPDATE addresses SET asked = 1 WHERE tag = ?", {tag});
}

void note_refusal(const Database& database, const std::string& tag, Time now) {
  database.run("UPDATE addresses SET refusals = refusals + 1, refused_at = ? WHERE tag = ?",
               {now.unix_seconds, tag});
}

void clear_refusals(const Database& database, const std::string& tag) {
  database.run("UPDATE addresses SET refusals = 0 WHERE tag = ?", {tag});
}

}  // namespace addresses
}  // namespace mwif::server
