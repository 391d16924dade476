#pragma once

#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::cli {

/// One command, while it runs.
class Run {
 public:
  Run(const api::Settings& settings, Output& out)
      : settings_(&settings), client_(settings), out_(&out) {}

  [[nodiscard]] Client& client() { return client_; }
  [[nodiscard]] Output& out() const { return *out_; }
  [[nodiscard]] const api::Settings& settings() const { return *settings_; }
  void line(std::string_view text = {}) const { out_->line(text); }

  /// Puts a reply into the output, and returns its result for the command to word.
  template <class Result>
  std::optional<Result> take(api::Reply<Result> reply) {
    if (reply.result && out_->is_json()) {
      out_->set_result(rpc::json_of(*reply.result, rpc::Dialect::command));
    }
    std::optional<Result> result = std::move(reply.result);
    take_outcome(std::move(static_cast<api::Outcome&>(reply)));
    return result;
  }

  /// The same at a prompt, which a failure need not end.
  template <class Result>
  Result take_or_throw(api::Reply<Result> reply) {
    if (!reply.result) {
      api::Outcome news;
      news.news = std::move(reply.news);
      out_->add(std::move(news));
      reply.fail();
    }
    return take(std::move(reply)).value();
  }

  /// The same for a call that may ask first. `decide` throws unless the player wants to go on.
  template <class Request, class Result>
  std::optional<Result> take_confirmed(api::Reply<Result> (Client::*call)(const Request&),
                                       Request request,
                                       const std::function<void(const Notices&)>& decide) {
    request.confirm = can_ask() ? "" : api::unasked;
    while (true) {
      api::Reply<Result> reply = (client_.*call)(request);
      const std::optional<api::Confirmation> asked = reply.confirmation;
      std::optional<Result> result = take(std::move(reply));
      if (!asked) {
        return result;
      }
      decide(asked->doubts);
      request.confirm = asked->token;
    }
  }

  [[nodiscard]] bool can_ask() const { return out_->console().can_ask && !out_->is_json(); }
  /// The line that the player types, or nothing at the end of their input. The folder is free
  /// meanwhile.
  [[nodiscard]] std::optional<std::string> ask(const std::string& prompt);
  [[nodiscard]] bool ask_yes_or_no(const std::string& question);
  /// Prints a line for the player at once.
  void tell(const std::string& text) const;

 private:
  void take_outcome(api::Outcome outcome);

  const api::Settings* settings_;
  Client client_;
  Output* out_;
};

}  // namespace mwif::cli
