#pragma once

#include "common/platform/files.h"
#include "mwif_pbem/game/record.h"
#include "mwif_pbem/game/section.h"

namespace mwif {

/// An email that is waiting in the outbox.
struct WrittenEmail {
  Path message;
  Path attachment;
  Strings to;
  std::string subject;
};

/// What happened on the way to a command's result. It holds even when the command then fails.
struct News {
  std::vector<Section> chapters;  ///< What has newly entered the log.
  std::vector<WrittenEmail> emails;
  Strings notices;
  std::vector<Error> problems;  ///< Emails that were refused.
  bool draft_set_aside = false;
};

}  // namespace mwif
