// In place of postgres/connection.cpp, where MWIF_POSTGRES is off.

#include "common/base/error.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server {

std::unique_ptr<SqlConnection> connect_postgres(const std::string& /*url*/,
                                                const Patience& /*patience*/) {
  refuse("no-postgres", "this emwif was built without PostgreSQL",
         "Take `database` out of [server] in its INI file, and it keeps the games in SQLite.");
}

}  // namespace mwif::server
