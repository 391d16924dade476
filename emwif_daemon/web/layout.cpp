#include "emwif_daemon/web/layout.h"

#include <fmt/core.h>

#include "common/base/html.h"
#include "common/base/text.h"
#include "common/charts/style.h"

namespace mwif::server {
namespace {

constexpr std::string_view site_style = R"css(
body { max-width: 46rem }
.lead { font-size: 1.1rem }
header { display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; align-items: baseline;
  border-bottom: 1px solid var(--rule) }
header > a { font-weight: 700; text-decoration: none }
header a, .more a { display: inline-block; padding: .4rem 0 }
h1 { font-size: 1.7rem; line-height: 1.2; margin: 1.4rem 0 .5rem }
h2 { font-size: 1.25rem; margin-top: 2rem }
pre, code, textarea { font: .9rem/1.4 ui-monospace, monospace }
pre { background: var(--card); padding: .7rem; border-radius: .4rem; white-space: pre-wrap }
.facts th { color: var(--dim); font-weight: 400; width: 40% }
.facts td { overflow-wrap: anywhere }
.card { background: var(--card); border-radius: .4rem; padding: .6rem .9rem; margin: .7rem 0; border-left: 4px solid var(--rule) }
.card h2, .card p { margin: .15rem 0; border: 0 }
.card h2 { font-size: 1.1rem }
.good { border-color: var(--side1) } .bad { border-color: var(--flag) } .doubtful { border-color: var(--side2) }
.card h3 { margin: .7rem 0 .1rem; font-size: 1rem } .card ul { margin: .2rem 0; padding-left: 1.2rem }
.sequence { list-style: none; padding: 0; columns: 9rem; column-gap: .4rem; font-size: .8rem; line-height: 1.25; color: var(--dim) }
.sequence li { padding: .2rem .4rem; break-inside: avoid }
.sequence [aria-current] { background: var(--side0); color: var(--paper); border-radius: .3rem; font-weight: 600 }
label { display: block; margin: 1rem 0 .3rem; font-weight: 600 }
textarea { box-sizing: border-box; width: 100%; font-size: 1rem; color: inherit; background: var(--card);
  border: 1px solid var(--dim); border-radius: .3rem }
input { max-width: 100%; font: inherit }
button, .button { display: inline-block; text-decoration: none; font: inherit; font-weight: 600; margin: .5rem 0; padding: .7rem 1.4rem; border: 0; border-radius: .4rem;
  color: var(--paper); background: var(--side0); cursor: pointer }
)css";

}  // namespace

std::string About::link(std::string_view path) const {
  return html(url.substr(std::min(url.find('/', url.find("//") + 2), url.size())) +
              std::string(path));
}

HttpResponse page(const About& about, const std::string& title, const std::string& body,
                  int status) {
  return {status,
          fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title><link rel="icon" href="data:,"><link rel="stylesheet" href="{2}style.css"></head>
<body><header><a href="{2}">{1}</a><nav><a href="{2}games">Games</a><a href="{2}check">Check an email</a></nav></header>
<main><h1>{0}</h1>
{3}</main></body></html>
)",
                      players_text(title), html(about.name), about.link("/"), body),
          "text/html; charset=utf-8",
          // A page's own address can be its secret.
          {{"Content-Security-Policy",
            "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; "
            "frame-ancestors 'none'; base-uri 'none'"},
           {"Referrer-Policy", "no-referrer"},
           {"Cache-Control", "no-store"}}};
}

HttpResponse style_sheet() {
  return {200,
          std::string(report_style).append(site_style),
          "text/css; charset=utf-8",
          {{"Cache-Control", "max-age=3600"}}};
}

std::string players_text(std::string_view text) {
  Strings words = split(text, " ");
  for (std::string& word : words) {
    const std::size_t at = word.find('@', 1);
    if (at != std::string::npos && word.find('.', at) < word.size() - 1) {
      word = "(address)";
    }
  }
  return html(join(words, " "));
}

std::string facts_table(const std::vector<std::pair<std::string, std::string>>& facts) {
  std::string rows;
  for (const auto& [name, value] : facts) {
    rows += fmt::format("<tr><th scope=\"row\">{}</th><td>{}</td></tr>\n", name, value);
  }
  return "<table class=\"facts\">\n" + rows + "</table>\n";
}

std::optional<int> number_in_query(const HttpRequest& request, const std::string& name) {
  for (const std::string& pair : split(request.query, "&")) {
    if (const int number =
            pair.starts_with(name + "=") ? parse_int(pair.substr(name.size() + 1)).value_or(0) : 0;
        number > 0) {
      return number;
    }
  }
  return std::nullopt;
}

}  // namespace mwif::server
