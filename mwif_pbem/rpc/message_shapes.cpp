// Messages, and all that a call reports beside its result.

#include "common/journal/wire.h"
#include "mwif_pbem/rpc/actions.h"
#include "mwif_pbem/rpc/shapes.h"

namespace mwif::rpc {
namespace {

std::vector<TextPart> parts_of(const Prose& prose) {
  std::vector<TextPart> parts;
  std::size_t done = 0;
  const auto plain_to = [&](std::size_t end) {
    if (end > done) {
      parts.push_back({prose.text().substr(done, end - done)});
    }
  };
  for (const Prose::Mark& mark : prose.marks()) {
    if (mark.action) {
      plain_to(mark.begin);
      parts.push_back(part_for(*mark.action));
      done = mark.begin + mark.size;
    }
  }
  plain_to(prose.text().size());
  return parts;
}

}  // namespace

void shape(Writer& out, const TextPart& part) {
  out.is("Part");
  out("text", part.text, "Plain words, or the label of an action.");
  out.when(!part.method.empty(), "method", part.method, "The action is this call.");
  out.when(!part.method.empty(), "params", part.params, "As many of its parameters as are known.");
  out.when(!part.param.empty(), "param", part.param,
           "The words stand for this parameter of the request.");
}

void shape(Writer& out, const Prose& prose) {
  const std::vector<TextPart> parts = parts_of(prose);
  std::string text;
  for (const TextPart& part : parts) {
    text += part.method.empty() ? part.text : "\"" + part.text + "\"";
  }
  std::map<std::string, std::string> facts;
  for (const Prose::Mark& mark : prose.marks()) {
    if (!mark.fact.empty()) {
      facts.emplace(mark.fact, prose.text().substr(mark.begin, mark.size));
    }
  }
  out.is("Text");
  out("text", text, "The whole, with each action's label in quotes.");
  out("parts", parts, "The same in pieces, so that an action can be a button.");
  out("facts", facts, "What it names, such as the `file`.");
}

void shape(Writer& out, const Notice& notice) {
  out.is("Notice");
  out("code", notice.code, "A stable word.");
  out("message", notice.message);
}

void shape(Writer& out, const Problem& problem) {
  out.is("Problem");
  out("code", problem.code, "A stable word.");
  out("fault", problem.fault, "The command line's exit code for it.");
  out("message", problem.message, "The cause.");
  out("hint", problem.hint, "What to do.");
}

void shape(Writer& out, const WrittenEmail& email) {
  out.is("Email");
  out("file", email.message, "The .eml file, where it is now.");
  out("to", email.to);
  out("subject", email.subject);
  out.or_null("problem", email.problem, "Why sending failed.");
  out.only(Dialect::rpc, [&] {
    out("attachment", email.attachment, "To attach by hand in webmail.");
    out("sent", email.sent);
    out("by_server", email.by_server, "The dice server has taken it.");
  });
}

void shape(Writer& out, const ShownMessage& message) {
  out.is("Message");
  out("from", message.from);
  out("to", message.to, R"("all", "side", or the readers' names.)");
  out("readers", message.readers);
  out("text", message.text);
  out("time", message.time, "By its sender's clock, or for a note by the dice server's.");
  out("files", message.files, "Where its attachments are saved.");
  out("own", message.own);
  out.or_null("phase", message.phase, "For a note that came with moves: their place in the log.");
}

void shape(Writer& out, const api::ChapterLine& line) {
  out.is("ChapterLine");
  out("text", line.text);
  out("line", line.line, "The entry that it tells of, if it is just one.");
}

void shape(Writer& out, const api::Chapter& chapter) {
  out.is("Chapter");
  out("title", chapter.title);
  out("own", chapter.own, "You wrote it. Its lines are then only those that had no effect.");
  out("lines", chapter.lines);
  out("announcements", chapter.announcements);
}

void shape(Writer& out, const api::Report& news) {
  out.is("News");
  out("notices", news.notices);
  out("changes", news.changes, "Disputes, proposals and their outcomes.");
  out("chapters", news.chapters, "A short account of each packet that has newly entered the log.");
  out("flagged", news.flagged, "All their flagged entries.");
  out("vassal_files", news.vassal_files, "The other players' VASSAL files in them.");
  out("messages", news.messages, "The other players' new messages and notes.");
  out("emails", news.emails, "Those that were written.");
  out("sent", news.sent, "Those that the dice server or the mail server took.");
  out("unsent", problems_of(news.unsent), "Why it took no more. The call's own work stands.");
}

void shape(Writer& out, const api::Confirmation& confirmation) {
  out.is("Confirmation");
  out("doubts", confirmation.doubts, "What to ask the player about.");
  out("token", confirmation.token, "To go on, make the same call with this as `confirm`.");
}

std::vector<Problem> problems_of(const std::vector<Error>& errors) {
  std::vector<Problem> problems;
  problems.reserve(errors.size());
  for (const Error& error : errors) {
    problems.push_back(
        {error.code(), static_cast<int>(error.fault()), error.message(), error.advice()});
  }
  return problems;
}

void add_repeat(const api::Outcome& outcome, Json& result) {
  if (outcome.repeat) {
    result.set("repeat", true);
    if (outcome.repeat->serial) {
      result.set("serial", *outcome.repeat->serial);
    }
  }
}

Json command_json(const api::Outcome& outcome, Json result) {
  const api::Report& news = outcome.news;
  const auto add = [&](const char* name, const auto& list, bool even_if_empty = false) {
    if ((even_if_empty || !list.empty()) && result.find(name) == nullptr) {
      result.set(name, json_of(list, Dialect::command));
    }
  };
  Strings changes;
  std::ranges::transform(news.changes, std::back_inserter(changes), &Prose::text);
  std::vector<Path> emails;
  std::ranges::transform(news.emails, std::back_inserter(emails), &WrittenEmail::message);
  add("notices", texts_of(news.notices));
  add("changes", changes);
  add("flagged", news.flagged);
  add("vassal_files", news.vassal_files);
  add("emails", emails, news.may_mail);
  add("messages", news.messages, news.may_mail);
  add("sent", news.sent);
  add_repeat(outcome, result);
  if (!news.unsent.empty()) {
    result.set("send_error", wire::problem(api::gravest(news.unsent)).at("error"));
  }
  if (!outcome.problems.empty()) {
    result.set("error", wire::problem(api::gravest(outcome.problems)).at("error"));
  }
  return result;
}

}  // namespace mwif::rpc
