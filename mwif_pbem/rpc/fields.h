#pragma once

// A shape is a function that names each member of a struct to a `Reader` or a `Writer`:
//
//   void shape(Writer& out, const api::Baton& baton) {
//     out("taken", baton.taken, "False where you already held it.");
//   }
//
// The same function also describes the shape, when its writer was made with `Types` and the struct
// is empty.

#include "common/base/codec.h"
#include "common/platform/files.h"

namespace mwif::rpc {

struct Member {
  std::string name;
  std::string type;  ///< As TypeScript writes it.
  std::string about;
  bool optional = false;  ///< It can be left out.
  bool rpc_only = false;
  bool command_only = false;

  MWIF_FIELDS(name, type, about, optional, rpc_only, command_only)
};
using Members = std::vector<Member>;

/// The named types that the shapes have mentioned.
using Types = std::map<std::string, Members>;

/// The command line's JSON keeps the members that it was released with, and no others.
enum class Dialect : std::uint8_t { rpc, command };

class Writer;

/// Text converts to `Prose`, and must not get its shape.
template <class T>
concept Shaped = !std::convertible_to<T, std::string> &&
                 requires(Writer& out, const T& value) { shape(out, value); };

template <class T>
[[nodiscard]] Json json_of(const T& value, Dialect dialect);
template <class T>
[[nodiscard]] std::string type_of(Types& types);

/// A path as programs are given it.
[[nodiscard]] std::string full_path(const Path& path);

class Writer {
 public:
  explicit Writer(Dialect dialect) : dialect_(dialect) {}
  explicit Writer(Types& types) : types_(&types) {}

  /// Names the type of a shape that stands inside others.
  void is(const char* name) { name_ = name; }

  template <class T>
  void operator()(const char* name, const T& value, const char* about = "") {
    when(true, name, value, about);
    if (types_ != nullptr) {
      members_.back().optional = false;
    }
  }

  /// A member that is there only if `present`.
  template <class T>
  void when(bool present, const char* name, const T& value, const char* about = "") {
    if (types_ != nullptr) {
      members_.push_back({name, type_of<T>(*types_), about, true});
    } else if (present) {
      json_.set(name, json_of(value, dialect_));
    }
  }

  template <class T>
  void maybe(const char* name, const std::optional<T>& value, const char* about = "") {
    value ? when(true, name, *value, about) : when(false, name, T{}, about);
  }

  /// Null in place of "" or 0.
  template <class T>
  void or_null(const char* name, const T& value, const char* about = "") {
    (*this)(name, value == T{} ? std::nullopt : std::optional(value), about);
  }

  /// The members that `write` adds are in that dialect alone.
  void only(Dialect dialect, const std::function<void()>& write);

  /// A ruleset's own text. The shipped rules name flags and a phase's code in a few places, and a
  /// game keeps the rules that it began with.
  [[nodiscard]] std::string rules_text(std::string text) const;

  /// Adds the members of an object that a game's referee has shaped.
  void merge(const Json& object);

  [[nodiscard]] Json json() && { return std::move(json_); }
  [[nodiscard]] Members members() && { return std::move(members_); }
  [[nodiscard]] const char* name() const { return name_; }

 private:
  Dialect dialect_ = Dialect::rpc;
  Types* types_ = nullptr;
  const char* name_ = "";
  Json json_ = Json::object();
  Members members_;
};

template <class T>
Json json_of(const T& value, Dialect dialect) {
  if constexpr (Shaped<T>) {
    Writer out(dialect);
    shape(out, value);
    return std::move(out).json();
  } else if constexpr (std::same_as<T, Path>) {
    return full_path(value);
  } else if constexpr (codec::Optional<T>) {
    return value ? json_of(*value, dialect) : Json();
  } else if constexpr (requires { value.data(); } && !std::same_as<T, std::string>) {
    Json list = Json::array();
    for (const auto& item : value) {
      list.push(json_of(item, dialect));
    }
    return list;
  } else {
    return to_json(value);
  }
}

/// `"me" | "side"`.
[[nodiscard]] std::string union_of(std::span<const std::string_view> names);

template <class T>
std::string type_of(Types& types) {
  if constexpr (Shaped<T>) {
    Writer out(types);
    shape(out, T{});
    std::string name = out.name();
    types[name] = std::move(out).members();
    return name;
  } else if constexpr (std::same_as<T, Json>) {
    return "unknown";
  } else if constexpr (std::same_as<T, bool>) {
    return "boolean";
  } else if constexpr (std::integral<T>) {
    return "number";
  } else if constexpr (std::is_enum_v<T>) {
    return union_of(names(T{}));
  } else if constexpr (std::same_as<T, std::string> || std::same_as<T, Path> || codec::Textual<T>) {
    return "string";
  } else if constexpr (codec::Optional<T>) {
    return type_of<typename T::value_type>(types) + " | null";
  } else if constexpr (codec::Map<T>) {
    return "Record<string, " + type_of<typename T::mapped_type>(types) + ">";
  } else {
    return type_of<typename T::value_type>(types) + "[]";
  }
}

/// Fills a request from a method's `params`.
class Reader {
 public:
  explicit Reader(const Json& params) : params_(&params) {}
  Reader() = default;

  /// One that is absent or null keeps its default.
  template <class T>
  void operator()(const char* name, T& member, const char* about = "") {
    Types none;
    members_.push_back({name, type_of<T>(none), about, true});
    if (const Json* given = find(name)) {
      within(name, [&] { read(*given, member); });
    }
  }

  template <class T>
  void needs(const char* name, T& member, const char* about = "") {
    (*this)(name, member, about);
    members_.back().optional = false;
  }

  /// Refuses a parameter that no member took, and one that is needed and absent.
  void finish() const;

  [[nodiscard]] Members members() && { return std::move(members_); }

 private:
  [[nodiscard]] const Json* find(const std::string& name) const;

  static void read(const Json& given, Path& path);
  static void read(const Json& given, std::vector<Path>& paths);
  template <class T>
  static void read(const Json& given, T& member) {
    member = from_json<T>(given);
  }

  const Json* params_ = nullptr;
  Members members_;
};

}  // namespace mwif::rpc
