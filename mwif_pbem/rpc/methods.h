#pragma once

// The one description of the methods. The server, docs/api.md and `describe` all come from it.

#include "mwif_pbem/rpc/shapes.h"

namespace mwif::rpc {

/// A call's reply, with its result as JSON.
struct Answer {
  api::Outcome outcome;
  std::optional<Json> result;
};

/// Is told what a call has to say before its end.
using Listener = std::function<void(const api::Outcome&)>;

/// A call whose request has been read.
using ReadyCall = std::function<Answer(Client&, const Listener&)>;

struct Method {
  std::string name;
  std::string command;  ///< The same on the command line, or "" where one edits a file.
  std::string about;
  std::function<ReadyCall(Reader&)> read;
  /// Describes its result.
  std::function<void(Writer&)> write;
};

struct Topic {
  std::string title;
  std::vector<Method> methods;
};

[[nodiscard]] const std::vector<Topic>& topics();

/// The parameters that every method takes.
void read_settings(Reader& in, api::Settings& settings);

}  // namespace mwif::rpc
