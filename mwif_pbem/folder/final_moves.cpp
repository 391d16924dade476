#include "mwif_pbem/folder/final_moves.h"

#include <ranges>

#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/record_log/remarks.h"

namespace mwif {
namespace {

/// A line of JSON, and then one for each unused roll, since short documents are read faster.
constexpr std::string_view summary_name = "final moves";
/// In clear, since most commands need no more. No two phases share a throw, so it names its phase.
constexpr std::string_view through_name = "final through";

FinalMoves stored_summary(const Folder& folder) {
  if (FinalMoves::stored_through(folder) == 0) {
    FinalMoves none;
    none.chain = draft::blank(folder).chain();
    return none;
  }
  return within("the stored draft", [&] {
    const Strings lines = split(folder.secret(summary_name), "\n");
    auto summary = decode<FinalMoves>(lines.front());
    std::ranges::transform(std::views::drop(lines, 1), std::back_inserter(summary.reckoning.unused),
                           decode<UnusedRoll>);
    return summary;
  });
}

void add_unstored_throws(const Folder& folder, FinalMoves& moves) {
  const Position& position = folder.state().position;
  const ThrowFinder find =
      remembering([&](Serial serial) { return journal::throw_at(folder, serial); });
  Remarks remarks(folder.words(), position.phase);
  for (const Serial serial : moves.landmarks) {
    static_cast<void>(remarks.on(find(serial).shared()));
  }
  for (const Serial serial : FinalMoves::unstored_throws(folder)) {
    std::ranges::move(draft::lodged_with(folder, serial), std::back_inserter(moves.unstored));
    moves.unstored.push_back(item_of(find(serial)));
    static_cast<void>(remarks.on(find(serial).shared()));
  }
  moves.landmarks = remarks.landmarks();
  for (const Item& item : moves.unstored) {
    moves.chain = chain_step(moves.chain, item);
    if (item.file) {
      moves.files.push_back(item);
    }
  }
  moves.items += std::ssize(moves.unstored);
  moves.size.add(moves.unstored);
  try {
    RollTies ties(position.phasing, std::move(moves.reckoning));
    ties.check(folder.words(), folder.seat(), moves.unstored, find);
    moves.reckoning = ties.so_far();
  } catch (const Error& error) {
    moves.fault = error;
  }
}

}  // namespace

std::span<const Serial> FinalMoves::throws(const Folder& folder) {
  return folder.now().phase().bare ? std::span<const Serial>() : folder.me().unbound;
}

Serial FinalMoves::stored_through(const Folder& folder) {
  const Serial stored = throws(folder).empty() ? 0 : folder.number(through_name);
  return std::ranges::binary_search(throws(folder), stored) ? stored : 0;
}

std::span<const Serial> FinalMoves::unstored_throws(const Folder& folder) {
  const std::span<const Serial> all = throws(folder);
  return {std::ranges::upper_bound(all, stored_through(folder)), all.end()};
}

std::shared_ptr<const FinalMoves> FinalMoves::of(const Folder& folder) {
  const std::span<const Serial> all = throws(folder);
  std::shared_ptr<const FinalMoves>& known = folder.final_moves();
  if (known && !all.empty() && known->through == all.back()) {
    return known;
  }
  draft::check_not_lost(folder);
  FinalMoves moves = stored_summary(folder);
  moves.through = all.empty() ? 0 : all.back();
  if (!unstored_throws(folder).empty()) {
    add_unstored_throws(folder, moves);
  }
  return known = std::make_shared<const FinalMoves>(std::move(moves));
}

void FinalMoves::store(Folder& folder) {
  FinalMoves moves = *of(folder);
  const std::vector<UnusedRoll> unused = std::exchange(moves.reckoning.unused, {});
  Strings lines = {encode(moves)};
  std::ranges::transform(unused, std::back_inserter(lines), encode<UnusedRoll>);
  folder.set_secret(summary_name, join(lines, "\n"));
  folder.set_number(through_name, moves.through);
  folder.final_moves().reset();
}

RollTies FinalMoves::ties(const Folder& folder) const {
  if (fault) {
    throw Error(*fault);
  }
  return RollTies(folder.state().position.phasing, reckoning);
}

}  // namespace mwif
