#include "mwif_pbem/rpc/methods.h"

namespace mwif::rpc {
namespace {

template <class Result>
Answer answer_from(api::Reply<Result> reply) {
  std::optional<Json> result =
      reply.result ? std::optional(json_of(*reply.result, Dialect::rpc)) : std::nullopt;
  return {std::move(static_cast<api::Outcome&>(reply)), std::move(result)};
}

template <class Result>
void describe_result(Writer& out) {
  shape(out, Result{});
}

template <class Result>
Method method(const char* name, const char* command, const char* about,
              api::Reply<Result> (Client::*call)()) {
  const auto read = [call](Reader& /*in*/) -> ReadyCall {
    return [call](Client& client, const Listener& /*listener*/) {
      return answer_from((client.*call)());
    };
  };
  return {name, command, about, read, describe_result<Result>};
}

template <class Request, class Result>
Method method(const char* name, const char* command, const char* about,
              api::Reply<Result> (Client::*call)(const Request&),
              std::type_identity_t<void (*)(Reader&, Request&)> params) {
  const auto read = [call, params](Reader& in) -> ReadyCall {
    Request request;
    params(in, request);
    return [call, request](Client& client, const Listener& /*listener*/) {
      return answer_from((client.*call)(request));
    };
  };
  return {name, command, about, read, describe_result<Result>};
}

Method watch_method() {
  const auto read = [](Reader& in) -> ReadyCall {
    api::WatchRequest request;
    in("every", request.every, "The pause between two fetches, in seconds. By default 60.");
    in("rescan", request.rescan);
    return [request](Client& client, const Listener& listener) {
      return answer_from(client.watch(request, listener));
    };
  };
  return {"watch", "fetch --watch",
          "Fetches until it is your move, a proposal or a question needs your answer, or the game "
          "is over. Other "
          "calls run meanwhile.",
          read, describe_result<api::FetchResult>};
}

constexpr const char* about_confirm = "A confirmation's token, or \"unasked\".";
constexpr const char* about_as_is = "Do not pack a large VASSAL file.";
constexpr const char* about_http = "Accept plain HTTP.";
constexpr const char* about_key =
    "The key that the dice server must have, or a file that holds it.";
constexpr const char* about_saved = "Emails, their attachments, mboxes or folders.";
constexpr const char* about_into = "The game's new folder, from `folder`.";

void read_passphrase(Reader& in, api::Passphrase& passphrase) {
  in("passphrase", passphrase.typed);
  in("passphrase_file", passphrase.file, "Its first line is the passphrase.");
}

void read_entries(Reader& in, api::Entries& request) {
  in("entries", request.entries, "Such as \"ULMv, P1, U199, H2010, H2011\".");
  in("file", request.file, "A log file, in place of `entries`.");
  in("together", request.together, "Make them one transaction.");
}

void read_purpose(Reader& in, api::ThrowRequest& request) {
  in.needs("step", request.step, "Its number or name, or \"free\".");
  in("subject", request.subject, "What it is for, such as a hex.");
  in("round", request.round, "For a further one on the same subject.");
  in("stated", request.stated, "What the outcome depends on.");
}

void read_throw(Reader& in, api::ThrowRequest& request) {
  read_purpose(in, request);
  in("attach", request.attach, "Files to attach first, and so make final.");
  in("as_is", request.as_is, about_as_is);
  in("confirm", request.confirm, about_confirm);
}

void read_asked(Reader& in, api::ThrowRequest& request) {
  in("power", request.power, "Its player's orders answer.");
  in("options", request.options, "Such as \"Lodz INF cost=3 strength=4\".");
}

void read_stretch(Reader& in, api::LogStretch& stretch) {
  in("turn", stretch.turn, "A number from 1, or a date.");
  in("impulse", stretch.impulse);
  in("from", stretch.from, "The first entry, such as \"E12\".");
  in("to", stretch.to, "The last entry.");
  in("since", stretch.since, "A named save.");
}

void read_filter(Reader& in, api::UnitFilter& filter) {
  in("owner", filter.owner, "A country, player or side.");
  in("place", filter.place);
  in("unit", filter.unit, "A unit or task force. On a map: show what it can do.");
}

void read_rules(Reader& in, api::RulesRequest& request) {
  in("file", request.file, R"(Or "wif" or "skirmish". By default, this game's rules.)");
}

void read_invitation(Reader& in, api::JoinRequest& request) {
  in("from", request.from,
     "An invitation's code or file, or a server's URL or name. By default, the mailbox.");
  in("game", request.game, "Which, where there are several.");
  in("seat", request.seat, "With a server: an open seat, by number or power.");
  in("watch", request.watch, "With a server: be a spectator.");
  in("allow_http", request.allow_http, about_http);
}

void read_save(Reader& in, api::SaveRequest& request) { in.needs("name", request.name); }

std::vector<Method> identity_methods() {
  return {
      method("init", "init", "Makes the identity and player.ini. It never replaces either.",
             &Client::init,
             [](Reader& in, api::InitRequest& request) {
               in.needs("name", request.name);
               in.needs("email", request.email);
             }),
      method("restore", "init --restore",
             "The same, with the identity, name and address of a backup.", &Client::restore,
             [](Reader& in, api::RestoreRequest& request) {
               in.needs("file", request.file);
               read_passphrase(in, request.passphrase);
               in("name", request.name, "In place of the backup's.");
               in("email", request.email);
             }),
      method("keys", "key", "Your public keys.", &Client::keys),
      method("back_up", "key --backup", "Writes the identity under a passphrase.", &Client::back_up,
             [](Reader& in, api::BackupRequest& request) {
               in.needs("file", request.file);
               read_passphrase(in, request.passphrase);
             }),
      method("profile", "", "What player.ini says, but for its password.", &Client::profile),
      method("set_profile", "", "Changes lines of player.ini, and keeps all its others.",
             &Client::set_profile,
             [](Reader& in, api::ProfileRequest& request) {
               in.needs("values", request.values,
                        R"(By section and key, as in {"smtp": {"port": "587"}}.)");
             }),
      method("set_password", "password",
             "Keeps the mail password in the system's store, or where there is none in player.ini.",
             &Client::set_password,
             [](Reader& in, api::PasswordRequest& request) {
               in.needs("password", request.password, "An empty one is forgotten.");
             }),
      method("find_servers", "find-servers",
             "Looks for the mail servers of your address, in its domain's autoconfig file. It "
             "changes nothing.",
             &Client::find_servers),
      method("begin_sign_in", "sign-in", "Gets a code with which to sign in to Outlook.com.",
             &Client::begin_sign_in,
             [](Reader& in, api::SignInRequest& request) {
               in("client_id", request.client_id,
                  "It is written into player.ini. By default, the one there.");
             }),
      method("finish_sign_in", "",
             "Asks once whether you have signed in with that code. If so, that takes the "
             "password's place.",
             &Client::finish_sign_in,
             [](Reader& in, api::FinishSignInRequest& request) {
               in.needs("ticket", request.ticket);
               in("pause", request.pause, "The last that was given.");
             }),
      method("doctor", "doctor", "Tests the identity, the settings, the dice server and mail.",
             &Client::doctor)};
}

std::vector<Method> starting_methods() {
  return {
      method("new_game", "new", "Registers a game, and writes the invitations.", &Client::new_game,
             [](Reader& in, api::NewGameRequest& request) {
               in.needs("file", request.file, "game.ini.");
               in.needs("into", request.into, about_into);
             }),
      method("join", "join",
             "Takes a seat, or watches. It asks before it takes up an invitation from the mailbox.",
             &Client::join,
             [](Reader& in, api::JoinRequest& request) {
               read_invitation(in, request);
               in.needs("into", request.into, about_into);
               in("name", request.name, "With a server: your name in this game.");
               in("confirm", request.confirm, about_confirm);
             }),
      method("terms", "join --terms",
             "What `join` would agree to, with its notices. It takes no seat.", &Client::terms,
             read_invitation),
      method("rebuild", "rebuild",
             "Makes a lost folder again. Its result is a `Status`, with one more member.",
             &Client::rebuild,
             [](Reader& in, api::RebuildRequest& request) {
               in.needs("into", request.into, about_into);
               in("files", request.files, "Saved mail. By default, the mailbox.");
               in("server", request.server,
                  "The dice server's URL or name. Then no mail is needed.");
               in("allow_http", request.allow_http, about_http);
               in("game", request.game, "Which, where there are several.");
             }),
      method("games", "games", "Lists a dice server's public games, or your own.", &Client::games,
             [](Reader& in, api::GamesRequest& request) {
               in.needs("server", request.server, "Its URL, or its name in player.ini.");
               in("mine", request.mine);
               in("page", request.page, "From 1.");
               in("allow_http", request.allow_http, about_http);
             }),
      method("start", "start", "Starts your game without its open seats.", &Client::start),
      method("leave", "leave", "Stops watching a game.", &Client::leave),
      method("check_rules", "rules check", "Finds a ruleset's flaws.", &Client::check_rules,
             read_rules),
      method("show_rules", "rules show", "Gives a ruleset.", &Client::show_rules, read_rules)};
}

std::vector<Method> turn_methods() {
  return {
      method("status", "status", "Where the game stands.", &Client::status),
      method("steps", "steps", "The present phase's steps.", &Client::steps),
      method("take", "take", "Takes the baton.", &Client::take),
      method("add", "add", "Adds all the entries to the draft, or none.", &Client::add,
             [](Reader& in, api::AddRequest& request) {
               read_entries(in, request.entries);
               in("all", request.all, "Also what the file's start has in common with the log.");
               in("secret", request.secret);
             }),
      method("attach", "attach", "Adds files to the draft.", &Client::attach,
             [](Reader& in, api::AttachRequest& request) {
               in.needs("files", request.files);
               in("as_is", request.as_is, about_as_is);
               in("secret", request.secret);
             }),
      method("undo", "undo", "Takes back the last transaction or attachment.", &Client::undo),
      method("roll", "roll",
             "Rolls once, and makes the draft so far final. It asks first about a doubtful file.",
             &Client::roll,
             [](Reader& in, api::ThrowRequest& request) {
               read_throw(in, request);
               in("dice", request.dice, "Other dice than the step's, such as \"2d10\".");
               in("each", request.each, "The targets that each get those dice.");
               in("secret", request.secret);
             }),
      method("draw", "draw", "The same for a draw from a list or a pool.", &Client::draw,
             [](Reader& in, api::ThrowRequest& request) {
               read_throw(in, request);
               in("from", request.from, "The list.");
               in("from_file", request.from_file, "The list, one item a line.");
               in("pool", request.pool, "A hidden pool, or a force pool.");
               in("held_by", request.held_by,
                  "Draw among the chits of that pool which this player holds.");
               in("held_in", request.held_in, "And among those of this pile of theirs.");
               in("to", request.to, "Your pile that the chits go into.");
               in("count", request.count);
               in("secret", request.secret);
             }),
      method("ask", "ask", "The same for a question to the other side's standing orders.",
             &Client::ask,
             [](Reader& in, api::ThrowRequest& request) {
               read_throw(in, request);
               read_asked(in, request);
               in("live", request.live,
                  "Put it to the player, whatever their orders say. \"free\" needs this.");
             }),
      method("questions", "answer", "The live questions that are open, with all the asker's moves.",
             &Client::questions),
      method("answer", "answer ANSWER",
             "Answers a live question. It asks first where the question's email has not come.",
             &Client::answer,
             [](Reader& in, api::AnswerRequest& request) {
               in.needs("answer", request.answer,
                        R"(A choice, options by name, a number, your own words, or "nothing".)");
               in("ask", request.ask, "Which, where several are open.");
               in("confirm", request.confirm, about_confirm);
             }),
      method("combat", "combat",
             "One step of [a combat](programs.md#a-combat). By itself it shows where the combat "
             "stands.",
             &Client::combat,
             [](Reader& in, api::CombatRequest& request) {
               in.needs("subject", request.subject, "The hex or sea area.");
               in("kind", request.kind,
                  "Such as \"land-attacks\". This and the next two are remembered, and another "
                  "value is like `restart`.");
               in("power", request.power, "The power that is concerned.");
               in("stated", request.stated, "Facts that would otherwise be asked for.");
               in("answer", request.answer, "To the last prompt.");
               in("back", request.back, "Take the last answer back.");
               in("restart", request.restart, "Forget the answers since the last ask or roll.");
               in("at", request.at, "The `at` of the step that the answer or `back` is meant for.");
               bool is_sheet = false;
               CombatSheet sheet;
               in("sheet", is_sheet,
                  "Treat it as [a sheet](programs.md#a-combat), with the next three.");
               in("answers", sheet.answers, "In place of all that are not final.");
               in("go", sheet.go, "Make the next ask or roll.");
               in("drop", sheet.drop, "Take a combat with no ask or roll off the list.");
               request.sheet = is_sheet ? std::optional(sheet) : std::nullopt;
             }),
      method("play", "play", "Carries out commands in a game with a referee.", &Client::play,
             [](Reader& in, api::PlayRequest& request) {
               in("typed", request.typed, "Such as \"move 1 C4; attack 1 D4\".");
               in("batch", request.batch, "[A batch](skirmish.md#batches), in place of that.");
               in("file", request.file, "A file that holds a batch.");
               in("done", request.done, "Then finish the turn, unless a command was refused.");
             }),
      method("done", "done",
             "Finishes the phase, and writes and sends its email. It asks first where there is a "
             "doubt.",
             &Client::done,
             [](Reader& in, api::DoneRequest& request) {
               in("choose", request.choose, R"(Such as "land" or "Chen=naval".)");
               in("stated", request.stated, "The numbers that the phase needs.");
               in("message", request.message, "A note for the other players.");
               in("for_side", request.for_side, "Finish it for your teammates too.");
               in("pass_to", request.pass_to, "Hand it to this teammate.");
               in("eliminate", request.eliminate, "The players who are out.");
               in("confirm", request.confirm, about_confirm);
             }),
      method("reopen", "reopen", "Takes your last `done` back, while nobody has acted on it.",
             &Client::reopen),
      method("add_units", "units", "Adds to the draft what a set-up file has that the game lacks.",
             &Client::add_units,
             [](Reader& in, api::UnitsRequest& request) { in.needs("file", request.file); }),
      method("void_roll", "void", "Marks a mistyped roll of this phase as void.",
             &Client::void_roll,
             [](Reader& in, api::VoidRequest& request) {
               in.needs("roll", request.roll, "Its serial.");
               in.needs("message", request.message, "Why.");
             }),
      method("sit_out", "sit-out", "Leaves phases to your teammates, in place of those before.",
             &Client::sit_out, [](Reader& in, api::SitOutRequest& request) {
               in("phases", request.phases, "By label or name.");
               in("always", request.always, "Otherwise it holds for this turn.");
             })};
}

std::vector<Method> mail_methods() {
  return {
      method("fetch", "fetch",
             "Brings the journal up to date, collects from the dice server, reads the mailbox, and "
             "sends what is waiting.",
             &Client::fetch,
             [](Reader& in, api::FetchRequest& request) {
               in("rescan", request.rescan, "Look again at mail that an earlier fetch has seen.");
               in("server", request.server, "First ask this server, to which the game has moved.");
             }),
      watch_method(),
      method("receive", "receive", "Verifies and applies saved mail, in any order.",
             &Client::receive,
             [](Reader& in, api::ReceiveRequest& request) {
               in.needs("files", request.files, about_saved);
             }),
      method("send", "send", "Sends what is in the outbox.", &Client::send),
      method("mark_sent", "send --mark", "Files that as sent by hand.", &Client::mark_sent),
      method("resend", "resend", "Sends turn emails again. By default, your latest.",
             &Client::resend,
             [](Reader& in, api::ResendRequest& request) {
               in("numbers", request.numbers, "As `past_emails` gives them.");
               in("from", request.from, "This player's latest.");
               in("to", request.to, "Only to these. By itself: all that they may lack.");
               in("all", request.all);
               in("briefing", request.briefing, "The whole game.");
             }),
      method("past_emails", "resend --list", "The turn emails that this folder can send again.",
             &Client::past_emails),
      method("say", "say", "Sends a message. Its result has just that one.", &Client::say,
             [](Reader& in, api::SayRequest& request) {
               in("text", request.text);
               in("to", request.to, R"("side", or players. By default, all players.)");
               in("attach", request.attach);
             }),
      method("messages", "messages", "All messages and notes that you can read.",
             &Client::messages),
      method("verify", "verify", "Checks emails offline, and changes nothing.", &Client::verify,
             [](Reader& in, api::VerifyRequest& request) {
               in.needs("files", request.files, about_saved);
               in("server_key", request.server_key, about_key);
               in("unpack", request.unpack, "A folder for one email's signed documents.");
             })};
}

std::vector<Method> looking_methods() {
  return {
      method("log", "log", "The record log, ending with your draft.", &Client::log,
             [](Reader& in, api::LogRequest& request) {
               read_stretch(in, request.stretch);
               in("player", request.player);
               in("unit", request.unit);
               in("code", request.code);
               in("flagged", request.flagged);
               in("recent", request.recent, "From the other players' latest moves on.");
               in("newest", request.newest,
                  "Only so many, from the end. With `to` it pages backwards.");
               in("through_fog", request.through_fog, "With what a refereed game hides from you.");
             }),
      method("set_aside", "log --set-aside", "The drafts that were overtaken.", &Client::set_aside),
      method("rewound", "log --rewound", "The entries that rewinds took out.", &Client::rewound),
      method("board", "board", "The units, or a refereed game's map.", &Client::board,
             [](Reader& in, api::BoardRequest& request) {
               in("at", request.at, "As it was after this entry.");
               in("save", request.save, "As it was at this named save.");
               read_filter(in, request.filter);
             }),
      method("replay", "replay",
             "Each transaction with what it changes. By default, the latest impulse.",
             &Client::replay,
             [](Reader& in, api::ReplayRequest& request) {
               read_stretch(in, request.stretch);
               in("back", request.back);
             }),
      method("saves", "save", "Your named saves.", &Client::saves),
      method("save", "save NAME", "Makes or moves a named save.", &Client::save,
             [](Reader& in, api::SaveRequest& request) {
               read_save(in, request);
               in("at", request.at, "Its last entry. By default, the log's.");
             }),
      method("catch_up", "save --catch-up",
             "Replays what a save lacks, and moves it to the log's end.", &Client::catch_up,
             read_save),
      method("forget_save", "save --delete", "Forgets a named save.", &Client::forget_save,
             read_save),
      method("export_game", "export",
             "Writes the log and the report, or just the files that are named.",
             &Client::export_game,
             [](Reader& in, api::ExportRequest& request) {
               in("into", request.into, "Their folder. By default, export/ in the game's.");
               in("csv", request.csv);
               in("html", request.html);
               in("evidence", request.evidence, "Write a file for `audit` there.");
               in("evidence_file", request.evidence_file, "Write it here.");
             }),
      method("compact", "compact",
             "Deletes the copies of old attachments and emails. Nothing is lost.",
             &Client::compact),
      method("bring_back", "bring-back", "Writes old attachments out again.", &Client::bring_back,
             [](Reader& in, api::BringBackRequest& request) {
               in("name", request.name, "By default, all.");
             }),
      method("audit", "audit", "Checks the whole game.", &Client::audit,
             [](Reader& in, api::AuditRequest& request) {
               in("file", request.file, "Of evidence, in place of the game's folder.");
               in("server_key", request.server_key, about_key);
             }),
      method("codes", "codes", "The entry codes.", &Client::codes,
             [](Reader& in, api::CodesRequest& request) {
               in("word", request.word, "A code, or a word to look for.");
             }),
      method("view", "view", "A VASSAL file's module and chat. It needs no game.", &Client::view,
             [](Reader& in, api::ViewRequest& request) { in.needs("file", request.file); })};
}

std::vector<Method> plan_methods() {
  return {method("plan", "plan", "Your plan.", &Client::plan),
          method("plan_add", "plan add", "Plans moves for either side.", &Client::plan_add,
                 read_entries),
          method("plan_undo", "plan undo", "Removes a planned move.", &Client::plan_undo,
                 [](Reader& in, api::PlanUndoRequest& request) {
                   in("number", request.number, "By default, the last.");
                 }),
          method("plan_clear", "plan clear", "Removes them all.", &Client::plan_clear),
          method("plan_board", "plan board", "The units as the plan leaves them.",
                 &Client::plan_board, read_filter),
          method("next_planned", "plan review", "Your next planned move for this phase.",
                 &Client::next_planned),
          method("make_planned", "plan yes", "Adds that move to the draft.", &Client::make_planned),
          method("drop_planned", "plan no", "Drops that move.", &Client::drop_planned)};
}

std::vector<Method> secret_methods() {
  return {
      method("orders", "orders show", "Every question, with your rules for it.", &Client::orders,
             [](Reader& in, api::OrdersRequest& request) {
               in("step", request.step, "Only this question.");
               in("player", request.player, "Once the game is over, another's orders.");
               in("file", request.file, "Show these, and lodge nothing.");
             }),
      method("set_orders", "orders set", "Lodges a file of orders, in place of those before.",
             &Client::set_orders,
             [](Reader& in, api::SetOrdersRequest& request) { in.needs("file", request.file); }),
      method("clear_orders", "orders clear", "Withdraws your orders.", &Client::clear_orders),
      method("try_orders", "orders try", "What your orders would answer. Nothing is sent.",
             &Client::try_orders,
             [](Reader& in, api::TryOrdersRequest& request) {
               read_purpose(in, request.ask);
               read_asked(in, request.ask);
               in("file", request.file, "Try these, and not those that are lodged.");
             }),
      method("pools", "pool", "The hidden pools and the force pools.", &Client::pools),
      method("change_pool", "pool make, add, return, show, discard, remove, move, shuffle",
             "Changes a pool. A change to a hidden one makes the draft so far final.",
             &Client::change_pool,
             [](Reader& in, api::PoolRequest& request) {
               in.needs("change", request.change);
               in.needs("pool", request.pool);
               in("from", request.from, "The chits. One that you hold goes by its face or number.");
               in("from_file", request.from_file, "The same, one a line.");
               in("to", request.to, R"(For a move: the pile, or "hand".)");
               in("open", request.open, "Make a force pool.");
             }),
      method("secrets", "secrets",
             "The secrets that you can open. It saves those that are attachments.",
             &Client::secrets),
      method("disclose", "disclose",
             "Adds the proof of secrets to the draft. It shows a single chit at once.",
             &Client::disclose,
             [](Reader& in, api::DiscloseRequest& request) { in.needs("ids", request.ids); })};
}

std::vector<Method> change_methods() {
  return {
      method("dispute", "dispute", "Pauses the game.", &Client::dispute,
             [](Reader& in, api::DisputeRequest& request) {
               in.needs("message", request.message, "What is wrong. The dice server sees it too.");
               in("evidence", request.evidence,
                  "A file. By default, the false email that you were last sent.");
             }),
      method("withdraw_dispute", "dispute --withdraw", "Takes your dispute back.",
             &Client::withdraw_dispute),
      method("propose", "propose", "Proposes [a change](changes.md#consent).", &Client::propose,
             [](Reader& in, api::ProposeRequest& request) {
               in.needs("cure", request.cure);
               in("message", request.message, "Your reason.");
               in("missing", request.missing, "Players for whom a teammate's consent is to count.");
               in("entries", request.entries.entries, "amend: the corrections.");
               in("file", request.entries.file, "amend: a file of them.");
               in("attach", request.attach, "amend and skip: the save.");
               in("as_is", request.as_is, about_as_is);
               in("phase", request.phase, "rewind: the latest phase with this label.");
               in("event", request.event, "rewind: one that `phases` gives.");
               in("keep_dice", request.keep_dice,
                  "rewind: only take your `done` back. By default, your latest.");
               in("turn", request.turn, "skip: a number from 1, or a date.");
               in("impulse", request.impulse, "skip: by default 1.");
               in("first", request.first, "skip: the side that goes first in that turn.");
               in("initiative", request.initiative, "skip: the side that has it then.");
               in("player", request.player, "reseat and remove: whose seat.");
               in("keys", request.keys,
                  "reseat: both keys of its new holder, or a file that holds them.");
               in("name", request.name, "reseat: a substitute's.");
               in("email", request.email, "reseat: a substitute's.");
               in("server", request.server, "move: its URL, or its name in player.ini.");
               in("server_key", request.server_key, about_key);
               in("allow_http", request.allow_http, about_http);
             }),
      method("withdraw_proposal", "propose --withdraw", "Takes your proposal back.",
             &Client::withdraw_proposal),
      method("phases", "propose rewind", "Lists the phases that a rewind can reach.",
             &Client::phases),
      method("consent", "consent", "Answers the open proposal.", &Client::consent,
             [](Reader& in, api::ConsentRequest& request) {
               in("number", request.number, "Only if it is this one.");
               in("decline", request.decline);
             }),
      method("address", "address", "Changes where this game's mail reaches you.", &Client::address,
             [](Reader& in, api::AddressRequest& request) { in.needs("email", request.email); })};
}

}  // namespace

const std::vector<Topic>& topics() {
  static const std::vector<Topic> all = {{"Identity", identity_methods()},
                                         {"Starting", starting_methods()},
                                         {"A turn", turn_methods()},
                                         {"Mail", mail_methods()},
                                         {"Looking back", looking_methods()},
                                         {"Plans", plan_methods()},
                                         {"Orders and secrets", secret_methods()},
                                         {"Changes to the game", change_methods()}};
  return all;
}

void read_settings(Reader& in, api::Settings& settings) {
  in("folder", settings.folder, "The game's folder. By default, that of `-C`.");
  in("home", settings.home, "In place of `--home`.");
  in("encoding", settings.encoding, "In place of `--encoding`.");
  in("seen", settings.seen,
     "The `point` of the status that the player saw. If the game has left it, the call is refused "
     "as `stale`.");
}

}  // namespace mwif::rpc
