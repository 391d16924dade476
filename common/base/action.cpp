#include "common/base/action.h"

#include <string_view>

namespace mwif {
namespace {

/// An argument takes the place of a word in braces.
std::string_view spelling_of(Act act) {
  // clang-format off
  switch (act) {
    case Act::init: return "init --name NAME --email ADDRESS";
    case Act::restore: return "init --restore FILE";
    case Act::keys: return "key";
    case Act::fingerprint: return "key --fingerprint";
    case Act::back_up: return "key --backup";
    case Act::doctor: return "doctor";
    case Act::set_password: return "password";
    case Act::sign_in: return "sign-in";
    case Act::find_servers: return "find-servers";
    case Act::new_game: return "new";
    case Act::join: return "join FILE DIR";
    case Act::join_table: return "join {URL} DIR --game {NAME}";
    case Act::rebuild: return "rebuild";
    case Act::rebuild_from_file: return "rebuild DIR FILE";
    case Act::rebuild_from_server: return "rebuild DIR {URL}";
    case Act::games: return "games URL";
    case Act::start: return "start";
    case Act::leave: return "leave";
    case Act::check_rules: return "rules check";
    case Act::check_rules_file: return "rules check FILE";
    case Act::show_rules: return "rules show";
    case Act::status: return "status";
    case Act::steps: return "steps";
    case Act::take: return "take";
    case Act::add: return "add";
    case Act::undo: return "undo";
    case Act::attach: return "attach FILE";
    case Act::roll: return "roll";
    case Act::free_roll: return "roll free --for TEXT";
    case Act::draw: return "draw";
    case Act::draw_owed: return "draw owed --pool {NAME}";
    case Act::draw_forfeit: return "draw forfeit";
    case Act::ask: return "ask";
    case Act::answer: return "answer";
    case Act::play: return "play";
    case Act::done: return "done";
    case Act::reopen: return "reopen";
    case Act::sit_out: return "sit-out";
    case Act::fetch: return "fetch";
    case Act::rescan: return "fetch --rescan";
    case Act::fetch_from: return "fetch --server {URL}";
    case Act::receive: return "receive";
    case Act::verify: return "verify {FILE}";
    case Act::send: return "send";
    case Act::mark_sent: return "send --mark";
    case Act::resend: return "resend";
    case Act::resend_to: return "resend --to {NAME}";
    case Act::send_briefing: return "resend --briefing --to {YOUR-NAME}";
    case Act::past_emails: return "resend --list";
    case Act::say: return "say TEXT";
    case Act::log: return "log";
    case Act::log_stretch: return "log --from {ENTRY} --to {ENTRY}";
    case Act::unit_log: return "log --unit {UNIT}";
    case Act::flagged: return "log --flagged";
    case Act::set_aside: return "log --set-aside";
    case Act::replay_stretch: return "replay --from {ENTRY} --to {ENTRY}";
    case Act::replay_back: return "replay --back";
    case Act::board: return "board";
    case Act::board_unit: return "board --unit {UNIT}";
    case Act::saves: return "save";
    case Act::codes: return "codes";
    case Act::view: return "view {FILE}";
    case Act::audit: return "audit";
    case Act::export_evidence: return "export --evidence FILE";
    case Act::plan: return "plan";
    case Act::review_plan: return "plan review";
    case Act::drop_planned: return "plan no";
    case Act::orders: return "orders show";
    case Act::clear_orders: return "orders clear";
    case Act::secrets: return "secrets";
    case Act::pools: return "pool";
    case Act::make_pool: return "pool make NAME --from A,B,C";
    case Act::add_chits: return "pool add";
    case Act::discard: return "pool discard NAME CARD";
    case Act::show_chit: return "pool show NAME CHIT";
    case Act::dispute: return "dispute -m WHY";
    case Act::withdraw_dispute: return "dispute --withdraw";
    case Act::propose_resume: return "propose resume";
    case Act::propose_rewind: return "propose rewind";
    case Act::propose_reopening: return "propose rewind --keep-dice";
    case Act::propose_reseat: return "propose reseat";
    case Act::propose_removal: return "propose remove";
    case Act::propose_move: return "propose move URL";
    case Act::withdraw_proposal: return "propose --withdraw";
    case Act::consent: return "consent";
    case Act::decline: return "consent --decline";
    case Act::with_home: return "--home DIR";
    case Act::with_folder: return "-C DIR";
    case Act::with_encoding: return "--encoding";
    case Act::with_name: return "--name";
    case Act::with_email: return "--email";
    case Act::with_game: return "--game";
    case Act::with_seat: return "--seat";
    case Act::with_watch: return "--watch";
    case Act::with_server_key: return "--server-key";
    case Act::with_keys: return "--keys";
    case Act::with_file: return "--file";
    case Act::with_attach: return "--attach";
    case Act::with_as_is: return "--as-is";
    case Act::with_subject: return "--for";
    case Act::with_round: return "--round";
    case Act::with_dice: return "--dice";
    case Act::with_each: return "--each";
    case Act::with_stated: return "--set";
    case Act::with_options: return "--options";
    case Act::with_power: return "--power";
    case Act::with_live: return "--live";
    case Act::with_question: return "--ask";
    case Act::with_list: return "--from";
    case Act::with_list_file: return "--from-file";
    case Act::with_count: return "--count";
    case Act::with_pool: return "--pool";
    case Act::with_holder: return "--held-by";
    case Act::with_pile: return "--to";
    case Act::with_secret: return "--secret";
    case Act::with_choose: return "--choose";
    case Act::with_message: return "-m";
    case Act::with_for_side: return "--for-side";
    case Act::with_pass_to: return "--pass-to";
    case Act::with_eliminate: return "--eliminate";
    case Act::with_decline: return "--decline";
    case Act::with_to: case Act::with_last: return "--to";
    case Act::with_all: return "--all";
    case Act::with_briefing: return "--briefing";
    case Act::with_owner: return "--owner";
    case Act::with_place: return "--place";
    case Act::with_unpack: return "--unpack";
  }
  // clang-format on
  return {};
}

}  // namespace

std::string command_words(const Action& action) {
  std::string words;
  std::string_view rest = spelling_of(action.act);
  auto argument = action.arguments.begin();
  for (std::size_t open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const std::size_t close = rest.find('}');
    words += rest.substr(0, open);
    words +=
        argument == action.arguments.end() ? rest.substr(open + 1, close - open - 1) : *argument++;
    rest.remove_prefix(close + 1);
  }
  words += rest;
  return argument == action.arguments.end() ? words : words + " " + *argument;
}

}  // namespace mwif
