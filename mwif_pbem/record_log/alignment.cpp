#include "mwif_pbem/record_log/alignment.h"

#include "common/base/limits.h"
#include "mwif_pbem/record_log/csv.h"

namespace mwif {
namespace {

bool is_foreign(const Vocabulary& words, const Entry& entry, const std::string& own_side) {
  const Code* code = words.catalog->find(entry.code);
  if (code == nullptr || code->any_side || code->fields.empty() ||
      !is_actor(code->fields.front().type)) {
    return false;
  }
  const std::string side = words.side_of(entry.fields.front());
  return !side.empty() && side != own_side;
}

}  // namespace

std::string comparable(const Entry& entry) {
  Strings fields = {entry.code};
  std::ranges::transform(entry.fields, std::back_inserter(fields), inert);
  while (fields.back().empty()) {
    fields.pop_back();
  }
  return join_fields(fields);
}

Alignment::Alignment(const Vocabulary& words, Seat reader, const WrittenEntries& entries)
    : reader_(reader) {
  for (const WrittenEntry& written : entries) {
    texts_.push_back(comparable(written.typed.entry));
    foreign_.push_back(is_foreign(words, written.typed.entry, words.table.side_of(reader)));
  }
}

void Alignment::follow(const Items& items, Seat author) {
  Waiting packet{{}, author == reader_};
  for (const Item& item : items) {
    if (item.is_entry()) {
      packet.texts.push_back(comparable(Entry::split(item.entry)));
    }
  }
  if (packet.texts.empty()) {
    return;
  }
  if (!take(packet)) {
    if (packet.own) {
      passed_over_.insert(passed_over_.end(), packet.texts.begin(), packet.texts.end());
    }
    waiting_.push_front(std::move(packet));
    waiting_.resize(std::min(waiting_.size(), limits::max_players));
    return;
  }
  for (std::size_t index = waiting_.size(); index > 0; --index) {
    // The reader's own packets are in the file in the log's order.
    if (!waiting_[index - 1].own && take(waiting_[index - 1])) {
      waiting_.erase(waiting_.begin() + static_cast<std::ptrdiff_t>(index - 1));
      index = waiting_.size() + 1;
    }
  }
}

// The reader's new entries can look like a few of another player's, as "ACRd, 1" does. So those
// count only if they are most of the packet, or if the reader could not have written one of them.
bool Alignment::take(const Waiting& packet) {
  std::size_t next = held_;
  std::size_t moves = 0;
  bool foreign = false;
  auto rest = packet.texts.begin();
  for (auto text = packet.texts.begin(); text != packet.texts.end() && next < texts_.size();
       ++text) {
    if (*text == texts_[next]) {
      foreign = foreign || foreign_[next];
      ++next;
      rest = text + 1;
    }
  }
  for (const std::string& text : packet.texts) {
    moves += text.starts_with("Note,") ? 0U : 1U;
  }
  const std::size_t matched = next - held_;
  if (matched == 0 || (!packet.own && !foreign && 2 * matched <= moves)) {
    return false;
  }
  held_ = next;
  if (packet.own) {
    passed_over_.assign(rest, packet.texts.end());
  }
  return true;
}

bool Alignment::has_passed_over(const Entry& entry) const {
  return contains(passed_over_, comparable(entry));
}

}  // namespace mwif
