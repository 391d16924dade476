#pragma once

// Checks each VASSAL file of the log against those before it. It only ever flags, and where honest
// play could explain a difference, it says "not checked" instead.

#include "mwif_pbem/vassal/reading.h"

namespace mwif::vassal {

struct FileLink {
  std::string key;   ///< By which its reading is found.
  std::string name;  ///< "Anna's war.vlog".

  MWIF_FIELDS(key, name)
};

/// What the next file should follow on from.
struct Thread {
  std::vector<FileLink> heads;       ///< Any one of them.
  std::optional<FileLink> last_log;  ///< Its steps are not shown again, even after a save.
  std::string doubt;                 ///< Why an honest file might follow from none.
  bool forked = false;               ///< Someone has yet to merge the saves of several players.

  MWIF_FIELDS(heads, last_log, doubt, forked)
};

/// All that the checks remember of the log so far.
struct Chain {
  Format format;
  Thread thread;
  std::optional<Digest> sealed_phase;  ///< The last simultaneous phase.
  Thread before_sealed_phase;
  std::vector<FileLink> sealed_tips;   ///< Each player's last file in it.
  std::string amended_phase;           ///< Where the last amendment came.
  Strings releases;                    ///< Of VASSAL, that have been met.
  std::optional<FileLink> last_named;  ///< The last file that said which module it is for.

  MWIF_FIELDS(format, thread, sealed_phase, before_sealed_phase, sealed_tips, amended_phase,
              releases, last_named)
};

/// Who wrote a packet, and when.
struct Authorship {
  std::string player;
  std::string phase;                   ///< Any text that tells it from the phases around it.
  std::optional<Digest> sealed_phase;  ///< Its id, if it is simultaneous.
  bool has_teammate = false;
  bool amends = false;
};

/// The reading of a file that the chain links to.
using ReadingFinder = std::function<std::shared_ptr<const Reading>(const std::string& key)>;

/// Is shown one packet's items in order, and then takes the chain past it.
class ChainReview {
 public:
  /// It refers to `chain`, which must outlive it.
  ChainReview(Chain& chain, Authorship author, ReadingFinder find);

  [[nodiscard]] FileNote on_file(const std::string& name, const std::string& key,
                                 const Reading& reading, bool disclosed);
  void on_missing_file(const std::string& name);
  void on_secret_file();
  void on_typed_move();
  void finish();

 private:
  /// Returns the steps that an earlier file had.
  [[nodiscard]] std::set<std::size_t> compare(const Reading& reading, bool disclosed,
                                              FileNote& note);
  /// Returns whether it has the same module as the file before it, in the same version.
  bool compare_modules(const Reading& reading, FileNote& note);
  /// Why a difference proves nothing, or "".
  [[nodiscard]] std::string excuse_for(const Reading& reading, bool disclosed) const;
  void cast_doubt(std::string reason);
  void finish_sealed();

  Chain* chain_;
  Authorship author_;
  ReadingFinder find_;
  Thread thread_;
  bool has_file_ = false;
  bool parted_ = false;  ///< A file of this packet has not followed on.
};

}  // namespace mwif::vassal
