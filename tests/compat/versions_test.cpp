// Whatever a later release has stored gets "Upgrade mwif-pbem", and is never misread.

#include <fmt/core.h>

#include "common/base/gzip.h"
#include "common/base/limits.h"
#include "common/journal/container.h"
#include "common/platform/sqlite.h"
#include "emwif_daemon/store/compression.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/settings/identity.h"
#include "tests/compat/frozen_game.h"
#include "tests/support/dishonest_client.h"
#include "tests/support/mail_rig.h"

namespace mwif::test {
namespace {

constexpr std::string_view upgrade = "Upgrade mwif-pbem";
constexpr std::string_view format_key = "\"format\":";

/// With a 9 for the digit after each `mark`.
Bytes newer(Bytes text, std::string_view mark = format_key) {
  REQUIRE_MESSAGE(has_text(text, mark), "it has no version: ", text.substr(0, 200));
  for (std::size_t at = text.find(mark); at != Bytes::npos; at = text.find(mark, at + 1)) {
    text.at(at + mark.size()) = '9';
  }
  return text;
}

/// A column of a table, or one name in `meta`.
struct Cells {
  std::string table;
  std::string column;
  std::string condition = "1";

  [[nodiscard]] std::string text() const {
    return condition == "1" ? table + "." + column : split(condition, "'").at(1);
  }
};

/// The documents in a database, whether or not they are encrypted to `owner`.
class Documents {
 public:
  Documents(Path file, Identity owner) : file_(std::move(file)), owner_(std::move(owner)) {}

  [[nodiscard]] std::vector<Cells> all() const {
    const sql::Database database(file_);
    std::vector<Cells> found;
    for (sql::Rows rows = database.query("SELECT t.name, c.name FROM sqlite_schema t, "
                                         "pragma_table_info(t.name) c WHERE t.type = 'table'");
         rows.next();) {
      if (rows.bytes(0) != "meta") {
        found.push_back({rows.bytes(0), rows.bytes(1)});
      } else if (rows.bytes(1) == "value") {
        for (sql::Rows names = database.query("SELECT name FROM meta"); names.next();) {
          found.push_back({"meta", "value", "name = '" + names.bytes(0) + "'"});
        }
      }
    }
    std::erase_if(found, [&](const Cells& cells) { return read(cells).empty(); });
    return found;
  }

  void make_newer(const Cells& cells) const {
    const sql::Database database(file_);
    for (const auto& [stored, document] : read(cells)) {
      const Bytes restored = stored_like(stored, {newer(document.text), document.context});
      database.run(fmt::format("UPDATE {0} SET {1} = ? WHERE {2} AND CAST({1} AS BLOB) = ?",
                               cells.table, cells.column, cells.condition),
                   {sql::Binary{restored}, sql::Binary{stored}});
    }
  }

 private:
  struct Document {
    Bytes text;
    std::optional<std::string> context{};  ///< Where the server has compressed it.
  };

  [[nodiscard]] Bytes stored_like(const Bytes& stored, const Document& document) const {
    if (document.context) {
      return server::deflated(document.text, *document.context);
    }
    return stored.starts_with('{') ? document.text : owner_.lock(document.text);
  }

  [[nodiscard]] std::map<Bytes, Document> read(const Cells& cells) const {
    const sql::Database database(file_);
    const bool has_context = file_.filename() == "emwif.db" && cells.text() == "events.event";
    std::map<Bytes, Document> documents;
    for (sql::Rows rows = database.query(fmt::format(
             "SELECT {}, {} FROM {} WHERE {}", cells.column,
             has_context ? "game || lower(hex(request))" : "''", cells.table, cells.condition));
         rows.next();) {
      if (const Document document = in_clear(rows.bytes(0), rows.bytes(1));
          document.text.starts_with("{\"")) {
        documents[rows.bytes(0)] = document;
      }
    }
    return documents;
  }

  [[nodiscard]] Document in_clear(const Bytes& stored, const std::string& context) const {
    try {
      return file_.filename() == "emwif.db" ? Document{server::inflated(stored, context), context}
                                            : Document{owner_.unlock(stored)};
    } catch (const Error&) {
      return {stored};
    }
  }

  Path file_;
  Identity owner_;
};

/// The game in its middle, with the server stopped.
struct Stored {
  Stored() {
    play_to_middle(stage, frozen_war());
    stage.stop();
  }

  [[nodiscard]] Path path(const std::string& name) const { return stage.root() / name; }
  [[nodiscard]] Identity identity(const std::string& player) const {
    return Identity::from_file_text(contents(path(player + "/identity.txt")));
  }

  /// Runs each command on what `change` makes of `name`, which is then put back.
  std::vector<Run> after(const std::string& name, const std::function<void()>& change,
                         const std::vector<StageStep>& steps) {
    copy_folder(path(name), stage.aside("kept"));
    change();
    std::vector<Run> runs;
    for (const StageStep& step : steps) {
      if (step.command.front() == "serve") {
        stage.serve();
      }
      runs.push_back(stage.is_serving() ? stage.stop() : stage.tries(step));
    }
    copy_folder(stage.aside("kept"), path(name));
    return runs;
  }

  /// Each command must ask for an upgrade.
  void check_all_refuse(const std::string& name, const std::function<void()>& change,
                        const std::vector<StageStep>& steps) {
    INFO(name);
    for (const Run& run : after(name, change, steps)) {
      check_fails(run, 1, upgrade);
    }
  }

  /// Makes each kind of document in the database newer in turn. Some command must then ask for an
  /// upgrade, and the others must do just as before. Returns the kinds.
  Strings check_documents(const std::string& file, const std::string& owner,
                          const std::vector<StageStep>& steps,
                          const std::function<bool(const std::string&)>& wanted) {
    const std::string folder = Path(file).parent_path();
    const Documents documents(path(file), identity(owner));
    const std::vector<Run> usual = after(folder, [] {}, steps);
    Strings kinds;
    for (const Cells& cells : documents.all()) {
      if (!wanted(cells.text())) {
        continue;
      }
      kinds.push_back(cells.text());
      INFO(kinds.back());
      const std::vector<Run> runs = after(folder, [&] { documents.make_newer(cells); }, steps);
      CHECK(std::ranges::any_of(runs, [](const Run& run) { return has_text(run.err, upgrade); }));
      for (std::size_t index = 0; index < runs.size(); ++index) {
        const Run& run = runs[index];
        const bool as_before = run.code == usual[index].code && run.out == usual[index].out;
        CHECK_MESSAGE((as_before || has_text(run.err, upgrade)), steps[index].text(), "\n", run.out,
                      run.err);
      }
    }
    return kinds;
  }

  Stage stage;
};

void check_includes(const Strings& found, const Strings& wanted) {
  for (const std::string& kind : wanted) {
    CHECK_MESSAGE(contains(found, kind), kind, " is not among ", join(found));
  }
}

TEST_CASE_FIXTURE(Stored, "a newer file asks for an upgrade") {
  const auto edit = [&](const std::string& name, std::string_view mark) {
    return [this, name, mark] { write_file(path(name), newer(contents(path(name)), mark)); };
  };
  const auto run_sql = [&](const std::string& name, const char* statement) {
    return [this, name, statement] { sql::Database(path(name)).run(statement); };
  };
  const char* newer_schema = "PRAGMA user_version = 999";
  check_all_refuse("anna", edit("anna/identity.txt", "# format: "),
                   {{"anna", {"key"}}, {"anna", {"status"}}});
  check_all_refuse("anna", run_sql("anna/war/game.db", newer_schema),
                   {{"anna", {"status"}},
                    {"anna", {"undo"}},
                    {"anna", {"verify", "invitation.mwif"}},
                    {"anna", {"new", "game.ini", "."}}});
  const std::string note = R"({"format":9})";
  check_all_refuse("anna",
                   [&] { write_file(path("anna/war/unreported"), identity("anna").lock(note)); },
                   {{"anna", {"undo"}}});

  const std::vector<StageStep> on_server = {
      {"emwif", {"serve"}}, {"emwif", {"check"}}, {"emwif", {"backup", "other.backup"}}};
  check_all_refuse("server", edit("server/server.key", format_key), on_server);
  check_all_refuse("server", run_sql("server/emwif.db", newer_schema), on_server);

  const std::vector<StageStep> on_backup = {{"emwif", {"check", "dice.backup"}},
                                            {"emwif", {"restore", "dice.backup", "--data", "new"}}};
  check_all_refuse("dice.backup", run_sql("dice.backup", newer_schema), on_backup);
  check_all_refuse(
      "dice.backup",
      run_sql("dice.backup",
              R"(UPDATE backup SET key_file = replace(key_file, '"format":', '"format":9'))"),
      on_backup);
  CHECK(!path_exists(path("new")));
}

TEST_CASE_FIXTURE(Stored, "a newer email or file of evidence asks for an upgrade") {
  const Identity dana = identity("dana");
  // With no `kind` it is the container that is newer.
  const auto check_part = [&](const std::string& name, const std::string& kind,
                              std::string_view mark, const std::vector<StageStep>& steps) {
    INFO(kind, " ", mark);
    const Bytes file = contents(path(name));
    const bool encrypted = age::looks_encrypted(file);
    Parts parts = unpack(encrypted ? age::decrypt(file, {dana.decryption()}) : file);
    for (Part& part : parts) {
      part.content = part.kind == kind ? newer(part.content, mark) : part.content;
    }
    const Bytes bundle =
        kind.empty() ? gzip(newer(gunzip(pack(parts), limits::bundle_bytes), mark)) : pack(parts);
    const Bytes changed =
        encrypted ? age::encrypt(bundle, {dana.decryption().recipient()}) : bundle;
    check_all_refuse(name, [&] { write_file(path(name), changed); }, steps);
  };

  const std::string turn = stage.matches("boris/war/outbox/0*-e3-*.mwif").at(0);
  const std::vector<StageStep> on_turn = {{"dana", {"verify", turn}}, {"dana", {"receive", turn}}};
  check_part(turn, "", container_magic, on_turn);
  check_part(turn, "letter", format_key, on_turn);
  check_part(turn, "event", format_key, on_turn);

  const std::vector<StageStep> on_invitation = {{"dana", {"join", "invitation.mwif", "other"}}};
  check_part("invitation.mwif", "", container_magic, on_invitation);
  check_part("invitation.mwif", "charter", format_key, on_invitation);
  check_part("invitation.mwif", "charter", "\"semantics\":", on_invitation);

  const std::vector<StageStep> on_evidence = {{"dana", {"audit", "game.evidence"}}};
  check_part("game.evidence", "", container_magic, on_evidence);
  check_part("game.evidence", "charter", "\"semantics\":", on_evidence);
  check_part("game.evidence", "charter", format_key, on_evidence);
  check_part("game.evidence", "event", format_key, on_evidence);
}

TEST_CASE_FIXTURE(Stored, "each newer document in a game's folder asks for an upgrade") {
  // The database's own version stands for a place in the log and a checkpoint.
  const auto versioned = [](const std::string& kind) {
    return !contains(Strings{"log.logged", "rewound.logged", "checkpoints.checkpoint"}, kind);
  };
  check_includes(check_documents("anna/war/game.db", "anna",
                                 {{"anna", {"status"}},
                                  {"anna", {"log"}},
                                  {"anna", {"log", "--recent"}},
                                  {"anna", {"board"}},
                                  {"anna", {"plan"}},
                                  {"anna", {"save"}},
                                  {"anna", {"messages"}},
                                  {"anna", {"attach", "front.vlog"}},
                                  {"anna", {"add", "--file", "moves.csv"}}},
                                 versioned),
                 {"charter", "state", "draft", "board", "plan", "saves", "imports", "events.event",
                  "own.lodged", "packets.packet"});
  check_includes(
      check_documents("boris/war/game.db", "boris",
                      {{"boris", {"status"}}, {"boris", {"send", "--mark"}}},
                      [](const std::string& kind) { return kind.starts_with("outbox"); }),
      {"outbox.email"});

  // A request stays in the folder while the server cannot store it.
  REQUIRE(stage.serve());
  sql::Database(path("server/emwif.db"))
      .run("CREATE TRIGGER fail BEFORE INSERT ON events BEGIN SELECT raise(ABORT, 'no'); END");
  CHECK(stage.tries({"dana", {"done"}}).code == 75);
  stage.stop();
  check_includes(check_documents("dana/war/game.db", "dana", {{"dana", {"fetch"}}},
                                 [](const std::string& kind) { return kind == "pending"; }),
                 {"pending"});
}

TEST_CASE_FIXTURE(Stored, "each newer document in the server's store asks for an upgrade") {
  // Mail stays in the store while it cannot be written.
  std::filesystem::remove_all(path("server/outbox"));
  write_file(path("server/outbox"), "");
  REQUIRE(stage.serve());
  stage.does({"anna", {"done"}});
  stage.does({"dana", {"done"}});
  wait_until([&] { return has_text(stage.server_log(), "held back"); });
  stage.does({"anna", {"fetch"}});
  stage.deliver_to("anna");
  stage.does({"anna", {"roll", "free", "--for", "more", "--dice", "1d6"}});
  stage.stop();
  std::filesystem::remove(path("server/outbox"));

  // The schema's version stands for a vault, and a charter's for its rules. The server cannot read
  // what is lodged.
  const auto versioned = [](const std::string& kind) {
    return kind != "vaults.vault" && kind != "rules.part" && kind != "events.lodged";
  };
  check_includes(
      check_documents("server/emwif.db", "anna",
                      {{"emwif", {"check"}}, {"emwif", {"games"}}, {"emwif", {"serve"}}},
                      versioned),
      {"charters.charter", "games.state", "events.event", "notices.notice", "mailings.mailing"});
}

TEST_CASE("a newer referee, or an unknown one, asks for an upgrade") {
  for (const auto& [name, version] : {std::pair("skirmish", 9), std::pair("chess", 1)}) {
    Charter charter;
    charter.referee = RefereeTerms{name, version, {}};
    check_refused([&] { return referee_of(charter); }, upgrade);
  }
}

TEST_CASE("a newer bookmark in a mailbox asks for an upgrade") {
  MailRig rig;
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2));
  const Player& boris = game["Boris"];
  rig.drop("boris", other_mail(1));
  for (const std::string protocol : {"imap", "pop3"}) {
    rig.set_up(boris, rig.server(protocol + "s"));
    boris.does({"fetch"});
    const Documents documents(boris.folder() / "game.db", Identity::generate());
    for (const Cells& cells : documents.all()) {
      if (cells.text().starts_with(protocol)) {
        documents.make_newer(cells);
      }
    }
    const Run fetched = boris.tries({"fetch"});
    CHECK(fetched.code == 1);
    check_has(lower(fetched.err), lower(upgrade));
    boris.does({"fetch", "--rescan"});
  }
}

TEST_CASE("an email that release 0.1.0 could not read has the format that asks it to upgrade") {
  const InProcess quickly;
  const Daemon daemon(Hosting{"", "[mail]\ngather = 0"});
  const Game game(daemon.url(), cast_of(2), "setup = none", false);
  const auto format_of = [](const Path& email) {
    return read_bundle(payload_of(email)).bundle.letter.format.number;
  };
  CHECK(format_of(game.invitation("Boris")) == 2);
  game["Boris"].does({"join", game.invitation("Boris"), game["Boris"].folder()});
  game.begin_impulse();
  const auto format_after = [&](const Strings& command) {
    return format_of(daemon.dice_email(game["Anna"].json(command).at("serial").integer(), 2));
  };
  CHECK(format_after({"roll", "free", "--for", "luck"}) == 1);
  CHECK(format_after({"ask", "choosing-tables", "--for", "H1", "--power", "USSR", "--live"}) == 2);
}

}  // namespace
}  // namespace mwif::test
