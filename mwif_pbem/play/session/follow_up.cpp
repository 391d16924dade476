#include "mwif_pbem/play/session/follow_up.h"

#include <fmt/core.h>

#include <deque>
#include <ranges>

#include "common/base/unicode.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/history.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/order_checks.h"
#include "mwif_pbem/folder/overtaken_throws.h"
#include "mwif_pbem/folder/own_requests.h"
#include "mwif_pbem/folder/stored_messages.h"
#include "mwif_pbem/play/session/draft_rules.h"
#include "mwif_pbem/play/session/open_proposals.h"
#include "mwif_pbem/play/session/unlogged_moves.h"

namespace mwif::follow_up {
namespace {

constexpr std::size_t most_lines_quoted = 3;
/// A briefing can bring millions, which nobody would read and no memory would hold.
constexpr std::size_t most_entries_told = 10'000;

/// How many entries some sections have.
struct EntryCount {
  std::size_t all = 0;
  std::size_t flagged = 0;

  void add(const Section& section) {
    for (const Transaction& transaction : section.transactions) {
      for (const ProcessedLine& line : transaction.lines) {
        ++all;
        flagged += line.flags.empty() ? 0U : 1U;
      }
    }
  }
};

std::string unsigned_text_notice(const inbox::Arrival& arrival) {
  const TextVerdict& text = arrival.text;
  Strings quoted;
  for (const std::string& line : std::views::take(text.unsigned_lines, most_lines_quoted)) {
    quoted.push_back(in_quotes(line));
  }
  if (text.unsigned_count > quoted.size()) {
    quoted.push_back(counted(text.unsigned_count - quoted.size(), "more line"));
  }
  return fmt::format(
      "Only the attachment of the {} email from {} counts.{}{}", name_of(arrival.kind),
      arrival.sender,
      quoted.empty() ? "" : " Nobody signed this around it: " + in_words(quoted) + ".",
      text.left_out.empty() ? ""
                            : " Its text leaves out or garbles " +
                                  counted(text.left_out.size(), "signed line") + ".");
}

}  // namespace

void check_server(Folder& folder, News& news) {
  own_orders::check_answers(folder, news);
  if (std::string warning = dates::take_warning(folder); !warning.empty()) {
    news.tell("false-date", std::move(warning));
  }
}

void tell_changes(Folder& folder, News& news) {
  std::ranges::move(changes::unseen(folder), std::back_inserter(news.changes));
  save_proposed_files(folder, news.progress);
}

void close_draft(Folder& folder, News& news) {
  if (folder.state().status != Status::finished || !has_own_records(folder)) {
    return;
  }
  folder.atomically([&] {
    if (draft::put_loose_aside(folder)) {
      news.tell(
          "draft-set-aside",
          prose("The game has ended before your draft went out. {} shows it.", Act::set_aside));
    }
  });
}

void extend_log(Folder& folder, News& news) {
  std::deque<Section> newest;
  EntryCount arrived;
  EntryCount left_out;
  history::turn_pages(folder, news.progress, [&](Section section) {
    while (arrived.all - left_out.all > most_entries_told) {
      left_out.add(newest.front());
      newest.pop_front();
    }
    arrived.add(newest.emplace_back(std::move(section)));
  });
  if (left_out.all > 0) {
    news.tell(
        moves_left_out,
        prose("Only the newest moves are shown here. Of the {entries} before them, "
              "{flagged} flagged. See {}.",
              counted(left_out.all, "entry", "entries"), counted(left_out.flagged, "is", "are"),
              left_out.flagged > 0 ? Act::flagged : Act::log));
  }
  std::ranges::move(newest, std::back_inserter(news.chapters));
}

void warn_of_overtaking(Folder& folder, const Event& event, News& news) {
  if (!is_throw(event.kind())) {
    return;
  }
  const std::string name = fmt::format("{} #{}", name_of(event.kind()), event.serial());
  for (const std::string& doubt :
       overtaking::of(folder, journal::throw_at(folder, event.serial()))) {
    news.tell("overtaken",
              prose("Warning: {throw} is flagged for all to see: {cause}.", name, doubt));
  }
  const bool has_draft =
      event.request.document.phase == folder.state().phase.id && !folder.now().phase().bare;
  folder.atomically([&] {
    for (const std::string& doubt : overtaking::since_given_up(folder, event)) {
      const std::string text = fmt::format("{} had sent {} before and got no answer, and {}.",
                                           folder.me().name, name, doubt);
      if (has_draft) {
        draft::set_loose(folder, extended_draft(folder, note_items(text)));
      }
      news.tell("overtaken", "Warning: " + text +
                                 (has_draft ? " A note in your draft tells the others."
                                            : " Tell the others so."));
    }
  });
}

/// A server of release 0.1.0 signs no heading, so a mailbox's dice emails are only counted.
void tell_of_unsigned_text(const std::vector<inbox::Arrival>& arrivals, News& news) {
  std::size_t told = 0;
  std::size_t others = 0;
  for (const inbox::Arrival& arrival : arrivals) {
    if (!arrival.text.is_doubtful()) {
      continue;
    }
    if (told < most_lines_quoted && (arrival.kind != LetterKind::dice || arrivals.size() == 1)) {
      news.tell("unsigned-text", unsigned_text_notice(arrival));
      ++told;
    } else {
      ++others;
    }
  }
  if (others > 0) {
    news.tell("unsigned-text",
              prose("{}{emails} text that nobody signed. {} lists it.", told > 0 ? "Besides, " : "",
                    counted(others, "email has", "emails have"), Act::verify));
  }
}

void tell_messages(Folder& folder, News& news) {
  std::ranges::move(messages::unseen(folder), std::back_inserter(news.messages));
  if (const auto moves = UnloggedMoves::of_question(folder)) {
    moves->save_files(folder, news.progress);
  }
}

}  // namespace mwif::follow_up
