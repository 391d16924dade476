#include "mwif_pbem/play/turn/live_answers.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/journal/live_question.h"
#include "common/rules/quantity.h"
#include "mwif_pbem/folder/asked_moves.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/link/signed_requests.h"

namespace mwif {
namespace {

/// The choice, or the name of the option, that a player means by `typed`.
std::optional<std::string> option_meant(const Names& names, const Inquiry& asked,
                                        const std::string& typed) {
  for (const std::string& offered :
       asked.options.empty() ? asked.question->choices : asked.options) {
    const Option option =
        takes_options(asked.question->kind) ? Option::parse(offered) : Option{offered, {}};
    if (std::ranges::any_of(
            Strings{typed, names.id_named('U', typed), names.id_named('H', typed)},
            [&](const std::string& each) { return same_value(each, option.name); }) ||
        fold(typed) == fold(option.name + option.attribute("type")) ||
        fold(typed) == fold(offered)) {
      return option.name;
    }
  }
  return std::nullopt;
}

/// Words without quotes can be one name, or several.
Strings options_meant(const Names& names, const Inquiry& asked, const Strings& typed) {
  Strings items;
  for (const Strings& reading :
       {Strings{join(typed, " ")}, split_list(join(typed, ",")), split_list(join(typed, " "))}) {
    items.clear();
    bool known = true;
    for (const std::string& item : reading) {
      const auto meant = option_meant(names, asked, squeeze(item));
      known = known && meant;
      items.push_back(meant.value_or(squeeze(item)));
    }
    if (known) {
      break;
    }
  }
  return items;
}

Strings answer_meant(const Folder& folder, const OpenQuestion& open, const Strings& typed) {
  const Inquiry asked = inquiry_of(folder.now(), open);
  const AnswerKind kind = asked.question->kind;
  const std::string whole = squeeze(join(typed, " "));
  const bool none = contains(Strings{"none", "nothing"}, lower(whole));
  if (kind == AnswerKind::amount) {
    const std::string number = lower(whole) == "all" ? asked.facts.at("most") : whole;
    return {none ? "0" : number};
  }
  if (kind == AnswerKind::list) {
    if (open.asked.step == free_step) {
      return {whole};
    }
    Strings lines = none ? Strings() : split_list(join(typed, ";"), ";");
    std::ranges::transform(lines, lines.begin(), squeeze);
    return lines;
  }
  const Vocabulary words = history::present(folder).words();
  const Names& names = *words.names;
  if (kind == AnswerKind::some && !option_meant(names, asked, whole) &&
      (none || lower(whole) == "all")) {
    return none ? Strings() : options_meant(names, asked, asked.options);
  }
  return options_meant(names, asked, typed);
}

Serial only_question(const Folder& folder) {
  const std::vector<OpenQuestion> open = questions_for(folder);
  if (open.size() > 1) {
    Strings listed;
    for (const OpenQuestion& each : open) {
      listed.push_back(fmt::format("#{} ({})", each.serial, label_of(each)));
    }
    refuse("which-question", "several questions await your answer: " + in_words(listed),
           prose("Name one with {}.",
                 Action{Act::with_question, {std::to_string(open.front().serial)}}));
  }
  return open.empty() ? 0 : open.front().serial;
}

}  // namespace

std::vector<OpenQuestion> questions_for(const Folder& folder) {
  std::vector<OpenQuestion> open = folder.state().phase.questions;
  std::erase_if(open, [&](const OpenQuestion& each) {
    return !folder.is_seated() || !contains(folder.now().answerers(each.asked), folder.seat());
  });
  return open;
}

bool awaits_answer(const Folder& folder) {
  return std::ranges::count(folder.state().phase.questions, folder.seat(), &OpenQuestion::asker) >
         0;
}

bool has_moves_of(const Folder& folder, const OpenQuestion& open) {
  const std::optional<Packet> draft = asked_moves::newest(folder);
  return draft && draft->items.back().event >= open.serial;
}

AnswerOutcome answer_question(Session& session, const AnswerWish& wish) {
  const Folder& folder = session.folder();
  // The player means the one that they have seen, whatever has been asked since.
  Serial serial = wish.ask != 0 ? wish.ask : only_question(folder);
  const bool was_open = folder.state().phase.question(serial) != nullptr;
  session.fetch();
  serial = serial != 0 ? serial : only_question(folder);
  const OpenQuestion* open = folder.state().phase.question(serial);
  if (open == nullptr) {
    if (serial > 0 && serial <= folder.state().serial() &&
        journal::event(folder, serial).kind() == Kind::ask) {
      if (Throw ask = journal::throw_at(folder, serial); ask.reply != 0) {
        return {std::move(ask), true};
      }
    }
    if (was_open) {
      try_later(
          "overtaken",
          fmt::format(
              "the game has moved on since this folder last saw it, and ask #{} needs no answer",
              serial),
          prose("{} shows where the game stands.", Act::status));
    }
    refuse("no-question", serial == 0 ? "no question awaits your answer"
                                      : fmt::format("#{} is no ask that awaits an answer", serial));
  }
  const wire::Submission submission = requests::change(
      folder, Kind::answer, {.about = serial, .answer = answer_meant(folder, *open, wish.typed)});
  if (wish.confirm) {
    wish.confirm(*open);
  }
  session.submit(submission);
  return {journal::throw_at(folder, serial), false};
}

}  // namespace mwif
