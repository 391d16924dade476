#include "emwif_daemon/cli/config.h"

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/charter.h"
#include "common/platform/ini.h"
#include "common/platform/system.h"

namespace mwif::server {
namespace {

constexpr std::chrono::seconds usual_gathering = std::chrono::minutes(5);
constexpr int hour_seconds = 3600;

void read_mail(const IniSection& section, Config& config) {
  if (const IniValue* from = section.find("from")) {
    from->read(check_email_address);
    config.route.from.email = from->text;
  }
  if (const IniValue* name = section.find("name")) {
    name->read([](const std::string& text) { check_label("name", text, limits::name_bytes); });
    config.route.from.name = name->text;
  }
  if (const IniValue* retry = section.find("retry")) {
    config.schedule.retry = std::chrono::seconds(retry->number(1, hour_seconds));
  }
}

const IniValue* setting(const std::vector<IniSection>& sections, std::string_view key) {
  const auto found = std::ranges::find_if(
      sections, [&](const IniSection& one) { return one.find(key) != nullptr; });
  return found == sections.end() ? nullptr : found->find(key);
}

void read_config(const Path& path, Config& config) {
  const std::vector<IniSection> sections =
      read_ini(path, {{"server", false, {"listen", "data"}},
                      {"mail", false, {"from", "name", "gather", "retry"}},
                      mail::account_shape(mail::Protocol::smtp)});
  if (const IniValue* listen = setting(sections, "listen")) {
    config.listen = listen->text;
  }
  if (const IniValue* data = setting(sections, "data")) {
    config.data = path_from(path, data->text);
  }
  for (const IniSection& section : sections) {
    read_mail(section, config);
    if (section.kind == "smtp") {
      static_cast<void>(section.require("host"));
    }
  }
  std::optional<mail::Account>& smtp = config.route.smtp;
  smtp = mail::read_account(mail::Protocol::smtp, path, sections, config.route.from.email);
  if (smtp && setting(sections, "from") == nullptr) {
    refuse("bad-ini", path.string() + R"(: with [smtp], [mail] needs a line "from = ADDRESS")");
  }
  if (smtp && smtp->lacks_password()) {
    refuse("bad-ini", setting(sections, "user")->place + ": there is a user, and no password",
           "Add password, password_command or token_command.");
  }
  if (const IniValue* gather = setting(sections, "gather")) {
    config.schedule.gather = std::chrono::seconds(gather->number(0, 24 * hour_seconds));
  } else if (smtp) {
    config.schedule.gather = usual_gathering;
  }
}

}  // namespace

Config load_config(const Flags& flags) {
  Config config;
  if (!flags.config.empty()) {
    read_config(flags.config, config);
  }
  if (!flags.listen.empty()) {
    config.listen = flags.listen;
  }
  if (!flags.data.empty()) {
    config.data = flags.data;
  }
  if (config.data.empty()) {
    config.data = data_folder() / "emwif";
  }
  config.route.folder = config.data / "outbox";
  return config;
}

}  // namespace mwif::server
