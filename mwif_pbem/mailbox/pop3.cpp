// Messages are fetched with TOP, since RETR marks them as read (RFC 1939).

#include <fmt/core.h>

#include <set>

#include "common/base/limits.h"
#include "common/mail/connection.h"
#include "mwif_pbem/mailbox/protocols.h"

namespace mwif::mailbox {
namespace {

constexpr std::size_t longest_listing = 8 * limits::mib;
/// A server may count a line's ending as one byte.
constexpr std::size_t longest_download = limits::email_bytes + longest_listing;

constexpr const char* only_folder = "the mailbox";
constexpr int all_lines = 99'999'999;

class Pop3 {
 public:
  explicit Pop3(const mail::Account& account) : connection_(account) {}
  Pop3(const Pop3&) = delete;
  Pop3(Pop3&&) = delete;
  Pop3& operator=(const Pop3&) = delete;
  Pop3& operator=(Pop3&&) = delete;
  /// RSET takes back whatever the server would do to fetched mail on QUIT.
  ~Pop3() { connection_.say_goodbye("RSET\r\nQUIT\r\n"); }

  /// The lines of the answer, or nothing where the server refuses.
  std::optional<Bytes> lines(const std::string& command, std::size_t most_bytes = longest_listing) {
    if (!ask(command)) {
      return std::nullopt;
    }
    Bytes text;
    for (std::string line = connection_.read_line(); line != "."; line = connection_.read_line()) {
      if (text.size() + line.size() > most_bytes) {
        connection_.puzzled("an answer without an end");
      }
      if (text.size() > longest_listing) {
        text.reserve(most_bytes + 2);  // Growing by doubling would take three times the memory.
      }
      text.append(line, line.starts_with('.') ? 1 : 0).append("\r\n");
    }
    return text;
  }

  /// The same for what every server must do.
  Bytes required(const std::string& command) {
    std::optional<Bytes> text = lines(command);
    if (!text) {
      try_later("mail-refused",
                fmt::format("{} refused {}: {}", connection_.account().title(),
                            split(command, " ").front(), words()),
                "Try again later. If it stays so, use IMAP.");
    }
    return std::move(*text);
  }

  std::size_t size_of(int number) {
    const Strings fields =
        ask(fmt::format("LIST {}", number)) ? split_list(status_, " ") : Strings();
    return fields.size() < 3 ? 0
                             : static_cast<std::size_t>(parse_int(fields[2]).value_or(INT32_MAX));
  }

  [[nodiscard]] std::string words() const { return connection_.quote(status_); }

 private:
  bool ask(const std::string& command) {
    connection_.write(command + "\r\n");
    status_ = connection_.read_line();
    if (!status_.starts_with("+OK") && !status_.starts_with("-ERR")) {
      connection_.puzzled(status_);
    }
    return status_.starts_with('+');
  }

  mail::Connection connection_;
  std::string status_;
};

/// Returns whether it is dealt with.
bool offer(Pop3& server, int number, const Scan& scan, Tally& tally, Withheld& withheld) {
  const std::optional<Bytes> headers = server.lines(fmt::format("TOP {} 0", number));
  if (!headers) {
    withheld.add_refused(fmt::format("message {} in {}", number, only_folder), server.words());
    return false;
  }
  const Glance glance{mail::read_headers(*headers), *headers};
  ++tally.looked_at;
  if (!scan.wants(glance)) {
    return true;
  }
  const std::string source = source_name(glance, only_folder);
  if (server.size_of(number) > limits::email_bytes) {
    scan.reader.miss(too_large(source));
  } else if (auto message =
                 server.lines(fmt::format("TOP {} {}", number, all_lines), longest_download)) {
    ++tally.downloaded;
    scan.reader.take(source, std::move(*message));
  } else {
    withheld.add_refused(source, server.words());
    return false;
  }
  return true;
}

/// Each message's number, with the name that it keeps from one session to the next.
std::map<int, std::string> list_messages(Pop3& server) {
  std::map<int, std::string> messages;
  for (const std::string& line : split_list(server.required("UIDL"), "\n")) {
    if (const Strings fields = split_list(line, " ");
        fields.size() == 2 && is_digits(fields.front())) {
      messages[parse_int(fields.front()).value_or(0)] = fields.back();
    }
  }
  return messages;
}

}  // namespace

Tally scan_pop3(const mail::Account& account, const Scan* scan) {
  Pop3 server(account);
  const std::map<int, std::string> messages = list_messages(server);
  Tally tally{{only_folder}, 0, 0};
  if (scan == nullptr) {
    if (!messages.empty()) {
      static_cast<void>(server.required(fmt::format("TOP {} 0", messages.begin()->first)));
    }
    return tally;
  }
  // The bookmark names the messages that were dealt with, and on a second line those that were
  // refused or have cut a scan short. They are tried last.
  const std::string bookmark = bookmark_name(account, "");
  const Strings halves = split(scan->bookmark(bookmark) + "\n", "\n");
  const Strings before = split_list(halves.front(), " ");
  const std::set<std::string> known(before.begin(), before.end());
  Strings seen;  // It forgets those that have left the mailbox.
  std::vector<int> fresh;
  for (const auto& [number, name] : messages) {
    known.contains(name) ? seen.push_back(name) : fresh.push_back(number);
  }
  Strings suspects = split_list(halves.at(1), " ");
  std::ranges::sort(fresh, {}, [&](int number) {
    const auto suspect = std::ranges::find(suspects, messages.at(number));
    return std::pair(suspect == suspects.end() ? -1 : suspect - suspects.begin(), number);
  });
  const auto save = [&] {
    scan->set_bookmark(bookmark, join(seen, " ") + "\n" + join(suspects, " "));
  };
  Withheld withheld;
  for (const int number : fresh) {
    const std::string& name = messages.at(number);
    std::erase(suspects, name);
    try {
      if (offer(server, number, *scan, tally, withheld)) {
        seen.push_back(name);
        withheld.note_success();
      } else {
        suspects.push_back(name);
      }
    } catch (const Error& error) {
      suspects.push_back(name);
      save();
      throw error.at(fmt::format("message {} in {}", number, only_folder));
    }
    if (seen.size() % window == 0 || number == fresh.back() || withheld.refuses_all()) {
      save();
    }
    if (withheld.refuses_all()) {
      break;
    }
  }
  withheld.report(scan->reader);
  return tally;
}

}  // namespace mwif::mailbox
