#include "mwif_pbem/cli/change_commands.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "common/journal/enact.h"
#include "common/platform/text_file.h"
#include "mwif_pbem/cli/entries_in.h"
#include "mwif_pbem/cli/meanings.h"
#include "mwif_pbem/cli/throw_commands.h"
#include "mwif_pbem/cli/views.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/play/changes/move_proposal.h"
#include "mwif_pbem/play/session/typed_names.h"

namespace mwif::cli {
namespace {

constexpr std::size_t most_phases_listed = 20;

void list_phases(const Folder& folder, bool all, Output& out) {
  const std::vector<Checkpoint> checkpoints = changes::checkpoints(folder);
  const std::size_t hidden =
      all ? 0 : checkpoints.size() - std::min(checkpoints.size(), most_phases_listed);
  out.line(checkpoints.empty()
               ? "No phase has started that could be played again."
               : "To play again from the start of a phase, add its label or its number:");
  if (hidden > 0) {
    out.line(fmt::format("  --all also lists the {} before these.", hidden));
  }
  Json list = Json::array();
  for (const Checkpoint& checkpoint : checkpoints) {
    const std::string title = position_text(folder.now().table(), checkpoint.position);
    if (list.items().size() >= hidden) {
      out.line(fmt::format("  --event {:<6} {}", checkpoint.serial, title));
    }
    list.push(Json::object({{"event", checkpoint.serial}, {"title", title}}));
  }
  out.set("phases", std::move(list));
}

void report(Session& session, Output& out) {
  out.set("serial", session.folder().state().serial());
  set_pause_json(session.folder(), out);
}

}  // namespace

void run_dispute(Session& session, const Options& options, Output& out) {
  if (options.remove) {
    withdraw_dispute(session);
  } else {
    out.set("dispute",
            dispute(session, options.message,
                    options.file.empty() ? std::nullopt : std::optional<Path>(options.file)));
  }
  report(session, out);
}

void run_propose(const Home& home, Session& session, const Options& options, Output& out) {
  const Folder& folder = session.folder();
  Plea plea{options.message, {}};
  for (const std::string& name : split_list(join(options.to))) {
    plea.missing.push_back(seat_named(folder, name));
  }
  const std::string& action = options.action;
  if (options.remove) {
    withdraw_proposal(session);
  } else if (action == "amend") {
    propose_amendment(session, entries_in(session, options),
                      {options.files.begin(), options.files.end()}, plea, packing_in(options));
  } else if (action == "rewind" && options.step.empty() && options.event == 0) {
    list_phases(folder, options.all, out);
  } else if (action == "rewind") {
    propose_rewind(session, options.step, options.event, plea);
  } else if (action == "reseat") {
    propose_reseat(session,
                   {seat_named(folder, options.player), options.name, options.email,
                    read_player_keys(text_or_file(options.keys))},
                   plea);
  } else if (action == "remove") {
    propose_removal(session, seat_named(folder, options.player), plea);
  } else if (action == "move") {
    propose_move(session, server_meant(home, options.server, options), plea);
  } else {
    propose(session, from_json<Cure>(action), plea);
  }
  report(session, out);
}

void run_consent(Session& session, const Options& options, Output& out) {
  const Answered answered = answer_proposal(session, options.event, options.remove);
  if (answered == Answered::server_accepted) {
    out.line("You now play on the dice server " + session.folder().server().url + ".");
  } else if (answered == Answered::before) {
    out.line(options.remove ? "You have already declined." : "You have already consented.");
  } else if (session.news().changes.empty()) {
    out.line(options.remove ? "You have declined." : "You have consented.");
  }
  report(session, out);
}

void run_address(const Home& home, Session& session, const Options& options, Output& out) {
  const std::string address(trim(options.email));
  if (!change_address(session, address)) {
    out.line("The game already has that address for you.");
  }
  if (const auto profile = home.profile_if_any();
      profile && lower(profile->email) != lower(address)) {
    session.news().notices.push_back(
        fmt::format("Your settings are still for {}. To send and fetch as {}, edit {}.",
                    profile->email, address, home.profile_path().string()));
  }
  out.set("email", address);
  out.set("serial", session.folder().state().serial());
}

}  // namespace mwif::cli
