// What both halves of common/platform must do alike.

#include <future>

#include "common/platform/places.h"
#include "common/platform/shell.h"
#include "common/platform/sqlite.h"
#include "mwif_pbem/folder/hazards.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

TEST_CASE("files work under a path that is long and in several scripts") {
  const TempFolder top;
  Path folder = top / "Zoë Müller & Ко";
  while (folder.string().size() < 400) {
    folder /= "作戦 of a rather long name";
  }
  make_folder(folder, Access::owner_only);
  const Bytes content("a\r\nb\n\x1a\0c", 8);
  write_file(folder / "é.txt", "old");
  write_file(folder / "é.txt", content, Access::owner_only);
  CHECK(!create_file(folder / "é.txt", "other", Access::anyone));
  CHECK(contents(folder / "é.txt") == content);
  CHECK(size_of_file(folder / "é.txt") == content.size());
  CHECK(list_folder(folder) == std::vector{folder / "é.txt"});
  CHECK(std::chrono::abs(std::chrono::system_clock::now() - time_of_change(folder / "é.txt")) <
        std::chrono::hours(1));
  {
    const FileLock lock(folder / "lock", 0, "nobody");
    sql::Database(folder / "game.db").run("CREATE TABLE kept AS SELECT 7");
  }
  {
    const sql::Database database(folder / "game.db");
    sql::Rows rows = database.query("SELECT * FROM kept");
    CHECK((rows.next() && rows.integer(0) == 7));
  }
  remove_tree(top / "Zoë Müller & Ко");
  CHECK(list_folder(top / "").empty());
}

TEST_CASE("a file is added to, and written in pieces") {
  const TempFolder folder;
  add_to_file(folder / "a", "gone", Start::at_end);
  add_to_file(folder / "a", "ab", Start::afresh);
  add_to_file(folder / "a", "cd", Start::at_end);
  CHECK(contents(folder / "a") == "abcd");
  write_file_in_pieces(folder / "a", [](const WriteAt& write) {
    write(2, "34");
    write(0, "12");
  });
  CHECK(contents(folder / "a") == "1234");
  CHECK(read_start(folder / "a", 3) == "123");
}

TEST_CASE("a file that cannot be used gets an error with its name and the cause") {
  const TempFolder folder;
  make_folder(folder / "inner");
  check_refused([&] { static_cast<void>(contents(folder / "absent")); }, "absent: No such file");
  check_refused([&] { static_cast<void>(contents(folder / "inner")); }, "inner: Is a directory");
  check_refused([&] { write_file(folder / "inner", "a"); }, "inner: Is a directory");
  check_refused([&] { make_folder(folder.file("plain", "a")); }, "plain: File exists");
  CHECK(list_folder(folder / "").size() == 2);
}

TEST_CASE("a lock keeps a second holder out, and outlives the removal of its file") {
  const TempFolder folder;
  std::optional<FileLock> first(std::in_place, folder / "lock", 0, "");
  check_refused([&] { const FileLock second(folder / "lock", 0, "the first"); },
                "the first is using");
  auto waiter = std::async(std::launch::async,
                           [&] { return std::make_unique<FileLock>(folder / "lock", 60, ""); });
  CHECK(waiter.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
  CHECK(remove_file(folder / "lock"));
  first.reset();
  const auto second = waiter.get();
  check_refused([&] { const FileLock third(folder / "lock", 0, "the second"); },
                "the second is using");
}

TEST_CASE("what a killed writer has left goes with the next write") {
  const TempFolder folder;
  static_cast<void>(folder.file(".writing-0", "half"));
  make_folder(folder / ".mwif-scratch-2000000000-00" / "inner");
  write_file(folder / "whole", "a");
  static_cast<void>(ScratchFolder(folder / ""));
  CHECK(list_folder(folder / "") == std::vector{folder / "whole"});
}

TEST_CASE("a file for its owner is kept from others") {
  const TempFolder folder;
  write_file(folder / "keys", "a", Access::owner_only);
  CHECK(!others_can_read(folder / "keys"));
}

TEST_CASE("a user's command gives its output, or its exit code") {
  CHECK(trim(shell::output_of("echo one&& echo two", std::chrono::seconds(60))).ends_with("two"));
  check_refused([] { shell::run("exit 3", {}); }, "exit code 3");
}

TEST_CASE("a name that Windows would misread is changed, and no other") {
  for (const auto& [name, portable] : std::map<std::string, std::string>{{"CON", "_CON"},
                                                                         {"nul.vlog", "_nul.vlog"},
                                                                         {"Aux .a.b", "_Aux .a.b"},
                                                                         {"com1", "_com1"},
                                                                         {"LPT²", "_LPT²"},
                                                                         {"a.", "a._"},
                                                                         {"a.exe ", "a.exe _"}}) {
    CHECK(portable_name(name) == portable);
  }
  for (const char* name : {"a.vlog", "console", "com", "com10", "1-CON", "combat.txt"}) {
    CHECK(portable_name(name) == name);
  }
}

TEST_CASE("a folder that a service syncs is known by its path or its markers") {
  const TempFolder top;
  CHECK(service_that_syncs(top / "OneDrive" / "Documents" / "war") == "OneDrive");
  CHECK(service_that_syncs(top / "OneDrive - Acme" / "war") == "OneDrive");
  CHECK(service_that_syncs(top / "Dropbox (Personal)" / "war" / "") == "Dropbox");
  make_folder(top / "Box of mine" / ".dropbox.cache");
  CHECK(service_that_syncs(top / "Box of mine" / "war") == "Dropbox");
  // Dropbox keeps its own settings in the user's folder, which it does not sync.
  make_folder(top / ".dropbox");
  CHECK(hazards_to(top / "Dropboxes" / "war").empty());
  CHECK(hazards_to(top / "OneDrive" / ".." / "war").empty());
}

}  // namespace
}  // namespace mwif::test
