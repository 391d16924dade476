#include "mwif_pbem/mailbox/imap_session.h"

#include <fmt/core.h>
#include <glib.h>

#include <charconv>

#include "common/base/limits.h"

namespace mwif::mailbox::imap {
namespace {

constexpr std::size_t most_responses = 100'000;
constexpr std::size_t most_line_bytes = 8 * limits::mib;

/// The length in a "{123}" at the line's end, which is then taken off.
std::optional<std::uint32_t> take_literal_mark(std::string& line) {
  const std::size_t open = line.rfind('{');
  if (!line.ends_with('}') || open == std::string::npos) {
    return std::nullopt;
  }
  const auto length = number_in(line.substr(open + 1, line.size() - open - 2));
  line.resize(length ? open : line.size());
  return length;
}

void add_line(std::string_view line, Response& response) {
  bool quoted = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') {
      quoted = !quoted;
      if (quoted) {
        response.atoms += '"';
        response.strings.emplace_back();
      }
    } else if (!quoted) {
      response.atoms += line[at];
    } else {
      at += line[at] == '\\' && at + 1 < line.size() ? 1U : 0U;
      response.strings.back() += line[at];
    }
  }
}

/// Their text is free, and holds no strings.
bool is_status(const std::string& line) {
  const std::string start = lower(line.substr(0, 6));
  return start.starts_with("* ok") || start.starts_with("* no") || start.starts_with("* bad") ||
         start.starts_with("* bye");
}

std::string shifted(const std::string& run) {
  glong count = 0;
  const std::unique_ptr<gunichar2, void (*)(gpointer)> units(
      g_utf8_to_utf16(run.c_str(), -1, nullptr, &count, nullptr), g_free);
  Bytes bytes;
  for (const gunichar2 unit : std::span(units.get(), static_cast<std::size_t>(count))) {
    bytes += big_endian(unit).substr(2);
  }
  return run.empty() ? "" : "&" + replace_all(to_base64(bytes, Padding::unpadded), "/", ",") + "-";
}

}  // namespace

std::optional<std::uint32_t> number_in(std::string_view word) {
  std::uint32_t number = 0;
  const char* end = word.data() + word.size();
  const auto [stop, cause] = std::from_chars(std::to_address(word.begin()), end, number);
  return cause == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<std::uint32_t> Response::number_after(std::string_view name) const {
  const Strings words = split_list(atoms, " ()[]");
  const auto found = std::ranges::find(words, name);
  return words.end() - found < 2 ? std::nullopt : number_in(*(found + 1));
}

std::string* Response::body() {
  const std::size_t close = atoms.find(']', atoms.find("body["));
  if (close == std::string::npos || atoms.substr(close, 3) != R"(] ")") {
    return nullptr;
  }
  return &strings.at(static_cast<std::size_t>(std::ranges::count(atoms.substr(0, close), '"')));
}

bool Answer::is_cut_short() const {
  constexpr std::string_view code = "[messagelimit ";
  return has_text(lower(words), code) ||
         std::ranges::any_of(
             responses, [&](const Response& response) { return has_text(response.atoms, code); });
}

std::string Session::next_line() {
  std::string line = connection_.read_line();
  line_bytes_ += line.size() + 1;
  if (line_bytes_ > most_line_bytes) {
    connection_.puzzled("an answer without an end");
  }
  return line;
}

Response Session::read_response(std::string line) {
  if (is_status(line)) {
    return {lower(line), {}, {}};
  }
  Response response;
  for (auto length = take_literal_mark(line); length; length = take_literal_mark(line)) {
    literal_bytes_ += *length;
    if (literal_bytes_ > limits::email_bytes + limits::mib) {
      connection_.puzzled("an answer without an end");
    }
    add_line(line, response);
    response.atoms += '"';
    response.strings.push_back(connection_.read(*length));
    line = next_line();
  }
  add_line(line, response);
  response.last_word = response.atoms.ends_with('"')
                           ? response.strings.back()
                           : response.atoms.substr(response.atoms.rfind(' ') + 1);
  response.atoms = lower(response.atoms);
  return response;
}

Answer Session::attempt(const std::string& command) {
  const std::string tag = fmt::format("m{} ", ++commands_);
  connection_.write(tag + command + "\r\n");
  literal_bytes_ = 0;
  line_bytes_ = 0;
  Answer answer;
  while (true) {
    std::string line = next_line();
    if (line.starts_with(tag)) {
      answer.ok = lower(line.substr(tag.size(), 2)) == "ok";
      answer.words = connection_.quote(line.substr(tag.size()));
      return answer;
    }
    // Exchange and Gmail say here why they hang up.
    if (lower(line.substr(0, 6)) == "* bye ") {
      try_later("mail-cut-off",
                fmt::format("{} closed the connection: {}", connection_.account().title(),
                            connection_.quote(line.substr(2))),
                "Nothing is lost. Try again later.");
    }
    if (!line.starts_with("* ") || answer.responses.size() > most_responses) {
      connection_.puzzled(line);
    }
    answer.responses.push_back(read_response(std::move(line)));
  }
}

std::vector<Response> Session::run(const std::string& command) {
  Answer answer = attempt(command);
  if (!answer.ok) {
    fail(answer);
  }
  return std::move(answer.responses);
}

void Session::fail(const Answer& refusal) const {
  try_later("mail-refused",
            fmt::format("{} refused to be read: {}", connection_.account().title(), refusal.words),
            "Nothing is lost. Try again later.");
}

std::string wire_name(const std::string& name) {
  std::string wire;
  std::string run;
  for (const char c : name) {
    if (c >= ' ' && c <= '~') {
      wire += shifted(std::exchange(run, "")) + c + (c == '&' ? "-" : "");
    } else {
      run += c;
    }
  }
  return wire + shifted(run);
}

std::string argument(const std::string& text) {
  std::string escaped = "\"";
  for (const char c : text) {
    escaped += c == '"' || c == '\\' ? "\\" : "";
    escaped += c == '\r' || c == '\n' ? ' ' : c;
  }
  return escaped + '"';
}

}  // namespace mwif::mailbox::imap
