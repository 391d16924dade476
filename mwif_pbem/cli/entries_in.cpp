#include "mwif_pbem/cli/entries_in.h"

#include "common/platform/text_file.h"

namespace mwif::cli {

WrittenEntries entries_in(Session& session, const Options& options) {
  const Vocabulary words = session.folder().words();
  return options.file.empty() ? read_entries(words, options.entries)
                              : read_log_file(words, read_text_file(options.file), options.file,
                                              session.news().notices);
}

}  // namespace mwif::cli
