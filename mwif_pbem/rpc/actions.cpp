#include "mwif_pbem/rpc/actions.h"

#include "common/base/codec.h"

namespace mwif::rpc {
namespace {

struct Meaning {
  const char* label = "";
  const char* name = "";  ///< Of the method, or of the parameter.
  const char* arguments =
      "";                    ///< The parameters that the action's arguments fill. [] marks a list.
  const char* fixed = "{}";  ///< Those that it always has.
};

Meaning meaning_of(Act act) {
  // clang-format off
  switch (act) {
    case Act::init: return {"Set up", "init"};
    case Act::restore: return {"Restore a backup", "restore"};
    case Act::keys: case Act::fingerprint: return {"My keys", "keys"};
    case Act::back_up: return {"Back up", "back_up"};
    case Act::doctor: return {"Test my settings", "doctor"};
    case Act::set_password: return {"Mail password", "set_password"};
    case Act::sign_in: return {"Sign in", "begin_sign_in"};
    case Act::find_servers: return {"Find my mail servers", "find_servers"};
    case Act::new_game: return {"New game", "new_game"};
    case Act::join: return {"Join", "join"};
    case Act::join_table: return {"Join", "join", "from game"};
    case Act::rebuild: case Act::rebuild_from_file: return {"Rebuild", "rebuild"};
    case Act::rebuild_from_server: return {"Rebuild", "rebuild", "server"};
    case Act::games: return {"Public games", "games"};
    case Act::start: return {"Start", "start"};
    case Act::leave: return {"Leave", "leave"};
    case Act::check_rules: case Act::check_rules_file: return {"Check the rules", "check_rules"};
    case Act::show_rules: return {"Show the rules", "show_rules"};
    case Act::status: return {"Status", "status"};
    case Act::steps: return {"Steps", "steps"};
    case Act::take: return {"Take the move", "take"};
    case Act::add: return {"Add entries", "add"};
    case Act::undo: return {"Undo", "undo"};
    case Act::attach: return {"Attach", "attach"};
    case Act::roll: return {"Roll", "roll"};
    case Act::free_roll: return {"Free roll", "roll", "", R"({"step": "free"})"};
    case Act::draw: return {"Draw", "draw"};
    case Act::draw_owed: return {"Draw a chit", "draw", "pool", R"({"step": "owed"})"};
    case Act::draw_forfeit: return {"Lose a chit", "draw", "", R"({"step": "forfeit"})"};
    case Act::ask: return {"Ask", "ask"};
    case Act::answer: return {"Answer", "answer"};
    case Act::play: return {"Play", "play"};
    case Act::done: return {"Finish the phase", "done"};
    case Act::reopen: return {"Reopen the phase", "reopen"};
    case Act::sit_out: return {"Sit phases out", "sit_out"};
    case Act::fetch: return {"Fetch", "fetch"};
    case Act::rescan: return {"Read all mail again", "fetch", "", R"({"rescan": true})"};
    case Act::fetch_from: return {"Ask the new server", "fetch", "server"};
    case Act::receive: return {"Receive", "receive"};
    case Act::verify: return {"Check an email", "verify", "files[]"};
    case Act::send: return {"Send", "send"};
    case Act::mark_sent: return {"Mark as sent", "mark_sent"};
    case Act::resend: return {"Send again", "resend"};
    case Act::resend_to: return {"Send again", "resend", "to[]"};
    case Act::send_briefing: return {"Send the whole game", "resend", "to[]", R"({"briefing": true})"};
    case Act::past_emails: return {"Past emails", "past_emails"};
    case Act::say: return {"Write a message", "say"};
    case Act::log: return {"The log", "log"};
    case Act::log_stretch: return {"The log", "log", "from to"};
    case Act::unit_log: return {"The unit's history", "log", "unit"};
    case Act::flagged: return {"Flagged entries", "log", "", R"({"flagged": true})"};
    case Act::set_aside: return {"Drafts set aside", "set_aside"};
    case Act::replay_stretch: return {"Replay", "replay", "from to"};
    case Act::replay_back: return {"Replay backwards", "replay", "", R"({"back": true})"};
    case Act::board: return {"The board", "board"};
    case Act::board_unit: return {"The unit", "board", "unit"};
    case Act::saves: return {"Named saves", "saves"};
    case Act::codes: return {"Entry codes", "codes"};
    case Act::view: return {"Read the file", "view", "file"};
    case Act::audit: return {"Audit", "audit"};
    case Act::export_evidence: return {"Export the evidence", "export_game", "", R"({"evidence": true})"};
    case Act::plan: return {"My plan", "plan"};
    case Act::review_plan: return {"Review my plan", "next_planned"};
    case Act::drop_planned: return {"Drop the planned move", "drop_planned"};
    case Act::orders: return {"Standing orders", "orders"};
    case Act::clear_orders: return {"Withdraw my orders", "clear_orders"};
    case Act::secrets: return {"Secrets", "secrets"};
    case Act::pools: return {"Pools", "pools"};
    case Act::make_pool: return {"Make a pool", "change_pool", "", R"({"change": "make"})"};
    case Act::add_chits: return {"Add chits", "change_pool", "", R"({"change": "add"})"};
    case Act::discard: return {"Discard", "change_pool", "", R"({"change": "discard"})"};
    case Act::show_chit: return {"Show a chit", "change_pool", "", R"({"change": "show"})"};
    case Act::dispute: return {"Dispute", "dispute"};
    case Act::withdraw_dispute: return {"Withdraw my dispute", "withdraw_dispute"};
    case Act::propose_resume: return {"Propose to play on", "propose", "", R"({"cure": "resume"})"};
    case Act::propose_rewind: return {"Propose a rewind", "propose", "", R"({"cure": "rewind"})"};
    case Act::propose_reopening: return {"Propose to reopen it", "propose", "", R"({"cure": "rewind", "keep_dice": true})"};
    case Act::propose_reseat: return {"Propose a substitute", "propose", "", R"({"cure": "reseat"})"};
    case Act::propose_removal: return {"Propose a removal", "propose", "", R"({"cure": "remove"})"};
    case Act::propose_move: return {"Propose another server", "propose", "", R"({"cure": "move"})"};
    case Act::withdraw_proposal: return {"Withdraw my proposal", "withdraw_proposal"};
    case Act::consent: return {"Agree", "consent"};
    case Act::decline: return {"Decline", "consent", "", R"({"decline": true})"};
    case Act::with_home: return {R"(the parameter "home")", "home"};
    case Act::with_folder: return {R"(the parameter "folder")", "folder"};
    case Act::with_encoding: return {"the encoding", "encoding"};
    case Act::with_name: return {"the name", "name"};
    case Act::with_email: return {"the address", "email"};
    case Act::with_game: return {"the game", "game"};
    case Act::with_seat: return {"the seat", "seat"};
    case Act::with_watch: return {"watching", "watch"};
    case Act::with_server_key: return {"the server's key", "server_key"};
    case Act::with_keys: return {"the keys", "keys"};
    case Act::with_file: return {"a file", "file"};
    case Act::with_attach: return {"the attachment", "attach"};
    case Act::with_as_is: return {"sending it as it is", "as_is"};
    case Act::with_subject: return {"what it is for", "subject"};
    case Act::with_round: return {"the round", "round"};
    case Act::with_dice: return {"the dice", "dice"};
    case Act::with_each: return {"the targets", "each"};
    case Act::with_stated: return {"what you state", "stated"};
    case Act::with_options: return {"the options", "options"};
    case Act::with_power: return {"the power", "power"};
    case Act::with_live: return {"asking the player", "live"};
    case Act::with_question: return {"the question's number", "ask"};
    case Act::with_list: return {"the list", "from"};
    case Act::with_list_file: return {"the list's file", "from_file"};
    case Act::with_count: return {"the count", "count"};
    case Act::with_pool: return {"the pool", "pool"};
    case Act::with_holder: return {"whose hand", "held_by"};
    case Act::with_pile: return {"the pile", "to"};
    case Act::with_secret: return {"secrecy", "secret"};
    case Act::with_choose: return {"the choice", "choose"};
    case Act::with_message: return {"a message", "message"};
    case Act::with_for_side: return {"finishing for the side", "for_side"};
    case Act::with_pass_to: return {"passing to a teammate", "pass_to"};
    case Act::with_eliminate: return {"who is out", "eliminate"};
    case Act::with_decline: return {"declining", "decline"};
    case Act::with_to: return {"the recipient", "to"};
    case Act::with_last: return {"the last entry", "to"};
    case Act::with_all: return {"all of them", "all"};
    case Act::with_briefing: return {"the whole game", "briefing"};
    case Act::with_owner: return {"the owner", "owner"};
    case Act::with_place: return {"the place", "place"};
    case Act::with_unpack: return {"unpacking", "unpack"};
  }
  // clang-format on
  return {};
}

}  // namespace

TextPart part_for(const Action& action) {
  const Meaning meaning = meaning_of(action.act);
  if (!action.is_call()) {
    // A word in capitals only stands for a value, and tells a form's user nothing.
    const std::string example = join(action.arguments);
    const bool tells = std::ranges::any_of(example, [](char c) { return c >= 'a' && c <= 'z'; });
    if (tells && action.act == Act::with_stated) {
      return {example, "", {}, meaning.name};
    }
    return {meaning.label + (tells ? " (" + example + ")" : ""), "", {}, meaning.name};
  }
  TextPart part{meaning.label, meaning.name, Json::parse(meaning.fixed)};
  const Strings names = split_list(meaning.arguments, " ");
  for (std::size_t index = 0; index < std::min(names.size(), action.arguments.size()); ++index) {
    const std::string& value = action.arguments[index];
    part.params.set(replace_all(names[index], "[]", ""),
                    names[index].ends_with("[]") ? to_json(Strings{value}) : Json(value));
  }
  return part;
}

}  // namespace mwif::rpc
