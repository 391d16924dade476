// What only Windows does.

#include <future>

#include "common/platform/keychain.h"
#include "common/platform/programs.h"
#include "common/platform/shell.h"
#include "common/platform/system.h"
#include "common/platform/windows/win32.h"
#include "tests/support/check.h"

namespace mwif::test {
namespace {

/// As Java and most scanners open a file: others may read it, but not remove or replace it.
win32::Handle held_open(const Path& file, DWORD sharing = FILE_SHARE_READ) {
  win32::Handle handle = win32::own(
      CreateFileW(file.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr));
  REQUIRE(handle);
  return handle;
}

std::string witness() { return programs::beside_this("witness").string(); }

std::string witnessed() { return contents(Path(witness()).replace_filename("arguments.txt")); }

TEST_CASE("a file that another program holds for a moment is waited for") {
  const TempFolder folder;
  const Path file = folder.file("save.vsav", "old");
  for (const std::function<void()>& work : std::vector<std::function<void()>>{
           [&] { CHECK(contents(file) == "old"); }, [&] { write_file(file, "new"); },
           [&] { CHECK((contents(file) == "new" && remove_file(file))); }}) {
    win32::Handle scanner = held_open(file, 0);
    auto done = std::async(std::launch::async, work);
    CHECK(done.wait_for(std::chrono::milliseconds(50)) == std::future_status::timeout);
    scanner.reset();
    done.get();
  }
}

TEST_CASE("a file that stays open is left whole, and the error says why") {
  const TempFolder folder;
  const Path file = folder.file("save.vsav", "old");
  const win32::Handle vassal = held_open(file);
  check_refused([&] { write_file(file, "new"); }, "save.vsav: another program holds it open");
  CHECK(contents(file) == "old");
  CHECK(list_folder(folder / "") == std::vector{file});
}

TEST_CASE("a received file is marked as from the internet") {
  const TempFolder folder;
  mark_as_received(folder.file("map.xlsx", "a"));
  CHECK(contents(folder / "map.xlsx:Zone.Identifier") == "[ZoneTransfer]\r\nZoneId=3\r\n");
  CHECK(contents(folder / "map.xlsx") == "a");
}

TEST_CASE("a file that others can read is known as such") {
  const TempFolder folder;
  CHECK(others_can_read(folder.file("keys", "a")));
}

TEST_CASE("a drive that is not there is an error") {
  check_refused([] { make_folder(R"(Q:\games\war)"); }, R"(cannot make the folder Q:\)");
}

TEST_CASE("a program gets each argument as it was given") {
  const Strings words = {"Zoë 作戦", "", R"(C:\a b\)", R"(say "hi\" \\")", "a&b|%PATH%", "*"};
  Strings command = {witness()};
  command.insert(command.end(), words.begin(), words.end());
  CHECK(programs::wait_for(programs::spawn(command, {})).code == 0);
  CHECK(witnessed() == join(words, "\n") + "\n");
  check_refused([] { static_cast<void>(programs::spawn({R"(C:\VASSAL.bat.)", "%a%.vlog"}, {})); },
                "is a batch file");
}

TEST_CASE("another player's words in a variable are no command to cmd.exe") {
  const TempFolder folder;
  const std::string name = "Zoë\" & echo a > \"" + (folder / "done").string();
  const std::string command = "\"" + witness() + R"(" "%MWIF_GAME%")";
  shell::run(command, {{"MWIF_GAME", shell::as_text(name)}});
  CHECK(witnessed() == "Zoë    echo a    " + (folder / "done").string() + "\n");
}

TEST_CASE("a path is made from UTF-8") {
  CHECK(Path("Zoë/作戦 🎲").native() == L"Zoë/作戦 🎲");
  CHECK((Path("Müller") / std::string("Łódź")).string() == "Müller\\Łódź");
}

TEST_CASE("the Credential Manager keeps a password") {
  CHECK(keychain::store("test", "tiger; ü 虎"));
  CHECK(keychain::look_up("test") == "tiger; ü 虎");
  keychain::forget("test");
  CHECK(!keychain::look_up("test"));
}

}  // namespace
}  // namespace mwif::test
