#include "mwif_pbem/rpc/fields.h"

#include "common/base/unicode.h"

namespace mwif::rpc {

std::string full_path(const Path& path) {
  // The folder in which the program runs may have been deleted.
  std::error_code failed;
  const Path whole = std::filesystem::absolute(path, failed);
  return (failed ? path : whole.lexically_normal()).string();
}

std::string union_of(std::span<const std::string_view> names) {
  Strings quoted;
  for (const std::string_view name : names) {
    quoted.push_back(Json(std::string(name)).text());
  }
  return join(quoted, " | ");
}

void Writer::only(Dialect dialect, const std::function<void()>& write) {
  const std::size_t before = members_.size();
  if (types_ != nullptr || dialect == dialect_) {
    write();
  }
  for (Member& member : std::span(members_).subspan(before)) {
    (dialect == Dialect::rpc ? member.rpc_only : member.command_only) = true;
  }
}

std::string Writer::rules_text(std::string text) const {
  if (dialect_ == Dialect::rpc) {
    for (const auto& [typed, plain] :
         {std::pair(", which --for names,", ""), std::pair("minor that --for names", "minor"),
          std::pair("each with its own --for", "and say each time which side and area it is for"),
          std::pair("N1 did not count (10.5)", "the naval action did not count"),
          std::pair("`mwif-pbem play` makes these rolls for you.", "")}) {
      text = replace_all(text, typed, plain);
    }
  }
  return text;
}

void Writer::merge(const Json& object) {
  for (const std::string& key : object.keys()) {
    json_.set(key, object.at(key));
  }
}

const Json* Reader::find(const std::string& name) const {
  const Json* given = params_ == nullptr ? nullptr : params_->find(name);
  return given == nullptr || given->type() == Json::Type::null ? nullptr : given;
}

void Reader::finish() const {
  Strings known;
  std::ranges::transform(members_, std::back_inserter(known), &Member::name);
  for (const std::string& key : params_->keys()) {
    if (!contains(known, key)) {
      refuse("malformed", prose("there is no parameter {parameter}.{}", in_quotes(key),
                                did_you_mean(key, known)));
    }
  }
  for (const Member& member : members_) {
    if (!member.optional && find(member.name) == nullptr) {
      refuse("malformed", prose("the parameter {parameter} is required", in_quotes(member.name)));
    }
  }
}

void Reader::read(const Json& given, Path& path) {
  if (contains(given.string(), '\0')) {
    refuse("malformed", "a path cannot hold a zero byte");
  }
  path = given.string();
}

void Reader::read(const Json& given, std::vector<Path>& paths) {
  for (const Json& item : given.items()) {
    read(item, paths.emplace_back());
  }
}

}  // namespace mwif::rpc
