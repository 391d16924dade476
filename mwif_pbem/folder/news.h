#pragma once

#include "common/platform/files.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/folder/section.h"
#include "mwif_pbem/folder/shown_message.h"
#include "mwif_pbem/folder/stored_log.h"

namespace mwif {

/// An email in DIR/outbox/ or DIR/sent/.
struct WrittenEmail {
  Path message;
  Path attachment;
  Strings to;
  std::string subject;
  std::string problem;  ///< Why it has not been taken.
  bool sent = false;
  bool by_server = false;  ///< The dice server has taken it.
  bool spare = false;      ///< An invitation whose code does as well.
};

/// What happened on the way to a command's result. It holds even when the command then fails.
struct News {
  std::vector<Section> chapters{};  ///< What has newly entered the log.
  Strings changes{};                ///< Disputes, proposals and their outcomes, in sentences.
  std::vector<WrittenEmail> emails{};
  std::vector<WrittenEmail> sent{};  ///< Each with those for whom SMTP took it.
  std::vector<Error> unsent{};       ///< Why it took no more. The command's own work stands.
  Strings notices{};                 ///< The text of each of `noted`.
  std::vector<Error> problems{};     ///< Emails that were refused.
  bool draft_set_aside = false;
  Progress progress = unwatched;  ///< Hears of long jobs while they run.
  Notices noted{};
  std::vector<ShownMessage> messages{};  ///< The other players' new ones.

  void tell(std::string code, Prose message) {
    notices.push_back(message.text());
    noted.push_back({std::move(code), std::move(message)});
  }
  void tell(const Notices& all) {
    for (const Notice& notice : all) {
      tell(notice.code, notice.message);
    }
  }
  void tell_each(const std::string& code, const Strings& texts) {
    for (const std::string& message : texts) {
      tell(code, message);
    }
  }
};

}  // namespace mwif
