#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/play/turn/turn_requests.h"

namespace mwif {
namespace {

constexpr std::size_t longest_batch = 256 * limits::kib;

Json batch_in(const Folder& folder, const Path& file) {
  const std::string name = file == "-" ? "the standard input" : file.string();
  Bytes bytes;
  read_pieces(file == "-" ? std::nullopt : std::optional(file), [&](ByteView piece) {
    if (bytes.append(piece).size() > longest_batch) {
      refuse("too-large",
             fmt::format("{} is larger than {} KiB", name, longest_batch / limits::kib));
    }
  });
  const std::string text = decode_named_text(bytes, name);
  return within(name, [&] { return commands_in_batch(folder, Json::parse(text)); });
}

Json commands_meant(const Folder& folder, const api::PlayRequest& request) {
  if (request.batch) {
    return commands_in_batch(folder, *request.batch);
  }
  return request.file.empty() ? Json(valid_utf8(request.typed)) : batch_in(folder, request.file);
}

api::PlayResult blank_result(const Folder& folder) {
  api::PlayResult result;
  result.game = folder.terms().id();
  result.player = folder.me().name;
  result.help = referee_in(folder).help();
  return result;
}

/// What an earlier call would have returned, had it not been cut short after its `done`.
api::PlayResult last_result(const Folder& folder) {
  const Json answer = last_answer_json(folder);
  api::PlayResult result = blank_result(folder);
  result.units = answer.at("units").items();
  result.errors = from_json<std::vector<RefusedCommand>>(answer.at("errors"));
  result.notifications = from_json<Strings>(answer.at("notifications"));
  result.done = true;
  return result;
}

/// The commands stand even where finishing fails, so `result` is filled before that.
void play_turn(Session& session, const api::PlayRequest& request,
               std::optional<api::PlayResult>& result) {
  const Folder& folder = session.folder();
  const Referee& referee = referee_in(folder);
  Played played = play_commands(session, commands_meant(folder, request));
  result = blank_result(folder);
  for (const Piece& piece : played.pieces) {
    result->units.push_back(referee.describe(folder.now().table(), piece));
  }
  result->errors = std::move(played.errors);
  result->notifications = std::move(played.notifications);
  result->own_move = contains(folder.now().due(), folder.seat());
  if (request.done && result->errors.empty() && result->own_move) {
    finish_phase(session, {});
    result->done = true;
  }
}

}  // namespace

api::Reply<api::PlayResult> Client::play(const api::PlayRequest& request) {
  Reply<api::PlayResult> reply;
  const api::Guarded guarded{"play",
                             api::arguments_of(request.typed, request.batch, request.done),
                             {request.file},
                             false,
                             [&](const Folder& folder) { reply.result = last_result(folder); }};
  const std::array given = {!request.typed.empty(), request.batch.has_value(),
                            !request.file.empty()};
  runner_->run(reply,
               api::misuse_if(std::ranges::count(given, true) > 1,
                              "commands are typed, in a batch or in a file"),
               [&](api::Call& call) {
                 call.in_game({Use::write, api::Effect::throws, {}, guarded},
                              [&] { play_turn(call.session(), request, reply.result); });
               });
  return reply;
}

}  // namespace mwif
