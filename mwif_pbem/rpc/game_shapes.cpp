// A player's identity, their games, and where one stands.

#include "mwif_pbem/rpc/actions.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::rpc {

void shape(Writer& /*out*/, const api::Nothing& /*nothing*/) {}

void shape(Writer& out, const api::Keys& keys) {
  out("signing_key", keys.signing);
  out("encryption_key", keys.encryption);
  out("fingerprint", keys.fingerprint, "The short form that proposals show.");
}

void shape(Writer& out, const api::Installed& installed) {
  shape(out, installed.keys);
  out("identity", installed.identity.string(), "Its file.");
  out("settings", installed.settings.string(), "player.ini.");
  out.only(Dialect::rpc, [&] { out("can_send", installed.can_send, "Sending mail is set up."); });
}

void shape(Writer& out, const api::Backup& backup) { out("backup", backup.file); }

void shape(Writer& out, const Diagnosis& found) {
  out.is("Check");
  out("part", found.part, "identity, settings, game, server, smtp or mailbox.");
  out("result", found.health);
  out.or_null("code", found.error ? found.error->code() : "");
  out.only(Dialect::command, [&] {
    out("message", found.finding);
    out("hint", found.remedy);
  });
  out.only(Dialect::rpc, [&] {
    out("finding", found.message);
    out("remedy", found.advice);
  });
}

void shape(Writer& out, const api::Checkup& checkup) { out("checks", checkup.checks); }

void shape(Writer& out, const OpenInvitation& invitation) {
  out.is("Invitation");
  out("seat", invitation.seat);
  out("name", invitation.name);
  out("code", invitation.code, "For `join`. Whoever has it can take the seat.");
}

void shape(Writer& out, const api::MailServer& server) {
  out.is("MailServer");
  out("protocol", server.protocol);
  out("host", server.host);
  out("port", server.port);
  out("security", server.security);
  out("user", server.user);
}

void shape(Writer& out, const api::FoundServers& found) {
  out.is("FoundServers");
  out.or_null("source", found.source,
              "The autoconfig file's URL. Null for a provider that is built in.");
  out("smtp", found.smtp);
  out("mailbox", found.mailbox);
  out("advice", found.advice, "What to log in with, where that is known.");
  out("values", found.values, "For `set_profile`, once the player has seen the servers.");
}

void shape(Writer& out, const api::SignInCode& code) {
  out.is("SignInCode");
  out("url", code.url, "The page on which the player signs in.");
  out("code", code.code, "What they type there.");
  out("ticket", code.ticket, "For `finish_sign_in`.");
  out("pause", code.pause, "The seconds to wait before that.");
  out("lifetime", code.lifetime, "The seconds for which the code is good.");
}

void shape(Writer& out, const api::SignInProgress& progress) {
  out("player", progress.player, "Null until the player has signed in.");
  out("pause", progress.pause, "The seconds to wait before the next call.");
}

void shape(Writer& out, const api::PlayerSettings& player) {
  out.is("Profile");
  out("name", player.name);
  out("email", player.email);
  out("user", player.user, "For the mail servers.");
  out("has_password", player.has_password);
  out.or_null("password_store", player.password_store, "Which of the system's stores has it.");
  out("signed_in", player.signed_in, "With OAuth. The two above are then about its refresh token.");
  out("needs_sign_in", player.needs_sign_in, "The provider takes no password.");
  out("client_id", player.client_id, "For signing in.");
  out("smtp", player.smtp);
  out("mailbox", player.mailbox);
  out("advice", player.advice, "What to log in with, where the provider is known.");
  out("servers", player.servers, "The URLs of the dice servers that player.ini names.");
}

void shape(Writer& out, const api::OfferedSeat& seat) {
  out.is("OfferedSeat");
  out.or_null("name", seat.name, "Null for one that is open.");
  out("powers", seat.powers, "Empty where they are bid for.");
  out("yours", seat.yours);
}

void shape(Writer& out, const api::Offer& offer) {
  out("game", offer.game, "Its id.");
  out("name", offer.name);
  out("founder", offer.founder);
  out("rules", offer.rules, "Their name.");
  out("scenario", offer.setup.scenario);
  out("start", offer.start, "The first turn.");
  out("turns", offer.setup.turns);
  out("options", offer.setup.options);
  out("seats", offer.seats);
  out("server", offer.server);
  out("delivery", std::string(offer.server_delivery ? "server" : "players"));
  out("notice_days", offer.notice_days, "After so many, silence counts as consent.");
}

void shape(Writer& out, const api::Seated& seated) {
  out("game", seated.game, "Its id.");
  out("seat", seated.seat);
  out("invitations", seated.invitations, "For the founder.");
  out.only(Dialect::rpc, [&] {
    out("folder", seated.folder, "The `folder` of later calls.");
    out("name", seated.name);
    out("powers", seated.bids ? Strings() : seated.powers);
  });
}

void shape(Writer& out, const api::Rebuilt& rebuilt) {
  shape(out, rebuilt.status);
  out("absent_attachments", rebuilt.absent_attachments,
      "The names of those that no email brought.");
}

void shape(Writer& out, const wire::ListedPlayer& player) {
  out.is("ListedPlayer");
  out("name", player.name);
  out("role", player.role);
}

void shape(Writer& out, const wire::ListedSeat& seat) {
  out.is("ListedSeat");
  out("seat", seat.seat);
  out.when(!seat.powers.empty(), "powers", seat.powers);
}

void shape(Writer& out, const wire::Listing& game) {
  out.is("Listing");
  out("game", game.game);
  out("name", game.name);
  out("rules", game.rules);
  out("status", game.status);
  out("moment", game.moment, "Its turn and impulse, in words.");
  out("standing", game.standing, "Who is due, in words.");
  out("players", game.players);
  out("open", game.open);
  out("spectators", game.spectators);
  out("room_to_watch", game.room_to_watch);
  out("active", game.active, "The time of its last event.");
  out("page", game.page, "A URL.");
  out.maybe("role", game.role, "Yours, with `mine`.");
  out.when(game.role.has_value(), "due", game.due, "It waits for you.");
}

void shape(Writer& out, const api::GameList& list) {
  out("games", list.games, "Those that call for action come first.");
  out("more", list.more, "There is a further page.");
}

void shape(Writer& out, const RulesFinding& finding) {
  out.is("Finding");
  out("kind", finding.flaw);
  out("fault", finding.is_fault(), "Otherwise it is only a doubt.");
  out("phases", finding.phases);
  out("message", finding.message);
}

void shape(Writer& out, const api::RulesCheck& check) {
  out("name", check.name);
  out("findings", check.findings);
}

void shape(Writer& out, const Scenario& scenario) {
  out.is("Scenario");
  out("name", scenario.name);
  out("start", scenario.start);
  out("turns", scenario.turns);
}

void shape(Writer& out, const Side& side) {
  out.is("Side");
  out("name", side.name);
  out("powers", side.powers);
}

void shape(Writer& out, const api::RulesOutline& outline) {
  out("name", outline.ruleset.name);
  out("ruleset", to_json(outline.ruleset), "As a charter holds it.");
  out("dot", join(outline.graph, "\n") + "\n", "A graph for Graphviz.");
  out.only(Dialect::rpc, [&] {
    std::map<std::string, std::string> options;
    for (const Step& step : outline.ruleset.steps) {
      if (step.when && step.when->option != 0) {
        std::string& steps = options[std::to_string(step.when->option)];
        steps += (steps.empty() ? "" : ", ") + step.name;
      }
    }
    out("summary", outline.summary);
    out("outline", outline.outline, "Its phases, in words.");
    out("scenarios", outline.scenarios);
    out("sides", outline.side_each ? std::vector<Side>() : outline.ruleset.sides,
        "Empty where each player is a side.");
    out("refereed", outline.refereed);
    out("highest_option", outline.highest_option);
    out("options", options, "By number, those that add steps, with the steps' names.");
  });
}

void shape(Writer& out, const api::Player& player) {
  out.is("Player");
  out("seat", player.seat);
  out("name", player.name);
  out("email", player.email);
  out.or_null("side", player.side, "Null until the bids are in.");
  out("powers", player.powers);
  out("joined", player.joined);
  out("role", player.role);
}

void shape(Writer& out, const api::OpenDispute& dispute) {
  out.is("Dispute");
  out("number", dispute.number);
  out("from", dispute.from);
  out("reason", dispute.reason);
  out("evidence", dispute.evidence, "Its file, once its email has come.");
}

void shape(Writer& out, const api::OpenProposal& open) {
  out.is("Proposal");
  out.or_null("number", open.number, "Null for a move to another server.");
  out("from", open.from);
  out("cure", open.cure);
  out("text", open.text);
  out("reason", open.reason);
  out("consented", open.consented);
  out("awaited", open.awaited);
  out("notice_ends", open.notice_ends, "From then on, silence counts as consent.");
  out.only(Dialect::rpc, [&] {
    out("stance", open.stance, "What you can do about it.");
    out("amendment", open.amendment, "The entries that it would add.");
    out("files", open.files, "Those that it would attach.");
    out("consequences", open.consequences);
  });
}

void shape(Writer& out, const api::Pause& pause) {
  out("paused", pause.paused);
  out("disputes", pause.disputes);
  out("proposals", pause.proposals);
}

void shape(Writer& out, const api::LiveQuestion& question) {
  out.is("LiveQuestion");
  out("ask", question.number, "Its event.");
  out("from", question.from);
  out("to", question.to, "Its owner, and then their teammates.");
  out("for_me", question.for_me);
  out("label", question.label, "Its step and what it is for.");
  out("question", out.rules_text(question.asks));
  out("kind", question.kind);
  out("options", question.options, "Or its choices.");
  out("stated", question.stated);
  out("takes", question.takes, "What an answer must be, in words.");
  out("has_moves", question.has_moves, "Its email has come.");
}

void shape(Writer& out, const api::Questions& questions) {
  out("questions", questions.open, "The live ones that await an answer.");
  out("asked_moves", questions.moves,
      "The asker's in this phase, if you are to answer. `status` has only the last.");
  out("asked_files", questions.files, "Their attachments.");
}

void shape(Writer& out, const CarriedEmail& email) {
  out.is("CarriedEmail");
  out("subject", email.subject);
  out("time", email.time, "When the dice server signed for it.");
  out("collected", email.collected, "Who has signed for it, or has moved since.");
  out("awaited", email.awaited, "Who has not, as of your last fetch.");
}

void shape(Writer& out, const Move& move) {
  TextPart call = part_for({move.act});
  if (!move.step.empty()) {
    call.params.set("step", move.step);
  }
  if (!move.subject.empty()) {
    call.params.set("subject", move.subject);
  }
  if (!move.choice.empty()) {
    call.params.set("choose", to_json(Strings{move.choice}));
  }
  if (move.ask != 0) {
    call.params.set("ask", move.ask);
    call.params.set("answer", to_json(move.answer));
  }
  if (!move.stated.empty()) {
    call.params.set("stated",
                    to_json(std::map<std::string, int>(move.stated.begin(), move.stated.end())));
  }
  out.is("Move");
  out("method", call.method);
  out("params", call.params,
      "Where a number must be stated, the moves have samples that take each branch.");
  out("about", move.about);
}

void shape(Writer& out, const Number& number) {
  out.is("Figure");
  out("name", number.name, "Its key in `stated`.");
  out("about", number.about);
  out("min", number.min);
  out("max", number.max);
}

void shape(Writer& out, const api::Overview& game) {
  const GameStatus& own = game.own;
  out.is("Status");
  out("game", game.game, "Its id.");
  out("name", game.name);
  out("rules", game.rules, "Their name.");
  out("status", game.status);
  out("turn", game.turn, "From 1.");
  out("date", game.date, "\"Sep/Oct 1939\".");
  out("impulse", game.impulse, "0 outside the impulses.");
  out("phase", game.phase, "\"L1\".");
  out("kind", game.kind);
  out("phasing", game.phasing, "A side.");
  out("waiting_for", own.waiting_for, "Players' names.");
  out("serial", game.serial, "The journal's last event.");
  out("log_head", own.log_head, "It is equal for all players who have read the same mail.");
  out("seat", game.seat);
  out("role", game.role);
  out("players", game.players);
  out("spectators", game.spectators);
  out("open_seats", game.open_seats);
  out("winners", game.winners, "Who is left once the others are out.");
  out.or_null("conceded", game.conceded, "The side that has.");
  out("chits_owed", own.chits_owed);
  out("chits_lost", own.chits_lost, "Those that you have yet to give up.");
  out("can_reopen", own.can_reopen, "Nobody has acted on your last `done`.");
  out("missing", own.missing, "Every email that has yet to be received, in words.");
  out("unsent", own.unsent);
  out("delivery", std::string(game.server_delivery ? "server" : "players"),
      R"(Who carries the emails: "server" or "players".)");
  out("carried", own.carried,
      "Your emails on the dice server that a player has yet to collect, and your newest.");
  out("invitations", game.invitations, "For the founder: those that are not yet used.");
  shape(out, game.questions);
  out.or_null("save", own.saves.empty() ? Path() : own.saves.back(), "The newest attachment.");
  out("saves", own.saves, "All the newest attachments.");
  out("forked", own.forked, "They are from several players in one simultaneous phase.");
  shape(out, game.pause);
  out("page", game.page, "The game's URL on its server.");
  out("server", game.server);
  out("roster", game.roster, "Its fingerprint.");
  out.only(Dialect::command, [&] {
    std::vector<Strings> next;
    std::ranges::transform(own.next, std::back_inserter(next), &Move::arguments);
    out("next", next, "`moves`, as lists of arguments.");
  });
  out.only(Dialect::rpc, [&] {
    Notices notices = game.seating;
    std::ranges::copy(own.noted, std::back_inserter(notices));
    std::ranges::copy(game.hazards, std::back_inserter(notices));
    if (game.guidance && game.guidance->contested) {
      notices.push_back(*game.guidance->contested);
    }
    if (!own.missing.empty()) {
      notices.push_back({"mail-missing", game.if_mail_is_missing});
    }
    if (!game.warning.empty()) {
      notices.push_back({"short-notice", "Warning: " + game.warning + "."});
    }
    out("phase_title", game.phase_title, "\"L1 Land action\".");
    out("summary", game.summary, "Whose move it is, in words.");
    out("my_move", own.my_move);
    out("moves", own.next, "The calls that move the game on now. It never offers `consent`.");
    out("numbers", game.guidance ? game.guidance->numbers : std::vector<Number>(),
        "What they must state.");
    out("final_entries", own.final_items, "In your draft.");
    out("loose_entries", own.loose_items, "Those after them, which can be undone.");
    out("notices", notices);
    out("point", game.point, "For `seen`.");
    out("since", game.since, "The time of the last event.");
    out("phase_name", game.phase_name, "\"Land action\".");
    out("sides", game.sides, "In the ruleset's order.");
    out("refereed", game.refereed, "Its moves are made with `play`.");
    const api::Guidance guidance = game.guidance.value_or(api::Guidance());
    out("takes_moves", guidance.takes_moves, "You can add entries and files now.");
    out("bids", guidance.bids, "The `numbers` are your bids.");
    out("may_eliminate", guidance.may_eliminate, "`done` can say who is out.");
    out("reminder", out.rules_text(guidance.reminder), "The rules' own, for this phase.");
  });
}

void shape(Writer& out, const api::PhaseStart& start) {
  out.is("PhaseStart");
  out("event", start.event);
  out("title", start.title);
}

void shape(Writer& out, const api::Changed& changed) {
  out.is("Changed");
  out("serial", changed.serial, "The journal's last event.");
  shape(out, changed.pause);
  out.maybe("dispute", changed.dispute, "The number of a new one.");
  out.maybe("phases", changed.phases,
            "From `phases`: those that a rewind can reach, oldest first.");
}

void shape(Writer& out, const api::Enacted& enacted) {
  out.is("Enacted");
  out("serial", enacted.serial, "The journal's last event.");
  out.maybe("email", enacted.email, "From `address`.");
  out.only(Dialect::rpc, [&] { out("now", enacted.now, "False where it was so already."); });
}

}  // namespace mwif::rpc
