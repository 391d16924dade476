// What players say to each other: messages, and answers to live questions.
#include <fmt/format.h>

#include "mwif_pbem/cli/commands/commands.h"
#include "mwif_pbem/cli/views.h"

namespace mwif::cli {
namespace {

void declare_say(Command say) {
  auto& request = say.request<api::SayRequest>();
  auto& words = say.request<Strings>();
  say.texts("TEXT", words, "", "What you say");
  say.list("--to", request.to, "NAME",
           "A player, or \"side\" for your teammates (default: all players)");
  say.files("--attach", request.attach, "FILE", "A file to go with it");
  say.runs([&request, &words](Run& run) {
    request.text = join(words, " ");
    if (words.empty() && request.attach.empty()) {
      misuse("TEXT is required");
    }
    if (const auto said = run.take(run.client().say(request))) {
      run.line(fmt::format("Your message is signed, and encrypted to {}.",
                           in_words(said->messages.front().readers)));
    }
  });
}

void run_messages(Run& run) {
  const auto list = run.take(run.client().messages());
  if (list && list->messages.empty()) {
    run.line("There are no messages. `mwif-pbem say TEXT` sends one.");
  }
  for (const ShownMessage& message : list.value_or(api::MessageList()).messages) {
    show_message(message, run.out());
  }
}

void list_questions(Run& run) {
  if (const auto questions = run.take(run.client().questions())) {
    show_questions(*questions, run.out());
    if (questions->open.empty()) {
      run.line("No question awaits an answer, as of your last `mwif-pbem fetch`.");
    }
  }
}

void run_answer(Run& run, const api::AnswerRequest& request) {
  const auto decide = [&](const Notices& doubts) {
    if (!run.ask_yes_or_no(doubts.front().message.text() + " Answer all the same?")) {
      refuse("not-answered", "the question is still open", "`mwif-pbem fetch` brings its email.");
    }
  };
  if (const auto answered = run.take_confirmed(&Client::answer, request, decide);
      answered && answered->repeat) {
    run.line(fmt::format("{} has already answered ask #{} ({}), and that stands: {}.",
                         answered->player, answered->serial, answered->label, answered->result));
  }
}

}  // namespace

void add_answer_command(Command program) {
  const Command answer =
      program.command("answer", "Answer a live question. By itself, show those that are open");
  auto& request = answer.request<api::AnswerRequest>();
  const Option words =
      answer.texts("ANSWER", request.answer, "",
                   "A choice, options by name, a number, your own words, or \"nothing\"");
  answer.number("--ask", request.ask, "N", "Which question, where several are open").needs(words);
  answer.runs([&request](Run& run) {
    request.answer.empty() ? list_questions(run) : run_answer(run, request);
  });
}

void add_talk_commands(Command program) {
  declare_say(program.command("say", "Send a message, at any time"));
  program.command("messages", "Show the messages and notes").runs(run_messages);
}

}  // namespace mwif::cli
