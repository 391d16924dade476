#pragma once

// Looking back at the log and the board. An entry is named as "E12" or "12".

#include "mwif_pbem/api/line.h"
#include "mwif_pbem/play/review/named_saves.h"

namespace mwif::api {

/// What is not set does not limit it.
struct LogStretch {
  std::string turn{};  ///< A number from 1, or a date.
  std::optional<int> impulse{};
  std::string from{};
  std::string to{};
  std::string since{};  ///< A named save.
};

struct LogRequest {
  LogStretch stretch{};
  std::string player{};
  std::string unit{};
  std::string code{};
  bool flagged = false;
  bool through_fog = false;     ///< With what a refereed game hides from this player.
  bool recent = false;          ///< From the other players' latest moves on.
  std::optional<int> newest{};  ///< Only so many, from the end.
};

struct Log {
  std::vector<Line> lines;
  Digest head;
};

/// Entries in the published form, with "#" before a remark.
struct Listed {
  Strings entries;
};

struct UnitFilter {
  std::string owner{};
  std::string place{};
  std::string unit{};
};

struct BoardRequest {
  std::string at{};
  std::string save{};
  UnitFilter filter{};
};

struct Unit {
  Piece piece;
  std::string name;   ///< "" where it has none.
  std::string place;  ///< Its own, or its task force's.
  /// These three are in words.
  std::string shown;
  std::string owner;
  std::string whereabouts;
  /// Each is "" where it is not known.
  std::string type{};
  std::string cost{};
  std::string strength{};
};

struct BoardState {
  std::optional<std::int64_t> entry;  ///< The last that it shows. A plan's board has none.
  std::string heading;
  std::optional<BoardView> map;  ///< A refereed game has this, in place of all below.
  std::vector<Unit> units;
  std::map<std::string, std::string> facts;
  std::string why_empty;
};

struct ReplayRequest {
  LogStretch stretch{};
  bool back = false;
};

struct ReplayStep {
  std::vector<Line> lines;
  Strings changes;
};

struct Replayed {
  bool backwards = false;
  std::vector<ReplayStep> steps;
  std::int64_t entry = 0;  ///< The last in force afterwards.
  std::vector<Unit> units;
};

struct SaveRequest {
  std::string name{};
  std::string at{};  ///< For a new one. By default, the log's end.
};

struct NamedSave {
  saves::Save save;
  std::optional<std::size_t> behind{};  ///< In a list: how many entries it lacks.
};

struct SaveList {
  std::vector<NamedSave> saves;
};

struct SaveChange {
  NamedSave save;
  std::optional<std::int64_t> was_at{};
  std::optional<Replayed> caught_up{};  ///< It has no steps where the save was up to date.
};

struct ExportRequest {
  Path into{};  ///< The folder for files that are not named. By default, export/ in the game's.
  Path csv{};
  Path html{};
  bool evidence = false;
  Path evidence_file{};
};

/// An empty path was not written.
struct Exported {
  Path csv;
  Path html;
  Path evidence;
};

struct Compacted {
  std::size_t freed = 0;  ///< In bytes.
};

struct BringBackRequest {
  std::string name{};  ///< An attachment's. With none, all come back.
};

struct BroughtBack {
  std::vector<Path> files;
};

struct CodesRequest {
  std::string word{};
};

struct EntryCode {
  std::string code;
  std::string about;
  bool derived = false;  ///< Only the tool writes it.
  std::string form;
  std::vector<Field> fields;
};

struct CodeList {
  std::vector<EntryCode> codes;
};

struct ViewRequest {
  Path file{};
};

struct VassalFile {
  ModuleInfo module;
  std::string summary;
  ChatSteps steps;
};

}  // namespace mwif::api
