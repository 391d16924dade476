#pragma once

// This player's standing orders, and the server's use of them.

#include "mwif_pbem/folder/news.h"

namespace mwif::own_orders {

/// Those that event `serial` lodged. Nothing where the folder has yet to fetch them.
[[nodiscard]] std::optional<Orders> lodged_by(const Folder& folder, Serial serial);

/// The event that lodged the last of them before event `serial`, or 0.
[[nodiscard]] Serial last_before(const Folder& folder, Serial serial);

/// Works out again each new answer that the server has given from them. A false one goes to
/// `news.problems`, and is kept as evidence.
void check_answers(Folder& folder, News& news);

}  // namespace mwif::own_orders
