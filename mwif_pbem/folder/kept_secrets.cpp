#include "mwif_pbem/folder/kept_secrets.h"

#include "mwif_pbem/folder/journal.h"

namespace mwif::kept {

void add_lodged(Folder& folder, Serial serial, ByteView lodged) {
  folder.database().run("INSERT OR IGNORE INTO own VALUES (?, ?)", {serial, sql::Binary{lodged}});
}

void add_openings(Folder& folder, Serial serial, ByteView encrypted) {
  folder.database().run("INSERT OR IGNORE INTO secrets VALUES (?, ?)",
                        {serial, sql::Binary{encrypted}});
}

void replace_openings(Folder& folder, Serial serial, ByteView encrypted) {
  folder.database().run("INSERT OR REPLACE INTO secrets VALUES (?, ?)",
                        {serial, sql::Binary{encrypted}});
}

void add_released(Folder& folder, const Opening& opening) {
  folder.database().run("INSERT OR IGNORE INTO released VALUES (?, ?)",
                        {opening.cover().text(), encode(opening)});
}

std::vector<Opening> released(const Folder& folder) {
  std::vector<Opening> openings;
  for (sql::Rows rows = folder.query("SELECT opening FROM released ORDER BY cover"); rows.next();) {
    openings.push_back(decode<Opening>(rows.bytes(0)));
  }
  return openings;
}

std::vector<Opening> own_openings(const Folder& folder) {
  std::vector<Opening> openings;
  for (sql::Rows rows = folder.query("SELECT openings FROM secrets"); rows.next();) {
    std::ranges::move(journal::decrypted_openings(folder, rows.bytes(0)),
                      std::back_inserter(openings));
  }
  return openings;
}

void each_deposit(const Folder& folder, Serial first,
                  const std::function<void(wire::Deposit)>& visit) {
  for (sql::Rows rows = folder.query(
           "SELECT serial, lodged, openings FROM events LEFT JOIN own USING (serial) LEFT JOIN "
           "secrets USING (serial) WHERE serial >= ? AND (length(lodged) > 0 OR openings NOT NULL) "
           "ORDER BY serial",
           {first});
       rows.next();) {
    wire::Deposit deposit{rows.integer(0)};
    if (Bytes lodged = rows.bytes(1); !lodged.empty()) {
      deposit.lodged = Blob{std::move(lodged)};
    }
    if (const Bytes openings = rows.bytes(2); !openings.empty()) {
      deposit.openings = journal::decrypted_openings(folder, openings);
    }
    visit(std::move(deposit));
  }
}

}  // namespace mwif::kept
