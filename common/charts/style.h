#pragma once

#include <string_view>

namespace mwif {

inline constexpr std::string_view report_style = R"css(
:root { color-scheme: light dark; --ink: #1e2329; --dim: #565e69; --paper: #fcfbf8; --card: #f1eee7;
  --rule: #d9d4c8; --flag: #a3260f; --side0: #3d5a75; --side1: #506b25; --side2: #8c520f; --side3: #7b4b8c; --side4: #b3261e; --side5: #0b7477; --side6: #b0367d; --side7: #5f5f5f }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e2dc; --dim: #a3abb5; --paper: #17191c;
  --card: #22262b; --rule: #383d44; --flag: #ff9a80; --side0: #8fb0cf; --side1: #a6c86c; --side2: #e0a860; --side3: #c79ad8; --side4: #f2938c; --side5: #62c7ca; --side6: #f096c8; --side7: #b5b5b5 } }
html { font-size: 112.5% }
body { font: 1rem/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); overflow-wrap: anywhere }
h1, h2 { font-family: Georgia, "Noto Serif", "DejaVu Serif", serif; line-height: 1.2 }
a { color: inherit }
.side0 { --side: var(--side0) } .side1 { --side: var(--side1) }
.side2 { --side: var(--side2) } .side3 { --side: var(--side3) }
.side4 { --side: var(--side4) } .side5 { --side: var(--side5) } .side6 { --side: var(--side6) } .side7 { --side: var(--side7) }
.dim { color: var(--dim) }
.flag { color: var(--flag) }
summary { cursor: pointer }
table { border-collapse: collapse; width: 100%; font-size: .95rem; overflow-wrap: break-word }
th, td { text-align: left; padding: .25rem .8rem .25rem 0; border-bottom: 1px solid var(--rule); vertical-align: top }
/* The app takes all above. */
body { max-width: 54rem; margin: 0 auto; padding: 1rem 1rem 4rem }
h1 { margin-bottom: 0 }
h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--rule) }
h4 { margin: 1.2rem 0 .4rem; color: var(--dim) }
nav a { margin-right: 1rem; white-space: nowrap; line-height: 2 }
figcaption, summary, .number { color: var(--dim) }
.phase { border-left: 4px solid var(--side, var(--rule)); padding: .1rem 0 .1rem .8rem; margin: .5rem 0 }
.phase h5 { font-size: 1rem; margin: 0; color: var(--side, var(--dim)) }
.phase p { margin: .1rem 0; padding-left: 4rem; text-indent: -4rem }
.number { display: inline-block; width: 4rem; text-indent: 0; font-size: .8rem; font-variant-numeric: tabular-nums }
.roll { font-weight: 600 }
.phase .note, .phase .flag { margin-left: 4rem; padding: 0; text-indent: 0 }
.phase .note { background: var(--card); padding: .3rem .7rem; border-radius: .3rem; font-style: italic }
.chat { margin: .2rem 0 .4rem min(4rem, 8vw); padding: .3rem .7rem; background: var(--card); border-radius: .3rem; font-size: .9rem }
.chat div:not(.dim) { padding-left: 2.5rem; text-indent: -2.5rem } .chat .number { width: 2.5rem }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)); gap: 1rem }
figure { margin: 0; padding: .8rem; background: var(--card); border-radius: .4rem }
figure h3 { margin: 0 0 .4rem; font-size: 1rem; color: var(--side) }
figcaption { font-size: .9rem } .map { max-width: 34rem; margin: .8rem 0 }
svg rect { fill: var(--side) }
svg text { fill: var(--dim); font-size: 12px; text-anchor: middle }
svg .count { fill: var(--ink); stroke: var(--card); stroke-width: 3px; paint-order: stroke }
svg .fair { stroke: var(--ink); stroke-dasharray: 5 3 }
svg .axis { stroke: var(--dim) }
.table { overflow-x: auto }
.rolls td { overflow-wrap: anywhere } .rolls td:first-child { white-space: nowrap; color: var(--dim) }
.rolls th { padding-top: .9rem } .rolls td:last-child { font-weight: 600; min-width: 6.5rem }
)css";

inline constexpr std::string_view shared_style =
    report_style.substr(0, report_style.find("/* The app"));

}  // namespace mwif
