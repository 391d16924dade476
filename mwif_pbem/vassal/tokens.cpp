#include "mwif_pbem/vassal/tokens.h"

#include "common/base/limits.h"

namespace mwif::vassal {
namespace {

constexpr char command_delimiter = '\x1b';
constexpr std::size_t most_traits = 10'000;

std::size_t run_at_end(std::string_view text, char letter) {
  return text.size() - (text.find_last_not_of(letter) + 1);
}

bool is_flat(std::string_view chain) {
  int bare = 0;
  for (std::size_t tab = chain.find('\t'); tab != std::string_view::npos && bare < 2;
       tab = chain.find('\t', tab + 1)) {
    bare += tab == 0 || chain[tab - 1] != '\\' ? 1 : 0;
  }
  return bare == 2;
}

}  // namespace

Strings tokens_of(std::string_view list, char delimiter, std::size_t most) {
  Strings tokens;
  std::string token;
  for (bool more = true; more && tokens.size() < most;) {
    const std::string_view part = list.substr(0, list.find(delimiter));
    more = part.size() < list.size();
    list.remove_prefix(part.size() + (more ? 1 : 0));
    token += part;
    if (more && part.ends_with('\\')) {
      token.back() = delimiter;
      continue;
    }
    if (token.size() > 1 && token.starts_with('\'') && token.ends_with('\'')) {
      token = token.substr(1, token.size() - 2);
    }
    tokens.push_back(std::exchange(token, {}));
  }
  return tokens;
}

std::vector<std::string_view> traits_of(std::string_view chain) {
  const bool flat = is_flat(chain);
  std::vector<std::string_view> traits;
  std::size_t start = 0;
  for (std::size_t tab = chain.find('\t'); tab != std::string_view::npos;
       tab = chain.find('\t', tab + 1)) {
    const std::string_view trait = chain.substr(start, tab - start);
    // A tab within a trait has more backslashes than one after it.
    if (const std::size_t escapes = run_at_end(trait, '\\');
        escapes <= (flat ? 0 : traits.size())) {
      traits.push_back(trait.substr(0, trait.size() - escapes));
      check_count(traits.size(), most_traits, "traits in one piece");
      start = tab + 1;
    }
  }
  traits.push_back(chain.substr(start));
  return traits;
}

void CommandSplitter::add(ByteView piece) {
  while (true) {
    const std::size_t end = piece.find(command_delimiter);
    command_ += piece.substr(0, end);
    check_count(command_.size(), limits::vassal_command_bytes, "bytes in one command");
    if (end == ByteView::npos) {
      return;
    }
    const std::size_t depth = run_at_end(command_, '\\');
    command_.resize(command_.size() - depth);
    end_command();
    if (depth == 0) {
      first_ = true;
      open_quotes_ = 0;
    }
    piece.remove_prefix(end + 1);
  }
}

void CommandSplitter::end_command() {
  check_count(++count_, limits::vassal_commands, "commands");
  // No command starts with a quote, so one that stands there opens this token or one around it.
  std::string_view command = command_;
  const std::size_t opening = std::min(command.find_first_not_of('\''), command.size());
  command.remove_prefix(opening);
  const std::size_t closing = std::min(open_quotes_ + opening, run_at_end(command, '\''));
  command.remove_suffix(closing);
  open_quotes_ += opening - closing;
  if (!command.empty()) {
    visit_(command, std::exchange(first_, false));
  }
  command_.clear();
}

}  // namespace mwif::vassal
