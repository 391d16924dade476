// JSON-RPC messages, read as the methods read them. No call is carried out, since a mutated one
// could name any file or server.

#include "mwif_pbem/rpc/dispatch.h"
#include "tests/fuzz/target.h"

namespace mwif::fuzz {
namespace {

std::vector<rpc::Topic> inert_topics() {
  std::vector<rpc::Topic> topics = rpc::topics();
  for (rpc::Topic& topic : topics) {
    for (rpc::Method& method : topic.methods) {
      method.read = [read = method.read](rpc::Reader& in) -> rpc::ReadyCall {
        static_cast<void>(read(in));
        return [](Client& /*client*/, const rpc::Listener& /*listener*/) { return rpc::Answer(); };
      };
    }
  }
  return topics;
}

Strings rpc_seeds() {
  const auto call = [](const std::string& method, const std::string& params) {
    return R"({"jsonrpc":"2.0","id":1,"method":")" + method + R"(","params":{)" + params + "}}";
  };
  const std::string roll = call(
      "roll",
      R"("step":"11.7.9.2","subject":"Lodz","round":2,"stated":{"needs":"4"},"secret":"side","each":["a","b"])");
  return {roll,
          call("status", R"("folder":"war","home":"anna")"),
          call("add", R"("entries":["Note, hello"],"together":true)"),
          call("change_pool", R"("change":"move","pool":"entry","from":["4.1"],"to":"tension")"),
          call("done", R"("choose":["land"],"message":"yours","confirm":"unasked")"),
          "[" + roll + "," + call("undo", "") + R"(,{"jsonrpc":"2.0","method":"pools"}])"};
}

void run_rpc(ByteView input) {
  static const std::vector<rpc::Topic> topics = inert_topics();
  const Json message = Json::parse(input);
  std::vector<Json> sent;
  must("every message gets its answer, and no exception", [&] {
    rpc::dispatch(message, topics, {}, [&](const Json& answer) {
      sent.push_back(answer);
      return true;
    });
  });
  expect(sent.size() <= 1, "a message has at most one response");
  expect(sent.size() == 1 || rpc::method_in(message).empty() || message.find("id") == nullptr,
         "a request has a response");
  for (const Json& answer : sent) {
    for (const Json& each :
         answer.type() == Json::Type::array ? answer.items() : std::vector{answer}) {
      const Json* error = each.find("error");
      expect((error == nullptr) != (each.find("result") == nullptr),
             "a response has a result or an error");
      expect(error == nullptr || error->at("code").integer() < 0,
             "reading a request ends in no internal error");
    }
  }
}

}  // namespace

Target rpc_target() { return {"rpc", rpc_seeds, run_rpc}; }

}  // namespace mwif::fuzz
