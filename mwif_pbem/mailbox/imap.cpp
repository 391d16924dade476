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

std::span<const Uid> window_of(const Uids& uids, std::size_t first) {
  return std::span(uids).subspan(first, std::min(window, uids.size() - first));
}

/// What a SEARCH has found.
Uids found_by(const imap::Answer& answer) {
  Uids found;
  for (const imap::Response& response : answer.responses) {
    if (response.atoms.starts_with("* search")) {
      std::ranges::copy(numbers_in(response.atoms), std::back_inserter(found));
    }
  }
  return found;
}

/// For servers that do not flag the folder as such. WEB.DE and GMX put mail from anyone who is not
/// in the address book into "Unbekannt", and Exchange names Junk in its owner's language.
bool is_named_junk(const std::string& wire_name) {
  const Strings path = split(wire_name, "./");
  const Strings names = split(
      "Junk,Junk Email,Junk Mail,Spam,Bulk,Bulk Mail,Spamverdacht,Unbekannt,Unerwünscht,"
      "Courrier indésirable,Indésirables,Pourriel,Correo no deseado,Posta indesiderata,"
      "Ongewenste e-mail,Lixo Eletrônico,Lixo Eletrónico,E-mail de Lixo,Skräppost,Søppelpost,"
      "Uønsket mail,Uønsket post,Roskaposti,Wiadomości-śmieci,Nevyžádaná pošta,Levélszemét,"
      "Önemsiz E-posta,Ανεπιθύμητη αλληλογραφία,Спам,Нежелательная почта,迷惑メール,垃圾邮件,"
      "垃圾郵件,정크 메일",
      ",");
  return path.size() <= 2 && std::ranges::any_of(names, [&](const std::string& name) {
           return fold(imap::wire_name(name)) == fold(path.back());
         });
}

/// The flag (RFC 6154) that a name in `folders` stands for, or "". Gmail calls All Mail
/// "[Gmail]/Alle Nachrichten" in German, and "[Google Mail]/All Mail" in Britain.
std::string flag_meant_by(const std::string& name) {
  if (name.starts_with('\\')) {
    return lower(name);
  }
  return fold(split(name, "/").back()) == "allmail" ? "\\all" : "";
}

/// Then each of the account's own `folders` that the server lacks is in `missing`.
std::vector<MailFolder> folders_to_read(imap::Session& session, const mail::Account& account,
                                        std::vector<Error>& missing) {
  std::vector<MailFolder> chosen = {{"INBOX", "INBOX"}};
  Strings all;
  std::map<std::string, std::string> flagged;
  for (const imap::Response& response : session.run(R"(LIST "" "*")")) {
    const std::string flags = split(response.atoms, ")").front();
    if (!flags.starts_with("* list ") || has_text(flags, "\\noselect") ||
        has_text(flags, "\\nonexistent")) {
      continue;
    }
    all.push_back(response.last_word);
    for (const std::string& flag : split_list(flags, " (")) {
      flagged.emplace(flag, response.last_word);
    }
    if (has_text(flags, "\\junk") || is_named_junk(response.last_word)) {
      chosen.push_back({response.last_word, response.last_word});
    }
  }
  for (const std::string& name : account.folders) {
    auto found = std::ranges::find(all, lower(imap::wire_name(name)), lower);
    if (const auto meant = flagged.find(flag_meant_by(name));
        found == all.end() && meant != flagged.end()) {
      found = std::ranges::find(all, meant->second);
    }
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
    owed_ = empty ? Uids() : still_there(owed_);
    owed_before_ = owed_;
    Uids fresh;
    if (!empty) {
      find_new(fmt::format("{}:*", done_ + 1), done_ + 1, next == 0 ? UINT32_MAX : next - 1, fresh);
    }
    std::ranges::sort(fresh);
    // "n:*" matches the last message even when n is past it.
    std::erase_if(fresh, [&](Uid uid) { return uid <= done_; });
    for (std::size_t first = 0; first < fresh.size() && !withheld_.refuses_all(); first += window) {
      const auto uids = window_of(fresh, first);
      if (!look_at(uids)) {
        look_at_each(uids);
      }
    }
    if (next > done_ + 1 && !withheld_.refuses_all()) {
      done_ = next - 1;
      save();
    }
    withheld_.report(scan_->reader);
  }

  void read_owed() {
    if (!owed_before_.empty() && !withheld_.refuses_all()) {
      static_cast<void>(session_->run(folder_.examine()));
      look_at_each(owed_before_);
      withheld_.report(scan_->reader);
    }
  }

 private:
  /// Exchange refuses a command of more than 10,240 bytes, so they are asked for in windows.
  Uids still_there(const Uids& uids) {
    Uids present;
    for (std::size_t first = 0; first < uids.size(); first += window) {
      const auto asked = window_of(uids, first);
      const imap::Answer answer = session_->attempt("UID SEARCH UID " + list_of(asked));
      const Uids found = found_by(answer);
      std::ranges::copy_if(asked, std::back_inserter(present), [&](Uid uid) {
        return !answer.ok || answer.is_cut_short() || contains(found, uid);
      });
    }
    return present;
  }

  /// `range` runs from `low` to `high`. Yahoo searches only the newest thousand messages of a
  /// range, and says OK. Each half is then searched by itself.
  void find_new(const std::string& range, Uid low, Uid high, Uids& fresh) {
    const imap::Answer answer = session_->attempt(
        fmt::format("UID SEARCH UID {} SINCE {}", range, search_date(scan_->since)));
    if (answer.is_cut_short() && low < high) {
      const Uid middle = low + ((high - low) / 2);
      find_new(fmt::format("{}:{}", low, middle), low, middle, fresh);
      find_new(fmt::format("{}:{}", middle + 1, high), middle + 1, high, fresh);
    } else if (answer.ok && !answer.is_cut_short()) {
      std::ranges::copy(found_by(answer), std::back_inserter(fresh));
    } else {
      session_->fail(answer);
    }
  }

  void look_at_each(std::span<const Uid> uids) {
    for (std::size_t index = 0; index < uids.size() && !withheld_.refuses_all(); ++index) {
      look_at(uids.subspan(index, 1));
    }
  }

  /// They are owed until they are dealt with, whatever cuts the work short. Returns false, with
  /// nothing changed, if there are several and the server refuses them together.
  bool look_at(std::span<const Uid> uids) {
    const auto is_asked = [&](Uid uid) { return contains(uids, uid); };
    std::erase_if(owed_, is_asked);
    owed_.insert(owed_.end(), uids.begin(), uids.end());
    const Uid done_before = std::exchange(done_, std::max(done_, uids.back()));
    std::string source = name_of_message(uids.front());
    try {
      imap::Answer answer = glances(uids);
      Uids unseen(uids.begin(), uids.end());
      for (imap::Response& response : answer.responses) {
        const Uid uid = response.number_after("uid").value_or(0);
        if (response.body() != nullptr && std::erase(unseen, uid) != 0) {
          offer(uid, response, source);
        }
      }
      if (answer.ok || unseen.size() < uids.size()) {
        for (const Uid uid : unseen) {
          withheld_.add(name_of_message(uid), answer.ok ? "it gives no headers" : answer.words);
        }
      } else if (uids.size() == 1) {
        withheld_.add_refused(source, answer.words);
      } else {
        std::erase_if(owed_, is_asked);
        done_ = done_before;
        return false;
      }
    } catch (const Error& error) {
      save();
      throw Error(uids.size() == 1 ? error.at(source) : error);
    }
    save();
    return true;
  }

  /// Sets `source` to the message's name.
  void offer(Uid uid, imap::Response& response, std::string& source) {
    const Glance glance{mail::read_headers(*response.body()), join(response.strings, "\n")};
    ++tally_->looked_at;
    source = source_name(glance, folder_.name);
    const bool wanted = scan_->wants(glance);
    if (!wanted || (!withheld_.refuses_all() &&
                    download(uid, source, response.number_after("rfc822.size").value_or(0)))) {
      std::erase(owed_, uid);
      // Once it has given up on this folder, what is wanted stays owed.
      if (!withheld_.refuses_all()) {
        withheld_.note_success();
      }
    }
  }

  [[nodiscard]] std::string name_of_message(Uid uid) const {
    return fmt::format("message {} in {}", uid, folder_.name);
  }

  imap::Answer glances(std::span<const Uid> uids) {
    const auto command = [&](const char* structure) {
      return fmt::format(
          "UID FETCH {} (UID RFC822.SIZE {}BODY.PEEK[HEADER.FIELDS (FROM SUBJECT CONTENT-TYPE "
          "MESSAGE-ID REFERENCES IN-REPLY-TO {})])",
          list_of(uids), structure, mail::stamp_header);
    };
    // One malformed message can keep a server from giving the structure of any.
    imap::Answer answer = session_->attempt(command("BODYSTRUCTURE "));
    return answer.ok ? std::move(answer) : session_->attempt(command(""));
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
    answer.ok ? withheld_.add(source, "it gives nothing")
              : withheld_.add_refused(source, answer.words);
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
  Withheld withheld_;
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
