#pragma once

#include "common/charts/tally.h"

namespace mwif {

/// An HTML figure: a bar for each face against the line that fair dice would give, and the mean
/// in words. `colour` picks the style sheet's class side0, side1 and so on.
[[nodiscard]] std::string dice_chart(const DiceTally& tally, std::size_t colour);

}  // namespace mwif
