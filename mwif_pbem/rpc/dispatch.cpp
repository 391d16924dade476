#include "mwif_pbem/rpc/dispatch.h"

#include "common/base/unicode.h"
#include "mwif_pbem/rpc/reference.h"

namespace mwif::rpc {
namespace {

Json failure(const Json& id, int code, const std::vector<Error>& errors,
             const std::optional<Json>& result) {
  Json data = json_of(problems_of({api::gravest(errors)}).front(), Dialect::rpc);
  const Json message = data.at("message").at("text");
  data.set("problems", json_of(problems_of(errors), Dialect::rpc));
  if (result) {
    data.set("result", *result);
  }
  return Json::object(
      {{"jsonrpc", "2.0"},
       {"id", id},
       {"error", Json::object({{"code", code}, {"message", message}, {"data", std::move(data)}})}});
}

Json notification(const char* method, const Json& id, Json params) {
  params.set("id", id);
  return Json::object({{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}});
}

/// It sends each whole percent once.
Progress progress_to(const Send& send, const Json& id) {
  return [&send, id, last = std::pair<std::string, std::size_t>()](
             std::string_view stage, std::size_t done, std::size_t all) mutable {
    if (const std::pair step(std::string(stage), 100 * done / all);
        std::exchange(last, step) != step) {
      send(notification("progress", id,
                        Json::object({{"stage", step.first}, {"done", done}, {"all", all}})));
    }
  };
}

/// `troubles` are those that a watch waits out.
void send_news(const Send& send, const Json& id, const api::Report& news,
               const std::vector<Error>& troubles) {
  if (!news.empty() || !troubles.empty()) {
    Json params = json_of(news, Dialect::rpc);
    params.set("troubles", json_of(problems_of(troubles), Dialect::rpc));
    send(notification("news", id, std::move(params)));
  }
}

Json response_to(const Json& id, Answer answer) {
  const api::Outcome& outcome = answer.outcome;
  if (!outcome.problems.empty()) {
    const Fault fault = api::gravest(outcome.problems).fault();
    return failure(
        id, fault == Fault::usage ? static_cast<int>(Refusal::bad_params) : static_cast<int>(fault),
        outcome.problems, answer.result);
  }
  if (outcome.confirmation) {
    return response(id,
                    Json::object({{"confirmation", json_of(*outcome.confirmation, Dialect::rpc)}}));
  }
  Json result = std::move(answer.result).value_or(Json::object());
  add_repeat(outcome, result);
  if (outcome.standing) {
    result.set("standing", json_of(*outcome.standing, Dialect::rpc));
  }
  return response(id, std::move(result));
}

const Method& method_named(const std::vector<Topic>& offered, const std::string& name,
                           bool in_batch) {
  if (name == "cancel" || (in_batch && name == "watch")) {
    refuse("no-method", in_quotes(name) + " cannot stand in a batch");
  }
  Strings known;
  for (const Topic& topic : offered) {
    for (const Method& method : topic.methods) {
      if (method.name == name) {
        return method;
      }
      known.push_back(method.name);
    }
  }
  refuse("no-method", "there is no method " + in_quotes(name) + "." + did_you_mean(name, known),
         "The method \"describe\" lists them.");
}

Json id_in(const Json& request) {
  const Json* id = request.type() == Json::Type::object ? request.find("id") : nullptr;
  return id != nullptr && (id->type() == Json::Type::string || id->type() == Json::Type::integer)
             ? *id
             : Json();
}

/// A call that has run, and is acknowledged once its response has been written.
struct Served {
  std::optional<Json> response;  ///< A notification gets none.
  std::optional<Client> client{};
};

Served run_request(const Json& request, const std::vector<Topic>& offered, api::Settings settings,
                   const Send& send, bool in_batch) {
  const Json id = id_in(request);
  const std::string name = method_in(request);
  if (name == "describe") {
    return {response(id, description(offered))};
  }
  ReadyCall call;
  Refusal stage = Refusal::no_method;
  try {
    const Method& method = method_named(offered, name, in_batch);
    stage = Refusal::bad_params;
    const Json* given = request.find("params");
    const Json params = given == nullptr || given->text() == "[]" ? Json::object() : *given;
    if (params.type() != Json::Type::object) {
      refuse("malformed", "the parameters go by name, in an object");
    }
    Reader in(params);
    read_settings(in, settings);
    call = method.read(in);
    in.finish();
  } catch (const Error& error) {
    return {refusal(id, stage, error)};
  }
  settings.progress = progress_to(send, id);
  settings.acknowledges = true;
  Client client(std::move(settings));
  Answer result = call(
      client, [&](const api::Outcome& round) { send_news(send, id, round.news, round.problems); });
  send_news(send, id, result.outcome.news, {});
  return {response_to(id, std::move(result)), std::move(client)};
}

Served carry_out(const Json& request, const std::vector<Topic>& offered,
                 const api::Settings& settings, const Send& send, bool in_batch) {
  if (method_in(request).empty()) {
    return {refusal(id_in(request), Refusal::no_request,
                    {Fault::usage, "malformed", "that is not a JSON-RPC 2.0 request",
                     R"(Write it as in {"jsonrpc": "2.0", "id": 1, "method": "status"}.)"})};
  }
  Served served;
  try {
    served = run_request(request, offered, settings, send, in_batch);
  } catch (const std::exception&) {
    served.response = failure(id_in(request), static_cast<int>(Fault::refused),
                              {api::caught_error()}, std::nullopt);
  }
  if (request.find("id") == nullptr) {
    served.response.reset();
  }
  return served;
}

void acknowledge(Served& served) {
  if (served.client) {
    served.client->acknowledge();
  }
}

}  // namespace

std::string method_in(const Json& message) {
  if (message.type() != Json::Type::object) {
    return "";
  }
  const Json* version = message.find("jsonrpc");
  const Json* method = message.find("method");
  const Json* id = message.find("id");
  const bool sound = version != nullptr && version->text() == R"("2.0")" && method != nullptr &&
                     method->type() == Json::Type::string &&
                     (id == nullptr || id->type() == id_in(message).type());
  return sound ? method->string() : "";
}

Json response(const Json& id, Json result) {
  return Json::object({{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}});
}

Json refusal(const Json& id, Refusal kind, const Error& cause) {
  return failure(id, static_cast<int>(kind),
                 {Error(Fault::usage, cause.code(), cause.message(), cause.advice())},
                 std::nullopt);
}

void dispatch(const Json& message, const std::vector<Topic>& offered, const api::Settings& defaults,
              const Send& send) {
  Served last;
  if (message.type() != Json::Type::array || message.items().empty()) {
    last = carry_out(message, offered, defaults, send, false);
  } else {
    Json responses = Json::array();
    for (const Json& request : message.items()) {
      acknowledge(last);
      last = carry_out(request, offered, defaults, send, true);
      if (last.response) {
        responses.push(std::move(*last.response));
      }
    }
    last.response = responses.items().empty() ? std::nullopt : std::optional(std::move(responses));
  }
  if (!last.response || send(*last.response)) {
    acknowledge(last);
  }
}

}  // namespace mwif::rpc
