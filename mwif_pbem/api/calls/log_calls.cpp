#include <fmt/core.h>

#include <deque>

#include "common/base/unicode.h"
#include "mwif_pbem/api/calls/boards.h"
#include "mwif_pbem/api/calls/chapters.h"
#include "mwif_pbem/api/calls/items.h"
#include "mwif_pbem/api/calls/looking.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/fog_of_war.h"
#include "mwif_pbem/play/review/log_queries.h"
#include "mwif_pbem/play/session/typed_names.h"
#include "mwif_pbem/play/turn/draft_files.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif {
namespace {

Prose misuse_of_stretch(const api::LogStretch& stretch) {
  return api::misuse_if(stretch.impulse.value_or(1) < 1, "impulses are numbered from 1");
}

Stretch stretch_meant(const Folder& folder, const api::LogStretch& typed) {
  Stretch stretch{{}, typed.impulse, api::entry_meant(typed.from), api::entry_meant(typed.to)};
  if (!typed.turn.empty()) {
    stretch.turn = turn_named(folder, typed.turn);
  }
  if (!typed.since.empty()) {
    stretch.first = saves::named(folder, typed.since).entry + 1;
  }
  return stretch;
}

bool is_reversed(const Stretch& stretch) {
  return stretch.first && stretch.last && *stretch.first > *stretch.last;
}

LineFilter filter_meant(const Folder& folder, const api::LogRequest& request) {
  LineFilter filter{stretch_meant(folder, request.stretch),
                    {},
                    piece_named(folder, request.unit),
                    {},
                    request.flagged,
                    request.through_fog,
                    request.recent};
  if (is_reversed(filter.stretch)) {
    refuse("no-entry", prose("{} is before the first entry wanted", Act::with_last),
           prose("{} goes backwards.", Act::replay_back));
  }
  if (!request.player.empty()) {
    filter.player = seat_named(folder, request.player);
  }
  if (!request.code.empty()) {
    filter.code = code_named(folder.catalog(), trim(request.code));
  }
  return filter;
}

Prose misuse_of_log(const api::LogRequest& request) {
  return request.newest.value_or(1) < 1 ? "the number of entries is at least 1"
                                        : misuse_of_stretch(request.stretch);
}

std::deque<api::Line> newest_lines(const Folder& folder, const LineFilter& filter,
                                   std::size_t count) {
  std::deque<api::Line> lines;
  for (const LineFilter& part : parts_backwards(folder, filter)) {
    std::deque<api::Line> earlier;
    each_line(folder, part, [&](const Section& section, const ProcessedLine& line) {
      earlier.push_back(api::line_in(folder, section, line));
      if (earlier.size() + lines.size() > count) {
        earlier.pop_front();
      }
    });
    std::ranges::move(lines, std::back_inserter(earlier));
    lines = std::move(earlier);
    if (lines.size() == count) {
      break;
    }
  }
  return lines;
}

/// Returns whether there was any.
bool pass_lines(const Folder& folder, const LineFilter& filter, std::optional<int> newest,
                const std::function<void(api::Line)>& each) {
  if (newest) {
    const auto lines = newest_lines(folder, filter, static_cast<std::size_t>(*newest));
    std::ranges::for_each(lines, each);
    return !lines.empty();
  }
  bool any = false;
  each_line(folder, filter, [&](const Section& section, const ProcessedLine& line) {
    any = true;
    each(api::line_in(folder, section, line));
  });
  return any;
}

void list_item(const Item& item, api::Listed& list) {
  list.entries.push_back((item.is_entry() ? "" : "# ") + api::item_text(item));
}

void list_rewound(const Folder& folder, const record::Rewound& place, api::Listed& list) {
  const Logged& logged = place.logged;
  const std::optional<record::Chapter> chapter = record::chapter_of(folder, logged);
  list.entries.push_back(fmt::format("# {}, by {}, undone by event #{}{}",
                                     record::title_of(folder, logged),
                                     chapter ? chapter->player : folder.name_of(logged.seat),
                                     place.undone_by, chapter ? "" : ": not received"));
  if (logged.seat != folder.seat() && fog::hides_anything(folder)) {
    list.entries.emplace_back("# Its entries show once the game is over.");
  } else if (chapter) {
    for (const Item& item : chapter->items) {
      list_item(item, list);
    }
  }
}

api::BoardState earlier_board(const Folder& folder, std::int64_t wanted,
                              const api::UnitFilter& filter) {
  const BoardAt at = board_at(folder, wanted);
  const std::string widened =
      at.entry == wanted ? "" : fmt::format(", which ends E{}'s transaction", wanted);
  api::BoardState state = api::board_state(
      folder, at.board, filter,
      at.entry == 0 ? "The board at the start"
                    : fmt::format("The board after E{}{}: {}", at.entry, widened, at.title));
  state.entry = at.entry;
  return state;
}

api::BoardState present_board(api::Call& call, const api::UnitFilter& filter) {
  const Folder& folder = call.folder();
  Processor processor = history::shared(folder);
  const bool has_own = !history::unshared(folder, processor).empty();
  const std::int64_t entry = processor.length().entries;
  api::BoardState state =
      api::board_state(folder, processor.board(), filter,
                       fmt::format("The board after E{}{}", entry,
                                   has_own ? ", with the moves that only you have seen" : ""));
  state.entry = entry;
  api::tell_of_missing_mail(call);
  return state;
}

}  // namespace

std::optional<std::int64_t> api::entry_meant(const std::string& typed) {
  return typed.empty() ? std::nullopt : std::optional(entry_named(typed));
}

void api::tell_of_missing_mail(Call& call) {
  if (const record::Reach reach = record::reach(call.folder()); !reach.missing.empty()) {
    call.news().tell("mail-missing", prose("The log stops short, for lack of {emails}.",
                                           in_words(few_of(missing_emails(call.folder(), reach)))));
  }
}

api::Replayed api::replayed(const Folder& folder, const Stretch& stretch, bool backwards) {
  const Replay played = replay(folder, stretch, backwards);
  Replayed result{backwards, {}, played.entry, units_on(folder, played.board)};
  for (const Section& section : played.sections) {
    for (const Transaction& transaction : section.transactions) {
      ReplayStep& step = result.steps.emplace_back();
      for (const ProcessedLine& line : transaction.lines) {
        step.lines.push_back(line_in(folder, section, line));
      }
      if (backwards) {
        std::ranges::reverse(step.lines);
      }
      step.changes = changes_in_words(folder.words(),
                                      transaction.sighted.value_or(transaction.changes), backwards);
    }
  }
  return result;
}

api::Reply<api::Log> Client::log(const api::LogRequest& request) {
  std::vector<api::Line> lines;
  Reply<api::Log> reply =
      stream_log(request, [&](api::Line line) { lines.push_back(std::move(line)); });
  if (reply.result) {
    reply.result->lines = std::move(lines);
  }
  return reply;
}

api::Reply<api::Log> Client::stream_log(const api::LogRequest& request,
                                        const std::function<void(api::Line)>& each) {
  return runner_->in_game({Use::read, {}, misuse_of_log(request)}, [&](api::Call& call) {
    const Folder& folder = call.folder();
    const LineFilter filter = filter_meant(folder, request);
    if (!pass_lines(folder, filter, request.newest, each)) {
      const bool known = filter.code.empty() || folder.catalog().find(filter.code) != nullptr;
      call.news().tell("no-entry",
                       "No entry fits that." +
                           (known ? "" : did_you_mean(filter.code, folder.catalog().names())));
    }
    if (attachments::is_behind(folder) && !record::newest_attachments(folder).empty()) {
      call.news().tell("files-unread", prose("The attachments have not been read yet. After "
                                             "{}, this also shows what VASSAL logs hold.",
                                             Act::fetch));
    }
    api::tell_of_missing_mail(call);
    return api::Log{{}, record::reach(folder).head};
  });
}

api::Reply<api::Listed> Client::set_aside() {
  return runner_->in_game({Use::read}, [](api::Call& call) {
    api::Listed list;
    for (const Items& items : draft::set_aside(call.folder())) {
      for (const Item& item : items) {
        list_item(item, list);
      }
    }
    return list;
  });
}

api::Reply<api::Listed> Client::rewound() {
  return runner_->in_game({Use::read}, [](api::Call& call) {
    api::Listed list;
    for (const record::Rewound& place : record::rewound(call.folder())) {
      list_rewound(call.folder(), place, list);
    }
    return list;
  });
}

api::Reply<api::BoardState> Client::board(const api::BoardRequest& request) {
  return runner_->in_game({Use::read}, [&](api::Call& call) {
    const auto wanted = request.save.empty() ? api::entry_meant(request.at)
                                             : saves::named(call.folder(), request.save).entry;
    return wanted ? earlier_board(call.folder(), *wanted, request.filter)
                  : present_board(call, request.filter);
  });
}

api::Reply<api::Replayed> Client::replay(const api::ReplayRequest& request) {
  return runner_->in_game(
      {Use::read, {}, misuse_of_stretch(request.stretch)}, [&](api::Call& call) {
        Stretch stretch = stretch_meant(call.folder(), request.stretch);
        const bool reversed = is_reversed(stretch) && request.stretch.since.empty();
        if (reversed) {
          std::swap(stretch.first, stretch.last);
        }
        return api::replayed(call.folder(), stretch, request.back || reversed);
      });
}

api::Reply<api::CodeList> Client::codes(const api::CodesRequest& request) {
  return runner_->in_game({Use::read}, [&](api::Call& call) {
    const Catalog& catalog = call.folder().catalog();
    const std::string wanted = lower(squeeze(request.word));
    const bool exact = std::ranges::count(catalog.names(), wanted, lower) > 0;
    api::CodeList list;
    for (const auto& [name, code] : catalog.codes) {
      if (exact ? lower(name) == wanted
                : !code.derived && has_text(lower(code.about + " " + code.says), wanted)) {
        list.codes.push_back({name, code.about, code.derived, form_of(name, code), code.fields});
      }
    }
    if (list.codes.empty()) {
      refuse(
          "no-code",
          "no code fits " + in_quotes(request.word) + "." + did_you_mean(wanted, catalog.names()),
          prose("{} lists them all.", Act::codes));
    }
    return list;
  });
}

api::Reply<api::VassalFile> Client::view(const api::ViewRequest& request) {
  return runner_->anywhere({}, [&](api::Call& call) {
    const vassal::Reading reading = read_vassal_file(request.file, call.news().progress);
    const FileNote note{.module = reading.module,
                        .step_count = static_cast<int>(reading.steps.size())};
    api::VassalFile file{reading.module, note.summary().front(), {}};
    for (const vassal::LogStep& step : reading.steps) {
      file.steps.push_back({static_cast<int>(file.steps.size()) + 1, step.lines()});
    }
    return file;
  });
}

}  // namespace mwif
