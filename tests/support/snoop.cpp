#include "tests/support/snoop.h"

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/mail/mime.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/secret_keys.h"
#include "mwif_pbem/link/http_client.h"

namespace mwif::test {
namespace {

class Loot {
 public:
  explicit Loot(std::vector<age::Identity> keys) : keys_(std::move(keys)) {}

  [[nodiscard]] const std::string& all() const { return all_; }

  void add(const Bytes& bytes) {
    all_ += bytes;
    peel([&] { add(age::decrypt(bytes, keys_)); });
    peel([&] { add(gunzip(bytes, limits::bundle_bytes)); });
    peel([&] {
      for (const Part& part : unpack(bytes)) {
        add(part.content);
      }
    });
    peel([&] { add_blobs(Json::parse(bytes)); });
  }

  void add_key(const age::Identity& key) { keys_.push_back(key); }

 private:
  /// Most layers are not of the kind that is tried.
  void peel(const std::function<void()>& work) {
    try {
      work();
    } catch (const Error&) {
      all_ += '\n';
    }
  }

  void add_blobs(const Json& json) {
    if (json.type() == Json::Type::string) {
      peel([&] {
        if (const Bytes bytes = Blob::parse(json.string()).bytes; age::looks_encrypted(bytes)) {
          add(bytes);
        }
      });
      peel([&] { add_key(age::Identity::parse(json.string())); });
    } else if (json.type() == Json::Type::array) {
      for (const Json& item : json.items()) {
        add_blobs(item);
      }
    } else if (json.type() == Json::Type::object) {
      for (const std::string& key : json.keys()) {
        add_blobs(json.at(key));
      }
    }
  }

  std::vector<age::Identity> keys_;
  std::string all_;
};

void add_routes(const DishonestClient& client, const Daemon& daemon, Loot& loot) {
  const Folder& folder = client.folder();
  HttpClient http(daemon.url());
  for (const Seat seat : folder.now().table().seats()) {
    const wire::Query asked{
        .format = {}, .game = folder.terms().id(), .seat = seat, .from = 1, .uncovers = true};
    const auto query = encode(sign(asked, folder.identity().signing()));
    loot.add(http.post(wire::secrets_route, query).body);
    loot.add(http.post(wire::journal_route, query).body);
  }
  for (const wire::Record& record : client.journal().records) {
    loot.add(client.post({.request = record.event.request}).body);
  }
  for (const std::string& route : Strings{"/", "/v1/server", "/healthz", "/metrics", "/games",
                                          "/games/" + folder.terms().page()}) {
    loot.add(http.get(route).body);
  }
}

}  // namespace

std::string all_obtainable(const Player& snoop, const Game& game, const Daemon& daemon) {
  std::string shown = snoop.does({"fetch"});
  for (const char* command : {"status", "log", "board", "replay", "secrets", "pool", "orders",
                              "audit", "export", "messages"}) {
    shown += snoop.does({command}) + snoop.json({command}).text();
  }
  snoop.does({"export", "--evidence"});
  const DishonestClient client(snoop);
  Loot loot(keys::held_for(client.folder(), 0));
  loot.add(shown);
  add_routes(client, daemon, loot);
  for (const char* table :
       {"meta", "events", "own", "secrets", "released", "packets", "files", "held"}) {
    const Folder& folder = client.folder();
    for (sql::Rows columns = folder.query("SELECT name FROM pragma_table_info(?)", {table});
         columns.next();) {
      for (sql::Rows rows = folder.query("SELECT " + columns.bytes(0) + " FROM " + table);
           rows.next();) {
        loot.add(rows.bytes(0));
      }
    }
  }
  std::vector<Path> files = files_in(snoop.folder());
  std::ranges::copy(files_in(daemon.data() / "outbox"), std::back_inserter(files));
  for (const auto& player : game.players()) {
    for (const char* tray : {"outbox", "sent"}) {
      if (path_exists(player->folder() / tray)) {
        std::ranges::copy(files_in(player->folder() / tray), std::back_inserter(files));
      }
    }
  }
  for (const Path& file : files) {
    // The server may be renaming a new email into place.
    if (!file.filename().string().starts_with('.')) {
      loot.add(contents(file));
    }
    if (file.extension() == ".eml") {
      loot.add(payload_of(file));
    }
  }
  return loot.all();
}

}  // namespace mwif::test
