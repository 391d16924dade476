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

struct MailFolder {
  std::string wire_name;
  std::string name;
};

/// For servers that do not flag the folder as such.
bool is_named_junk(const std::string& name) {
  return contains(
      Strings{"junk", "junkemail", "junkmail", "spam", "bulk", "bulkmail", "spamverdacht"},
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
      missing.emplace_back(Fault::refused, "mail-folder",
                           fmt::format("{} has no folder {}.{}", account.title(), in_quotes(name),
                                       did_you_mean(name, all)),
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

class FolderScan {
 public:
  FolderScan(imap::Session& session, const Scan& scan, Tally& tally, std::string folder,
             std::string bookmark)
      : session_(&session),
        scan_(&scan),
        tally_(&tally),
        folder_(std::move(folder)),
        bookmark_(std::move(bookmark)) {}

  /// `opened` is what EXAMINE answered.
  void run(const std::vector<imap::Response>& opened) {
    Uid next = 0;
    bool empty = false;
    for (const imap::Response& response : opened) {
      validity_ = response.number_after("uidvalidity").value_or(validity_);
      next = response.number_after("uidnext").value_or(next);
      empty = empty || response.atoms == "* 0 exists";
    }
    // With another UIDVALIDITY the server has numbered its messages anew.
    if (const Strings mark = split(scan_->bookmark(bookmark_), " ");
        mark.size() == 2 && imap::number_in(mark.front()) == validity_) {
      done_ = imap::number_in(mark.back()).value_or(0);
    }
    const std::vector<Uid> fresh = empty ? std::vector<Uid>() : search();
    for (std::size_t first = 0; first < fresh.size(); first += window) {
      look_at(std::span(fresh).subspan(first, std::min(window, fresh.size() - first)));
    }
    advance(std::max<Uid>(next, 1) - 1);
  }

 private:
  struct Wanted {
    std::string source;
    std::size_t size = 0;
  };

  std::vector<Uid> search() {
    std::vector<Uid> found;
    for (const imap::Response& response : session_->run(
             fmt::format("UID SEARCH UID {}:* SINCE {}", done_ + 1, search_date(scan_->since)))) {
      if (!response.atoms.starts_with("* search")) {
        continue;
      }
      for (const std::string& word : split(response.atoms, " ")) {
        // "n:*" matches the last message even when n is past it.
        if (const Uid uid = imap::number_in(word).value_or(0); uid > done_) {
          found.push_back(uid);
        }
      }
    }
    std::ranges::sort(found);
    return found;
  }

  void look_at(std::span<const Uid> uids) {
    Strings numbers;
    std::ranges::transform(uids, std::back_inserter(numbers),
                           [](Uid uid) { return std::to_string(uid); });
    const auto command = [&](const char* structure) {
      return fmt::format(
          "UID FETCH {} (UID RFC822.SIZE {}BODY.PEEK[HEADER.FIELDS (FROM SUBJECT CONTENT-TYPE "
          "MESSAGE-ID REFERENCES IN-REPLY-TO {})])",
          join(numbers, ","), structure, mail::stamp_header);
    };
    // One malformed message can keep a server from giving the structure of any.
    imap::Answer answer = session_->attempt(command("BODYSTRUCTURE "));
    std::vector<imap::Response> responses =
        answer.ok ? std::move(answer.responses) : session_->run(command(""));
    std::map<Uid, Wanted> wanted;
    for (imap::Response& response : responses) {
      const auto uid = response.number_after("uid");
      if (const std::string* headers = response.body(); headers != nullptr && uid) {
        const Glance glance{mail::read_headers(*headers), join(response.strings, "\n")};
        ++tally_->looked_at;
        if (scan_->wants(glance)) {
          wanted[*uid] = {source_name(glance, folder_),
                          response.number_after("rfc822.size").value_or(0)};
        }
      }
    }
    for (const auto& [uid, message] : wanted) {
      download(uid, message);
      advance(uid);
    }
    advance(uids.back());
  }

  void download(Uid uid, const Wanted& message) {
    if (message.size > limits::email_bytes) {
      scan_->reader.miss(too_large(message.source));
      return;
    }
    imap::Answer answer = session_->attempt(fmt::format("UID FETCH {} (BODY.PEEK[])", uid));
    for (imap::Response& response : answer.responses) {
      if (std::string* bytes = response.body(); bytes != nullptr && answer.ok) {
        ++tally_->downloaded;
        scan_->reader.take(message.source, std::move(*bytes));
        return;
      }
    }
    scan_->reader.miss(withheld(message.source, answer.ok ? "it is gone" : answer.words));
  }

  void advance(Uid uid) {
    if (uid > done_) {
      done_ = uid;
      scan_->set_bookmark(bookmark_, fmt::format("{} {}", validity_, done_));
    }
  }

  imap::Session* session_;
  const Scan* scan_;
  Tally* tally_;
  std::string folder_;
  std::string bookmark_;
  std::uint32_t validity_ = 0;
  Uid done_ = 0;
};

}  // namespace

Tally scan_imap(const mail::Account& account, const Scan* scan) {
  imap::Session session(account);
  Tally tally;
  std::vector<Error> missing;
  for (const MailFolder& folder : folders_to_read(session, account, missing)) {
    const auto opened = session.run("EXAMINE " + imap::argument(folder.wire_name));
    tally.folders.push_back(folder.name);
    if (scan != nullptr) {
      FolderScan(session, *scan, tally, folder.name, bookmark_name(account, folder.wire_name))
          .run(opened);
    }
  }
  for (const Error& error : missing) {
    if (scan == nullptr) {
      throw Error(error);
    }
    scan->reader.miss(error);
  }
  return tally;
}

}  // namespace mwif::mailbox
