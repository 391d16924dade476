#include "common/rules/auction.h"

#include "common/base/limits.h"

namespace mwif {

std::string lot_name(const Strings& lot) { return lower(lot.front()); }

std::vector<Number> numbers_of(const Table& table, const Phase& phase) {
  if (!phase.auction) {
    return phase.numbers;
  }
  std::vector<Number> numbers;
  numbers.reserve(table.setup->lots.size());
  for (const Strings& lot : table.setup->lots) {
    numbers.push_back(
        {lot_name(lot), "your bid for " + in_words(lot), -limits::bid, limits::bid, {0, 5}, true});
  }
  return numbers;
}

int bid_for(const Stated& bids, const Strings& lot) { return stated_number(bids, lot_name(lot)); }

std::vector<Strings> deal_lots(const std::vector<Strings>& lots,
                               const std::vector<Bidder>& bidders) {
  std::vector<std::tuple<int, std::string, std::size_t, std::size_t>> offers;
  for (std::size_t seat = 0; seat < bidders.size(); ++seat) {
    for (std::size_t lot = 0; lot < lots.size(); ++lot) {
      offers.emplace_back(-bid_for(bidders[seat].bids, lots[lot]), bidders[seat].luck, lot, seat);
    }
  }
  std::ranges::sort(offers);
  std::vector<Strings> dealt(bidders.size());
  for (const auto& [amount, luck, lot, seat] : offers) {
    if (dealt[seat].empty() && !contains(dealt, lots[lot])) {
      dealt[seat] = lots[lot];
    }
  }
  return dealt;
}

}  // namespace mwif
