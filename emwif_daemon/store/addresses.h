#pragma once

// Who wants mail. A mailbox is known here only by its tag.

#include "common/base/codec.h"
#include "common/base/time.h"
#include "emwif_daemon/store/database.h"

namespace mwif::server {

enum class Wish : std::uint8_t { unknown, yes, no };
constexpr std::array<std::string_view, 3> names(Wish /*tag*/) { return {"unknown", "yes", "no"}; }

struct Consent {
  Wish wish{};
  bool asked = false;  ///< It has had its one confirmation email.
  int refusals = 0;    ///< In a row, by mail servers.
  Time refused_at;
};

/// An address that mail servers have refused rests for a week, and after three refusals for good.
[[nodiscard]] bool is_shunned(const Consent& consent, Time now);

namespace addresses {

[[nodiscard]] std::optional<Consent> find(const Database& database, const std::string& tag);
/// The same, and from now on the tag's links work.
[[nodiscard]] Consent enrol(const Database& database, const std::string& tag);

/// The same for one spelling of a mailbox, such as anna+war@, which has refusals of its own.
[[nodiscard]] Consent enrol_spelling(const Database& database, const std::string& tag,
                                     const std::string& mailbox);
[[nodiscard]] bool is_any_shunned(const Database& database, const std::string& mailbox, Time now);

/// Whoever answers has a mailbox that works, so the refusals of all its spellings are forgotten.
void set_wish(const Database& database, const std::string& tag, Wish wish);
void note_asked(const Database& database, const std::string& tag);
void note_refusal(const Database& database, const std::string& tag, Time now);
void clear_refusals(const Database& database, const std::string& tag);

}  // namespace addresses
}  // namespace mwif::server
