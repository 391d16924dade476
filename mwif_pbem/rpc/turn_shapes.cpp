// Playing a phase, standing orders and secrets.

#include "common/base/unicode.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::rpc {
namespace {

void write_answer(Writer& out, const Strings& items, bool present) {
  out.when(present, "answer", items.empty() ? "nothing" : join(items), "An ask's, as one text.");
  out.when(present, "items", items, "The same as a list.");
}

}  // namespace

void shape(Writer& out, const Fact& fact) {
  out.is("Fact");
  out("name", fact.name, "Its key in `stated`.");
  out("about", fact.about);
  out("number", fact.number, "It is a number, or odds.");
  out("usual", fact.usual, "Its usual values.");
}

void shape(Writer& out, const api::AskForm& form) {
  out.is("AskForm");
  out("kind", form.question.kind);
  out("choices", form.question.choices);
  out("options", form.question.options, "What the asker lists, in words.");
  out("attributes", form.attributes, "What each option must have.");
  out("facts", form.facts);
}

void shape(Writer& out, const Choice& choice) {
  out.is("Choice");
  out("name", choice.name);
  out("about", out.rules_text(choice.about));
  out("interrupts", choice.interrupts, "It needs none of the phase's numbers.");
}

void shape(Writer& out, const api::PhaseStep& step) {
  out.is("Step");
  out("step", step.id);
  out("name", step.word, "It can stand for the id.");
  out("title", step.title);
  out("rule", step.rule, "Its number in the rulebook.");
  out("dice", step.dice, "\"2d10\".");
  out.or_null("question", out.rules_text(step.question.value_or("")));
  out("standing_order", step.standing_order, "Its default.");
  out.only(Dialect::rpc, [&] {
    out("draws", step.draws, "A draw is more usual here than a roll.");
    out("once", step.once, "It has no subject or round.");
    out("fixed", step.fixed, "Its dice cannot be changed.");
    out("passed", step.passed, "A later step has had a roll, draw or ask.");
    out("holds_combat", step.holds_combat, "It is a `kind` for `combat`.");
    out("guided", step.guided, "It is the phase's own kind of combat.");
    out.or_null("combat", step.combat, "The step whose combat it belongs to.");
    out("facts", step.facts, "To state with its roll, or with its combat's.");
    out("ask", step.ask);
    out("unlisted", step.unlisted, "It is open in every phase, and none of this one's own.");
    out("apart", step.apart, "Its roll can have dice for `each` of several targets.");
    out("rounds", step.rounds, "Its combat goes in rounds.");
  });
}

void shape(Writer& out, const api::StepList& list) {
  out("phase", list.phase);
  out("steps", list.steps);
  out.only(Dialect::rpc, [&] {
    out("bare", list.server_asks,
        "It takes no entries or files, and the dice server puts its questions.");
    out("free_rolls", list.free_rolls);
    out("choosing", list.choosing, "Whether `done` needs one of the `choices`.");
    out("choices", list.choices);
    out("each_owes", list.each_owes, "Otherwise one player speaks for the side.");
    out("sequence", list.sequence, "The names of the game's phases.");
    out("combats", list.combats, "The subjects of those that you have begun.");
    out("doubts", list.doubts, "What `done` would ask about.");
    out("can_sit_out", list.can_sit_out, "The names of the phases that `sit_out` takes.");
    out("sits_out", list.sits_out, "Those that you leave to your teammates.");
  });
}

void shape(Writer& out, const api::Baton& baton) {
  out("taken", baton.taken, "False where you already held it.");
}

void shape(Writer& out, const api::Drafted& drafted) {
  out.is("Drafted");
  out("entries", drafted.entries, "What was added, or taken back.");
  out.maybe("skipped", drafted.skipped, "Of a file's entries, how many the log already holds.");
}

void shape(Writer& out, const api::Thrown& thrown) {
  out.is("Thrown");
  out("serial", thrown.serial);
  out("repeat", thrown.repeat, "It had been made before, and this is that first result.");
  out.when(thrown.kind == Kind::roll, "dice", thrown.dice, "A roll's.");
  out.when(thrown.kind == Kind::roll && thrown.targets.empty(), "total", thrown.total,
           "Their sum, unless it has targets.");
  out.when(!thrown.targets.empty(), "targets", thrown.targets,
           "Those that share the dice evenly, in order.");
  out.when(thrown.kind == Kind::draw, "drawn", thrown.drawn, "A draw's.");
  write_answer(out, thrown.answer, thrown.kind == Kind::ask && !thrown.awaited);
  out.when(thrown.kind == Kind::ask, "player", thrown.player,
           "Whose orders answered, or who answers in person.");
  out.when(thrown.live, "live", thrown.live, "A player answers it in person.");
  out.when(thrown.live, "awaited", thrown.awaited, "They have yet to, so there is no `answer`.");
}

void shape(Writer& out, const Prompt& prompt) {
  out.is("Prompt");
  out("kind", prompt.kind,
      "`dice` takes yes, no or other dice. `list` takes options with commas between them.");
  out("text", prompt.text);
  out("usual", prompt.usual, "What an empty answer stands for.");
  out("choices", prompt.choices, "For `list` and `text` they are only suggestions.");
  out("attributes", prompt.attributes, "For `list`: what each option must have.");
}

void shape(Writer& out, const CombatLine& line) {
  out.is("CombatLine");
  out("text", line.text);
  out("answer", line.answer, "Where the text is a question.");
  out.only(Dialect::rpc, [&] {
    out("prompt", line.prompt, "The same.");
    out("final", line.final, "An ask or a roll has made it so.");
  });
}

void shape(Writer& out, const NextThrow& next) {
  out.is("NextThrow");
  out("title", next.title, "Its step's.");
  out.or_null("dice", next.dice, "Null for an ask.");
  out("stated", next.stated);
  out("options", next.options);
}

void shape(Writer& out, const CombatStep& step) {
  out("lines", step.lines, "The combat so far.");
  out("prompt", step.prompt,
      "The next question. Null once the combat is over, or while it is `waiting`.");
  out("waiting", step.waiting ? std::optional(problems_of({*step.waiting}).front()) : std::nullopt,
      "For whose answer to a live question.");
  out("at", step.at, "Names this point of the combat.");
  out("can_go_back", step.can_go_back);
  out("refusal", step.refusal ? std::optional(problems_of({*step.refusal}).front()) : std::nullopt,
      "Why the answer would not do.");
  out.only(Dialect::rpc, [&] {
    out("next", step.next, "With `sheet`: the ask or roll that it has stopped before.");
  });
}

void shape(Writer& out, const RefusedCommand& refused) {
  out.is("RefusedCommand");
  out("index", refused.index, "From 0.");
  out("command", refused.command, "Its action.");
  out("message", refused.message);
  out.only(Dialect::rpc, [&] { out("hint", refused.advice); });
}

void shape(Writer& out, const api::PlayResult& played) {
  out("gameId", played.game);
  out("player", played.player);
  out("units", played.units, "Each piece that was affected. See [Batches](skirmish.md#batches).");
  out("errors", played.errors);
  out("notifications", played.notifications, "What happened, in sentences.");
  out("done", played.done, "The turn has been finished.");
}

void shape(Writer& out, const api::Finished& finished) { out("serial", finished.serial); }

void shape(Writer& out, const plan::Step& step) {
  out.is("PlannedMove");
  out("number", step.number);
  out("entries", step.entries);
  out("words", step.words);
  out("guess", step.guess, "It is a move for the other side.");
  out.or_null("problem", step.problem, "Why it no longer fits the board.");
}

void shape(Writer& out, const api::PlanMoves& plan) {
  out.is("PlannedMoves");
  out("moves", plan.moves);
}

void shape(Writer& out, const api::PlanCleared& cleared) { out("removed", cleared.removed); }

void shape(Writer& out, const api::PlanReview& review) {
  out.is("PlanReview");
  out.when(review.answered.has_value(), "moves",
           std::vector{review.answered.value_or(plan::Step())},
           "The move that was just made or dropped.");
  out("next", review.next);
}

void shape(Writer& out, const api::Lodged& lodged) {
  out.is("Lodged");
  out.or_null("serial", lodged.serial, "The event that lodged them.");
  out("in_force", lodged.in_force, "Otherwise they count from the next phase.");
}

void shape(Writer& out, const WrittenTest& test) {
  out.is("WrittenTest");
  out("fact", test.fact);
  out("values", test.values);
}

void shape(Writer& out, const WrittenRule& rule) {
  out.is("WrittenRule");
  out("name", rule.name);
  out("if", rule.when);
  out("unless", rule.unless);
  out("answer", rule.answer);
  out("spare", rule.spare);
  out("at_most", rule.at_most);
}

void shape(Writer& out, const api::OrderedQuestion& ordered) {
  out.is("Question");
  out("step", ordered.step);
  out("name", slug(ordered.title));
  out("question", out.rules_text(ordered.question.asks));
  out("kind", ordered.question.kind);
  out("choices", ordered.question.choices);
  out("facts", ordered.question.facts);
  out("rules", ordered.rules, "In words.");
  out("default", ordered.usual);
  out("used", ordered.used, "False where this game lacks its optional rule.");
  out.only(Dialect::rpc, [&] {
    out("title", ordered.title);
    out("takes", ordered.answers, "What an answer is, in words.");
    out("attributes", ordered.attributes, "What each option has.");
    out("written", ordered.written, "The `rules`, as a file has them.");
  });
}

void shape(Writer& out, const api::OrderBook& book) {
  const api::Lodged lodged = book.lodged.value_or(api::Lodged());
  out.when(book.lodged.has_value(), "serial",
           lodged.serial == 0 ? std::nullopt : std::optional(lodged.serial),
           "The event that lodged your own.");
  out.when(book.lodged.has_value(), "in_force", lodged.in_force,
           "Otherwise they count from the next phase.");
  out("questions", book.questions);
  out.only(Dialect::rpc, [&] {
    out("facts", book.facts, "Those that an asker can state.");
    out("given_facts", book.given_facts, "Those that the dice server adds.");
  });
}

void shape(Writer& out, const api::Rehearsed& rehearsed) {
  write_answer(out, rehearsed.live ? Strings{rehearsed.answer_in_words} : rehearsed.answer, true);
  out.when(rehearsed.live, "live", rehearsed.live, R"(That rule says "ask me".)");
  out.or_null("rule", rehearsed.rule, "The rule that answered, from 1. Null for the default.");
  out.only(Dialect::rpc, [&] { out("reason", rehearsed.reason, "That rule, in words."); });
}

void shape(Writer& out, const api::Chit& chit) {
  out.is("Chit");
  out("number", chit.number);
  out("player", chit.player);
  out.or_null("chit", chit.face, "Its face, where you can see that.");
  out.or_null("pile", chit.pile, "Its holder's pile that it lies in, if any.");
  out("shown", chit.shown, "Everyone has seen its face.");
}

void shape(Writer& out, const api::Pile& pile) {
  out.is("Pile");
  out("player", pile.player);
  out.or_null("name", pile.name, "Null for the chits that are in no pile.");
  out("chits", pile.chits);
  out.maybe("total", pile.total, "Where you can see each face, and each is a whole number.");
}

void shape(Writer& out, const api::ForcePool& pool) {
  out.is("ForcePool");
  out("name", pool.name);
  out("items", pool.items);
}

void shape(Writer& out, const api::PoolState& pool) {
  out.is("Pool");
  out("name", pool.name);
  out("size", pool.size);
  out("held", pool.held);
  out("piles", pool.piles);
  out("discards", pool.discards);
  out("removed", pool.removed, "Those that are out of play.");
}

void shape(Writer& out, const api::PoolList& list) {
  out.is("Pools");
  out("pools", list.pools);
  out("force_pools", list.force_pools);
  out.maybe("serial", list.serial, "Of the change that was made to a hidden pool.");
}

void shape(Writer& out, const api::KnownSecret& secret) {
  out.is("Secret");
  out("id", secret.id, R"("#14" for a roll or draw, and "E34" for an entry or attachment.)");
  out("kind", secret.kind, "roll, draw, entry or attachment. `disclose` also gives chit.");
  out("player", secret.player);
  out("entry", secret.entry);
  out("secret", secret.words);
  out("disclosed", secret.disclosed);
  out.maybe("file", secret.file, "Where an attachment is saved in clear.");
}

void shape(Writer& out, const api::SecretList& list) {
  out.is("Secrets");
  out("secrets", list.secrets);
}

}  // namespace mwif::rpc
