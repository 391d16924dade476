#include "mwif_pbem/rpc/reference.h"

#include <fmt/core.h>

namespace mwif::rpc {
namespace {

struct Described {
  Members params;
  Members result;
  std::string type;  ///< Where the result is just a named type.
};

Described described(const Method& method, Types& types) {
  Reader in;
  method.read(in);
  Writer out(types);
  method.write(out);
  const std::string type = out.name();
  Members result = std::move(out).members();
  if (!type.empty()) {
    types.emplace(type, result);
  }
  return {std::move(in).members(), std::move(result), type};
}

/// With those that only notifications and errors use.
Types first_types() {
  Types types;
  static_cast<void>(type_of<api::Overview>(types) + type_of<api::Report>(types) +
                    type_of<api::Confirmation>(types));
  return types;
}

Members common_params() {
  Reader in;
  api::Settings settings;
  read_settings(in, settings);
  return std::move(in).members();
}

std::string table_of(const char* heading, std::span<const Member> members, const Types& types) {
  std::string table =
      members.empty() ? "" : fmt::format("\n| {} | Type | |\n|---|---|---|\n", heading);
  for (const Member& member : members) {
    const std::string named = member.type.substr(0, member.type.find_first_of("[ "));
    const std::string type = fmt::format("`{}`", replace_all(member.type, "|", "\\|"));
    const char* dialect = member.command_only ? "Only `--json`. " : "";
    table += fmt::format(
        "| `{}{}` | {} | {} |\n", member.name, member.optional ? "?" : "",
        types.contains(named) ? fmt::format("[{}](#{}-type)", type, lower(named)) : type,
        trim((member.rpc_only ? "Only `rpc`. " : dialect) + member.about));
  }
  return table;
}

std::string section_of(const Method& method, Types& types) {
  const Described found = described(method, types);
  std::string text = fmt::format("\n### {}\n\n{}", method.name, method.about);
  if (!method.command.empty()) {
    text += fmt::format(" The command is `{}`.", method.command);
  }
  const std::size_t shared = found.type.empty() ? 0 : types.at(found.type).size();
  if (shared == found.result.size() && shared > 0) {
    text += fmt::format(" It returns [`{}`](#{}-type).", found.type, lower(found.type));
  }
  return text + "\n" + table_of("Parameter", found.params, types) +
         table_of("Result", std::span(found.result).subspan(shared), types);
}

}  // namespace

Json description(const std::vector<Topic>& offered) {
  Types types = first_types();
  Json methods = Json::array();
  for (const Topic& topic : offered) {
    for (const Method& method : topic.methods) {
      const Described found = described(method, types);
      methods.push(Json::object({{"name", method.name},
                                 {"about", method.about},
                                 {"params", to_json(found.params)},
                                 {"result", to_json(found.result)}}));
    }
  }
  return Json::object({{"version", MWIF_VERSION},
                       {"params", to_json(common_params())},
                       {"methods", std::move(methods)},
                       {"types", to_json(types)}});
}

std::string reference() {
  Types types = first_types();
  std::string text = R"(# The API's methods

`mwif-pbem rpc --reference` writes this page. [Programs](programs.md) says how to make a call.
A result's members are also those that the command prints with `--json`. A name that ends in `?` can be absent.

Every method takes these:
)" + table_of("Parameter", common_params(), types);
  for (const Topic& topic : topics()) {
    text += fmt::format("\n## {}\n", topic.title);
    for (const Method& method : topic.methods) {
      text += section_of(method, types);
    }
  }
  text += "\n## Types\n";
  for (const auto& [name, members] : types) {
    text += fmt::format("\n### {} (type)\n{}", name, table_of("Member", members, types));
  }
  return text;
}

}  // namespace mwif::rpc
