#include "mwif_pbem/released/interview.h"

#include <fmt/core.h>

#include "common/base/unicode.h"
#include "mwif_pbem/play/turn/draft_entries.h"

namespace mwif {

Interview::Interview(Session& open, const Dialogue& dialogue, Stated given)
    : CombatQuestions(open, std::move(given)), dialogue_(&dialogue) {
  tell(
      "Enter takes what stands in brackets. At any prompt you can type: add ENTRY, attach FILE, or "
      "quit.");
  tell(
      "A list looks like: Lodz INF cost=3 strength=4, U302 CAV cost=2 strength=3. Or like: "
      "H2013 distance=1, Kiel distance=4.");
}

void Interview::tell_notices() const {
  for (const std::string& notice : std::exchange(session().news().notices, {})) {
    tell(notice);
  }
}

bool Interview::obey(const std::string& typed) {
  const std::string word = lower(split(typed, " ").front());
  std::string rest(trim(typed.substr(word.size())));
  if (rest.empty() || (word != "add" && word != "attach")) {
    return false;
  }
  if (rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"')) {
    rest = rest.substr(1, rest.size() - 2);
  }
  if (word == "add") {
    tell("Added: " + add_entries(session(), read_entries(session().folder().words(), {rest}), false)
                         .front()
                         .entry);
  } else {
    attach(session(), {rest}, std::nullopt);
    tell("Attached: " + rest);
  }
  return true;
}

std::string Interview::text(const std::string& prompt, const std::string& usual,
                            const Check& check) {
  while (true) {
    tell_notices();
    const auto typed =
        dialogue_->ask(fmt::format("  {} [{}] ", prompt, usual.empty() ? "none" : usual));
    if (!typed || lower(*typed) == "q" || lower(*typed) == "quit") {
      throw Stopped();
    }
    if (typed->empty()) {
      return usual;
    }
    try {
      if (!obey(*typed)) {
        if (check) {
          check(*typed);
        }
        return squeeze(*typed);
      }
    } catch (const Error& error) {
      note_refusal(error);
    }
  }
}

void Interview::narrate(const std::string& line) {
  tell(line);
  tell_notices();
}

void Interview::note_refusal(const Error& error) {
  tell(fmt::format("That will not do: {}", error.what()));
  if (!error.hint().empty() && !has_text(error.hint(), "--")) {
    tell(error.hint());
  }
}

bool guide_combat(Session& session, const CombatWish& wish, const Dialogue& dialogue) {
  session.fetch();
  check_can_draft(session);
  Interview interview(session, dialogue, wish.stated);
  try {
    walk_combat(interview, wish, combat_start(session.folder()));
  } catch (const Interview::Stopped&) {
    return false;
  }
  return true;
}

}  // namespace mwif
