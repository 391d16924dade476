#include "emwif_daemon/cli/config.h"

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/ini.h"
#include "common/platform/system.h"

namespace mwif::server {
namespace {

constexpr std::chrono::seconds usual_gathering = std::chrono::minutes(5);
constexpr int hour_seconds = 3600;

/// An empty section stands in for one that is absent.
IniSection section_named(const std::vector<IniSection>& sections, const std::string& kind) {
  const auto found = std::ranges::find(sections, kind, &IniSection::kind);
  return found == sections.end() ? IniSection() : *found;
}

void read_label(const IniSection& section, const char* key, std::size_t most_bytes,
                std::string& label) {
  if (const IniValue* value = section.find(key)) {
    label = squeeze(value->text);
    within(value->place, [&] { check_label(key, label, most_bytes); });
  }
}

void read_server(const Path& path, const IniSection& section, Config& config) {
  if (const IniValue* listen = section.find("listen")) {
    config.listening.address = listen->text;
  }
  if (const IniValue* data = section.find("data")) {
    config.place.data = path_from(path, data->text);
  }
  if (const IniValue* database = section.find("database")) {
    if (!Location::is_url(database->text)) {
      refuse("bad-ini", database->place + ": database must start with postgresql://",
             "Without it the games are kept in SQLite, in the data folder.");
    }
    config.place.database_url = database->text;
  }
  if (const IniValue* url = section.find("url")) {
    config.route.url = url->read(parse_server_url);
  }
  if (const IniValue* proxies = section.find("proxies")) {
    for (const std::string& text : split_list(proxies->text, ",; ")) {
      const auto network = Network::parse(text);
      if (!network) {
        refuse("bad-ini",
               proxies->place + ": " + in_quotes(text) + " is not an IP address or range",
               "Write it as in 127.0.0.1 or 10.0.0.0/8.");
      }
      config.proxies.push_back(*network);
    }
  }
  if (const IniValue* app = section.find("app")) {
    if (!app->text.starts_with("https://") && !app->text.starts_with("http://")) {
      refuse("bad-ini", app->place + ": app must be a web address, such as https://example.org/app",
             "For files of your own, set downloads to their folder.");
    }
    config.app_url = app->text;
  }
  if (const IniValue* downloads = section.find("downloads")) {
    config.downloads = path_from(path, downloads->text);
    if (!is_folder(config.downloads)) {
      refuse("bad-ini", downloads->place + ": " + config.downloads.string() + " is not a folder");
    }
  }
  read_label(section, "name", limits::name_bytes, config.name);
  read_label(section, "contact", limits::sentence_bytes, config.contact);
}

std::map<std::string, int*> numbers_in(Config& config) {
  Limits& set = config.limits;
  return {{"connections", &config.listening.connections},
          {"requests_per_minute", &set.requests_per_minute},
          {"events_per_minute", &set.events_per_minute},
          {"new_games_per_day", &set.new_games_per_day},
          {"upload_megabytes_per_day", &set.upload_megabytes_per_day},
          {"games", &set.games},
          {"events", &set.events},
          {"game_megabytes", &set.game_megabytes},
          {"store_megabytes", &set.store_megabytes},
          {"abandoned_days", &set.abandoned_days}};
}

void read_limits(const IniSection& section, Config& config) {
  for (const auto& [key, number] : numbers_in(config)) {
    if (const IniValue* value = section.find(key)) {
      *number = value->number(1, 100'000'000);
    }
  }
  if (const IniValue* loopback = section.find("limit_loopback")) {
    config.limits.limit_loopback = loopback->yes_or_no();
  }
}

void read_mail(const Path& path, const std::vector<IniSection>& sections, Config& config) {
  const IniSection section = section_named(sections, "mail");
  const IniSection server = section_named(sections, "smtp");
  if (const IniValue* from = section.find("from")) {
    from->read(check_email_address);
    config.route.from.email = from->text;
  }
  config.route.from.name = config.name;
  read_label(section, "name", limits::name_bytes, config.route.from.name);
  if (!server.values.empty()) {
    static_cast<void>(server.require("host"));
    if (section.find("from") == nullptr) {
      refuse("bad-ini", path.string() + R"(: with [smtp], [mail] needs a line "from = ADDRESS")");
    }
    config.route.smtp =
        mail::read_account(mail::Protocol::smtp, path, sections, config.route.from.email);
    if (config.route.smtp.value().lacks_password()) {
      refuse("bad-ini", server.require("user").place + ": there is a user, and no password",
             "Add password, password_command or token_command.");
    }
    // A relay expects the machine's own name, which a public server has in its URL.
    if (const std::string host = config.route.url.empty() ? "" : host_in(config.route.url);
        server.find("ehlo") == nullptr && contains(host, '.') &&
        !is_digits(replace_all(host, ".", "")) && mail::is_host(host)) {
      config.route.smtp->ehlo = host;
    }
    config.schedule.gather = usual_gathering;
  }
  if (const IniValue* gather = section.find("gather")) {
    config.schedule.gather = std::chrono::seconds(gather->number(0, 24 * hour_seconds));
  }
  if (const IniValue* retry = section.find("retry")) {
    config.schedule.retry = std::chrono::seconds(retry->number(1, hour_seconds));
  }
}

void read_delivery(const IniSection& section, Config& config) {
  constexpr int most_attached = 8;
  if (const IniValue* enabled = section.find("enabled")) {
    config.delivery.enabled = enabled->yes_or_no();
  }
  if (const IniValue* all = section.find("megabytes")) {
    config.delivery.megabytes = all->number(1, 100'000'000);
  }
  if (const IniValue* each = section.find("game_megabytes")) {
    config.delivery.game_megabytes = each->number(1, 100'000'000);
  }
  if (const IniValue* attached = section.find("attach_megabytes")) {
    config.route.attach_megabytes = attached->number(0, most_attached);
  }
}

void read_config(const Path& path, Config& config) {
  IniShape limit_keys{"limits", false, {"limit_loopback"}};
  for (const auto& [key, number] : numbers_in(config)) {
    limit_keys.keys.push_back(key);
  }
  const std::vector<IniSection> sections = read_ini(
      path,
      {{"server",
        false,
        {"listen", "data", "database", "url", "name", "contact", "proxies", "app", "downloads"}},
       {"tls", false, {"certificate", "key"}},
       limit_keys,
       {"delivery", false, {"enabled", "megabytes", "game_megabytes", "attach_megabytes"}},
       {"mail", false, {"from", "name", "gather", "retry"}},
       mail::account_shape(mail::Protocol::smtp)});
  read_server(path, section_named(sections, "server"), config);
  if (const IniSection tls = section_named(sections, "tls"); !tls.values.empty()) {
    config.listening.tls = {path_from(path, tls.require("certificate").text),
                            path_from(path, tls.require("key").text)};
  }
  read_limits(section_named(sections, "limits"), config);
  read_delivery(section_named(sections, "delivery"), config);
  read_mail(path, sections, config);
}

}  // namespace

Config load_config(const Flags& flags) {
  Config config;
  if (!flags.config.empty()) {
    read_config(flags.config, config);
  }
  config.stops_with_input = flags.with_input;
  if (!flags.listen.empty()) {
    config.listening.address = flags.listen;
  }
  if (!flags.data.empty()) {
    config.place.data = flags.data;
  }
  if (config.place.data.empty()) {
    config.place.data = data_folder() / "emwif";
  }
  config.route.folder = config.place.data / "outbox";
  // Strangers can reach it.
  config.route.confirms =
      !config.route.url.empty() || !config.proxies.empty() || !config.listening.is_on_loopback();
  if (config.route.confirms && config.route.smtp && config.route.url.empty()) {
    refuse("bad-ini",
           flags.config +
               R"(: a public server that sends mail needs a line "url = ..." under [server])",
           "It is the address at which players reach it. The links in its emails start with it.");
  }
  return config;
}

}  // namespace mwif::server
