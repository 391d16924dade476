#include "emwif_daemon/cli/config.h"

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/journal/charter.h"
#include "common/platform/ini.h"
#include "common/platform/system.h"

namespace mwif::server {
namespace {

void read_config(const Path& path, Config& config) {
  for (const IniSection& section :
       read_ini(path, {{"server", false, {"listen", "data"}}, {"mail", false, {"from", "name"}}})) {
    if (const IniValue* listen = section.find("listen")) {
      config.listen = listen->text;
    }
    if (const IniValue* data = section.find("data")) {
      config.data = path.parent_path() / data->text;
    }
    if (const IniValue* from = section.find("from")) {
      from->read(check_email_address);
      config.from.email = from->text;
    }
    if (const IniValue* name = section.find("name")) {
      name->read([](const std::string& text) { check_label("name", text, limits::name_bytes); });
      config.from.name = name->text;
    }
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
  return config;
}

}  // namespace mwif::server
