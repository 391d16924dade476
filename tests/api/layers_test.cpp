// The rules of docs/architecture.md, held against the source.

#include <map>
#include <regex>
#include <set>

#include "tests/support/check.h"

namespace mwif::test {
namespace {

/// Each file of the player's program and of common/, by its path from the checkout.
std::map<std::string, std::string> sources() {
  std::map<std::string, std::string> all;
  for (const char* top : {"common", "mwif_pbem"}) {
    for (const Path& file : files_in(source_folder() / top)) {
      if (file.extension() == ".cpp" || file.extension() == ".h") {
        all[file.lexically_relative(source_folder())] = contents(file);
      }
    }
  }
  return all;
}

bool is_under(const std::string& path, const Strings& places) {
  return std::ranges::any_of(places,
                             [&](const std::string& place) { return has_text(path, place); });
}

/// The files outside `places` in whose code `pattern` stands. It must stand inside them too.
Strings trespassers(const char* pattern, const Strings& places) {
  const std::regex wanted(pattern);
  Strings found;
  bool is_used = false;
  for (const auto& [path, text] : sources()) {
    for (const std::string& line : split(text, "\n")) {
      if (!trim(line).starts_with("//") &&
          std::regex_search(line.substr(0, line.find("  //")), wanted)) {
        is_used = true;
        if (!is_under(path, places)) {
          found.push_back(join({path, line}, ": "));
        }
      }
    }
  }
  CHECK(is_used);
  return found;
}

std::map<std::string, std::set<std::string>> folders_included() {
  std::map<std::string, std::set<std::string>> uses;
  for (const auto& [path, text] : sources()) {
    const std::string folder = Path(path).parent_path();
    for (const std::string& line : split(text, "\n")) {
      if (line.starts_with("#include \"")) {
        uses[folder].insert(Path(split(line, "\"").at(1)).parent_path());
      }
    }
    uses[folder].erase(folder);
  }
  return uses;
}

TEST_CASE("the folders' includes form no circle") {
  auto uses = folders_included();
  // program.cpp lists the commands, and the commands use the rest of cli/.
  uses["mwif_pbem/cli"].erase("mwif_pbem/cli/commands");
  // Folders that use nothing are taken away, until only circles are left.
  while (std::erase_if(uses, [&](const auto& each) {
           return std::ranges::none_of(
               each.second, [&](const std::string& used) { return uses.contains(used); });
         }) > 0) {
  }
  Strings left;
  for (const auto& [folder, used] : uses) {
    left.push_back(folder);
  }
  CHECK(left == Strings());
}

TEST_CASE("the front ends use the API alone") {
  const auto uses = folders_included();
  for (const std::string front :
       {"mwif_pbem/cli", "mwif_pbem/cli/commands", "mwif_pbem/rpc", "mwif_pbem/app"}) {
    for (const std::string& used : uses.at(front)) {
      CHECK_MESSAGE((used == "mwif_pbem/api" ||
                     is_under(used, {"common/", "/cli", "/rpc", "emwif_daemon/http"})),
                    front, " uses ", used);
    }
  }
  CHECK(trespassers(R"(\bFolder\b|[^:]\bSession& session\b)",
                    {"/folder/", "/link/", "/post/", "/play/", "/api/calls/", "/audit/", "/report/",
                     "/released/"}) == Strings());
}

TEST_CASE("below the API a message names an action, and no command or flag") {
  // Emails and player.ini are read by people who use the command line.
  CHECK(trespassers(R"(`mwif-pbem |: mwif-pbem [a-z]|"(.* )?--(?!data)[a-z]+[ -.,"])",
                    {"/cli/", "/rpc/methods.", "/rpc/reference.", "/rpc/fields.cpp",
                     "/app/main.cpp", "/app/practice.cpp", "/released/", "base/action.cpp",
                     "settings/home.cpp", "settings/providers.cpp", "mail/caption.h",
                     "post/letter_text.cpp", "charts/style.h"}) == Strings());
}

TEST_CASE("a notice gets its code, since the API reports no other") {
  CHECK(trespassers(R"(news_?(\(\))?(\.|->)notices\b)",
                    {"/cli/", "/rpc/", "/app/", "/api/calls/", "/released/"}) == Strings());
}

TEST_CASE("only the platform's halves know the system") {
  CHECK(trespassers(R"(^#\s*if|<(unistd|windows|sys/.*)\.h>|fstream|)"
                    R"(filesystem::(?!path|absolute|weakly_canonical|temp_directory_path))",
                    {"platform/posix/", "platform/windows/", "folder/folder.h"}) == Strings());
}

TEST_CASE("SQL stands in the folder's own files") {
  CHECK(trespassers(R"(\bsql::|\.query\(|database\(\))",
                    {"mwif_pbem/folder/", "platform/sqlite."}) == Strings());
}

}  // namespace
}  // namespace mwif::test
