// Folders are opened with EXAMINE, which is read-only, and messages fetched with PEEK. Headers are
// judged here and not by SEARCH, whose matching differs between providers and can lag behind.

#include <fmt/core.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"
#include "mwif_pbem/mailbox/imap_session.h"
#include "mwif_pbem/mailbox/protocols.h"

namespace mwif::mailbox {
namespace {

using Uid = std::uint32_t;

using Uids = std::vector<Uid>;

struct MailFolder {
  std::string wire_name;
  std::string name;

  [[nodiscard]] std::string examine() const { return "EXAMINE " + imap::argument(wire_name); }
};

Uids numbers_in(const std::string& text) {
  Uids numbers;
  for (const std::string& word : split(text, " ,")) {
    if (const auto number = imap::number_in(word)) {
      numbers.push_back(*number);
    }
  }
  return numbers;
}

std::string list_of(std::span<const Uid> uids) {
  Strings numbers;
  std::ranges::transform(uids, std::back_inserter(numbers),
                         [](Uid uid) { return std::to_string(uid); });
  return join(numbers, ",");
}

/// For servers that do not flag the folder as such.
bool is_named_junk(const std::string& name) {
  return split(name, "./").size() <= 2 && contains(Strings{"junk", "junkemail", "junkmail", "spam",
                                                           "bulk", "bulkmail", "spamverdacht"},
                                                   fold(split(name, "./").back()));
}

/// Then each of the account's own `folders` that the server lacks is in `missing`.
std::vector<MailFolder> folders_to_read(imap::Session& session, const mail::Account& account,
                                        std::vector<Error>& missing) {
  std::vector<MailFolder> chosen = {{"INBOX", "INBOX"}};
  Strings all;
  for (const imap::Response& response : session.run(R"(LIST "" "*")")) {
    const std::string flags = split(response.atoms, ")").front();
    if (!flags.starts_with("* list ") || has_text(flags, "\\noselect") ||
        has_text(flags, "\\nonexistent")) {
      continue;
    }
    all.push_back(response.last_word);
    if (has_text(flags, "\\junk") || is_named_junk(response.last_word)) {
      chosen.push_back({response.last_word, response.last_word});
    }
  }
  for (const std::string& name : account.folders) {
    const auto found = std::ranges::find(all, lower(imap::wire_name(name)), lower);
    if (found == all.end()) {
      missing.emplace_back(
          Fault::refused, "mail-folder",
          fmt::format("{} has no folder {}.{}", account.title(), in_quotes(name),
                      has_text(did_you_mean(name, all), "&") ? "" : did_you_mean(name, all)),
          fmt::format("Check folders under {}.", account.place()));
    } else if (std::ranges::count(chosen, *found, &MailFolder::wire_name) == 0) {
      chosen.push_back({*found, name});
    }
  }
  return chosen;
}

/// "25-Dec-2026".
std::string search_date(Time time) {
  const Strings months = split("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", " ");
  const Strings parts = split(std::max(time, Time{}).text(), "-T");
  return fmt::format("{}-{}-{}", parts.at(2),
                     months.at(static_cast<std::size_t>(parse_int(parts.at(1)).value() - 1)),
                     parts.at(0));
}

/// One folder. Its bookmark holds its UIDVALIDITY, the last message that was looked at, and then
/// the earlier ones that could not be read. Those are tried again singly and last of all, so that
/// one bad message keeps no other back.
class FolderScan {
 public:
  FolderScan(imap::Session& session, const Scan& scan, Tally& tally, MailFolder folder,
             std::string bookmark)
      : session_(&session),
        scan_(&scan),
        tally_(&tally),
        folder_(std::move(folder)),
        bookmark_(std::move(bookmark)) {}

  /// `opened` is what EXAMINE answered.
  void read_new(const std::vector<imap::Response>& opened) {
    Uid next = 0;
    bool empty = false;
    for (const imap::Response& response : opened) {
      validity_ = response.number_after("uidvalidity").value_or(validity_);
      next = response.number_after("uidnext").value_or(next);
      empty = empty || response.atoms == "* 0 exists";
    }
    // With another UIDVALIDITY the server has numbered its messages anew.
    if (const Uids mark = numbers_in(scan_->bookmark(bookmark_));
        mark.size() >= 2 && mark[0] == validity_) {
      done_ = mark[1];
      owed_.assign(mark.begin() + 2, mark.end());
    }
    const Uids present = empty || owed_.empty() ? Uids() : search(list_of(owed_));
    std::erase_if(owed_, [&](Uid uid) { return !contains(present, uid); });
    owed_before_ = owed_;
    Uids fresh =
        empty ? Uids() : search(fmt::format("{}:* SINCE {}", done_ + 1, search_date(scan_->since)));
    // "n:*" matches the last message even when n is past it.
    std::erase_if(fresh, [&](Uid uid) { return uid <= done_; });
    for (std::size_t first = 0; first < fresh.size(); first += window) {
      look_at(std::span(fresh).subspan(first, std::min(window, fresh.size() - first)));
    }
    if (next > done_ + 1) {
      done_ = next - 1;
      save();
    }
  }

  void read_owed() {
    if (!owed_before_.empty()) {
      static_cast<void>(session_->run(folder_.examine()));
    }
    for (const Uid uid : owed_before_) {
      look_at(std::span(&uid, 1));
    }
  }

 private:
  Uids search(const std::string& criteria) {
    Uids found;
    for (const imap::Response& response : session_->run("UID SEARCH UID " + criteria)) {
      if (response.atoms.starts_with("* search")) {
        std::ranges::copy(numbers_in(response.atoms), std::back_inserter(found));
      }
    }
    std::ranges::sort(found);
    return found;
  }

  /// They are owed until they are dealt with, whatever cuts the work short.
  void look_at(std::span<const Uid> uids) {
    std::erase_if(owed_, [&](Uid uid) { return contains(uids, uid); });
    owed_.insert(owed_.end(), uids.begin(), uids.end());
    done_ = std::max(done_, uids.back());
    std::string source = fmt::format("message {} in {}", uids.front(), folder_.name);
    try {
      Uids unseen(uids.begin(), uids.end());
      for (imap::Response& response : glances(uids)) {
        const std::string* headers = response.body();
        const Uid uid = response.number_after("uid").value_or(0);
        if (headers == nullptr || std::erase(unseen, uid) == 0) {
          continue;
        }
        const Glance glance{mail::read_headers(*headers), join(response.strings, "\n")};
        ++tally_->looked_at;
        source = source_name(glance, folder_.name);
        if (!scan_->wants(glance) ||
            download(uid, source, response.number_after("rfc822.size").value_or(0))) {
          std::erase(owed_, uid);
        }
      }
      for (const Uid uid : unseen) {
        scan_->reader.miss(
            withheld(fmt::format("message {} in {}", uid, folder_.name), "it gives no headers"));
      }
    } catch (const Error& error) {
      save();
      throw Error(uids.size() == 1 ? error.at(source) : error);
    }
    save();
  }

  std::vector<imap::Response> glances(std::span<const Uid> uids) {
    const auto command = [&](const char* structure) {
      return fmt::format(
          "UID FETCH {} (UID RFC822.SIZE {}BODY.PEEK[HEADER.FIELDS (FROM SUBJECT CONTENT-TYPE "
          "MESSAGE-ID REFERENCES IN-REPLY-TO {})])",
          list_of(uids), structure, mail::stamp_header);
    };
    // One malformed message can keep a server from giving the structure of any.
    imap::Answer answer = session_->attempt(command("BODYSTRUCTURE "));
    return answer.ok ? std::move(answer.responses) : session_->attempt(command("")).responses;
  }

  /// Returns whether it is dealt with.
  bool download(Uid uid, const std::string& source, std::size_t size) {
    if (size > limits::email_bytes) {
      scan_->reader.miss(too_large(source));
      return true;
    }
    imap::Answer answer = session_->attempt(fmt::format("UID FETCH {} (BODY.PEEK[])", uid));
    for (imap::Response& response : answer.responses) {
      if (std::string* bytes = response.body(); bytes != nullptr && answer.ok) {
        ++tally_->downloaded;
        scan_->reader.take(source, std::move(*bytes));
        return true;
      }
    }
    scan_->reader.miss(withheld(source, answer.ok ? "it gives nothing" : answer.words));
    return false;
  }

  void save() const {
    scan_->set_bookmark(bookmark_, fmt::format("{} {} {}", validity_, done_, list_of(owed_)));
  }

  imap::Session* session_;
  const Scan* scan_;
  Tally* tally_;
  MailFolder folder_;
  std::string bookmark_;
  std::uint32_t validity_ = 0;
  Uid done_ = 0;
  Uids owed_;
  Uids owed_before_;
};

}  // namespace

Tally scan_imap(const mail::Account& account, const Scan* scan) {
  imap::Session session(account);
  Tally tally;
  std::vector<Error> missing;
  std::vector<FolderScan> scans;
  for (const MailFolder& folder : folders_to_read(session, account, missing)) {
    const imap::Answer opened = session.attempt(folder.examine());
    if (!opened.ok) {
      missing.emplace_back(Fault::temporary, "mail-folder",
                           fmt::format("{} does not open the folder {}: {}", account.title(),
                                       in_quotes(folder.name), opened.words));
      continue;
    }
    tally.folders.push_back(folder.name);
    if (scan != nullptr) {
      scans.emplace_back(session, *scan, tally, folder, bookmark_name(account, folder.wire_name))
          .read_new(opened.responses);
    }
  }
  for (const Error& error : missing) {
    if (scan == nullptr) {
      throw Error(error);
    }
    scan->reader.miss(error);
  }
  for (FolderScan& folder : scans) {
    folder.read_owed();
  }
  return tally;
}

}  // namespace mwif::mailbox
