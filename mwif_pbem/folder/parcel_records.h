// What a folder remembers of the emails that the dice server carries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/journal/parcel.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::parcel_records {

/// An email that the dice server has signed for.
struct Handed {
  Format format{};
  std::int64_t order = 0;  ///< Later ones have a higher one.
  std::string name{};      ///< Of its files.
  std::string subject{};
  Serial done = 0;  ///< Of its last packet, if it has any.
  Signed<wire::Waybill> waybill{};
  Signed<wire::Docket> docket{};
  Seats collected{};  ///< Those who have signed for it.

  [[nodiscard]] const Digest& id() const { return docket.document.parcel; }

  MWIF_FIELDS(format, order, name, subject, done, waybill, docket, collected)
};

/// Oldest first.
[[nodiscard]] std::vector<Handed> handed(const Folder& folder);
void keep(Folder& folder, const Handed& email);
void forget(Folder& folder, const Handed& email);

/// The last parcel of the server's list that needs no second look.
struct Bookmark {
  Format format{};
  std::int64_t number = 0;
  Digest trail{};

  MWIF_FIELDS(format, number, trail)
};

[[nodiscard]] std::optional<Bookmark> bookmark(const Folder& folder);
void set_bookmark(Folder& folder, const Bookmark& place);

enum class Seen : std::uint8_t {
  payload,  ///< It has been here, by whatever way.
  listing,  ///< The server has listed the parcel.
  fault,    ///< The player has been told that the server keeps or has changed the parcel.
};

[[nodiscard]] bool has_seen(const Folder& folder, Seen what, const Digest& hash);
/// Does nothing in a game whose players send their own emails.
void note_seen(Folder& folder, Seen what, const Digest& hash);

}  // namespace mwif::parcel_records
