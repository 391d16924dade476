#pragma once

// What every call returns beside its own result.

#include "mwif_pbem/api/line.h"
#include "mwif_pbem/api/overview.h"

namespace mwif::api {

struct ChapterLine {
  Prose text;
  std::optional<Line> line{};  ///< The entry that it tells of, if it is just one.
};

/// A short account of a packet that has newly entered the log.
struct Chapter {
  std::string title;
  bool own = false;  ///< The player wrote it. Its lines are then only those that had no effect.
  std::vector<ChapterLine> lines;
  Strings announcements;
};

/// What happened on the way to a result. It holds even where the call then failed.
struct Report {
  Notices notices;
  std::vector<Prose> changes;  ///< Disputes, proposals and their outcomes.
  std::vector<Chapter> chapters;
  std::vector<Line> flagged;       ///< All flagged entries of those chapters.
  std::vector<Line> vassal_files;  ///< The other players' VASSAL files in them.
  bool may_mail = false;           ///< The call is one that can write emails.
  std::vector<WrittenEmail> emails;
  std::vector<WrittenEmail> sent;      ///< Each with those for whom the mail server took it.
  std::vector<Error> unsent;           ///< Why it took no more. The call's own work stands.
  std::vector<ShownMessage> messages;  ///< The other players' new ones.

  [[nodiscard]] bool empty() const;
  /// Adds what a later call has reported.
  void add(Report later);
};

/// A request's `confirm` for a caller with nobody to ask.
inline constexpr const char* unasked = "unasked";

/// The call has done nothing that is final, since the player should be asked first.
struct Confirmation {
  Notices doubts;
  /// To go on, make the same call with this as its `confirm`. If the doubts or the game have
  /// changed by then, that call asks again.
  std::string token;
};

/// The same call had taken place before, and its result was never acknowledged.
struct Repeat {
  std::string call;
  std::optional<Serial> serial{};  ///< Its event, if it made one.
};

/// A cheat matters more than bad input, and that more than a delay.
[[nodiscard]] const Error& gravest(const std::vector<Error>& problems);

/// Inside a `catch`: any `std::exception`, as a problem to report.
[[nodiscard]] Error caught_error();

struct Outcome {
  Report news;
  std::vector<Error> problems;  ///< Empty where all went well.
  std::optional<Confirmation> confirmation;
  std::optional<Repeat> repeat;
  std::optional<Overview> standing;  ///< After a call that can change whose move it is.

  /// Throws the gravest problem, or else says why there is no result.
  [[noreturn]] void fail() const;
};

template <class Result>
struct Reply : Outcome {
  /// Problems can stand beside it, as when one email of several is false.
  std::optional<Result> result;

  /// For a caller that expects success, and wants an `Error` otherwise.
  Result value() const {  // NOLINT(modernize-use-nodiscard): it is also called just to check
    if (!result || !problems.empty()) {
      fail();
    }
    return *result;
  }
};

struct Nothing {};

}  // namespace mwif::api
