#include "common/charts/dice_chart.h"

#include <fmt/core.h>

#include "common/base/html.h"

namespace mwif {
namespace {

constexpr int most_single_faces = 20;
constexpr int groups = 10;
constexpr double width = 400;
constexpr double base = 150;
constexpr double tallest = 130;

struct Bar {
  int lowest = 0;
  int highest = 0;
  int count = 0;
  double expected = 0;
};

std::vector<Bar> bars_of(const DiceTally& tally) {
  const int number = tally.faces <= most_single_faces ? tally.faces : groups;
  std::vector<Bar> bars;
  for (int index = 0; index < number; ++index) {
    Bar bar{(index * tally.faces / number) + 1, (index + 1) * tally.faces / number};
    bar.expected = static_cast<double>(tally.dice()) * (bar.highest - bar.lowest + 1) / tally.faces;
    for (const auto& [face, count] : tally.counts) {
      bar.count += face >= bar.lowest && face <= bar.highest ? count : 0;
    }
    bars.push_back(bar);
  }
  return bars;
}

}  // namespace

std::string dice_chart(const DiceTally& tally, std::size_t colour) {
  const std::vector<Bar> bars = bars_of(tally);
  double top = 1;
  for (const Bar& bar : bars) {
    top = std::max({top, static_cast<double>(bar.count), bar.expected});
  }
  const double step = width / static_cast<double>(bars.size());
  const std::string title =
      fmt::format("{}: {} with {} faces", html(tally.side),
                  counted(static_cast<std::size_t>(tally.dice()), "die", "dice"), tally.faces);
  std::string shapes;
  std::string labels;
  double left = 0;
  for (const Bar& bar : bars) {
    const double height = tallest * bar.count / top;
    shapes += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/><path class="fair" d="M{:.1f} {:.1f}h{:.1f}"/>)",
        left + (step * 0.12), base - height, step * 0.76, height, left,
        base - (tallest * bar.expected / top), step);
    labels += fmt::format(
        R"(<text class="count" x="{0:.1f}" y="{1:.1f}">{2}</text><text x="{0:.1f}" y="{3}">{4}{5}</text>)",
        left + (step / 2), base - height - 5, bar.count, base + 16,
        bar.lowest == bar.highest ? "" : "≤", bar.highest);
    left += step;
  }
  return fmt::format(
      R"(<figure class="side{0}"><h3>{1}</h3><svg viewBox="0 0 {2} {3}" role="img" aria-label="{1}">{4}<path class="axis" d="M0 {5}h{2}"/>{6}</svg><figcaption>{7}</figcaption></figure>)"
      "\n",
      colour, title, width, base + 22, shapes, base, labels, tally.verdict());
}

}  // namespace mwif
