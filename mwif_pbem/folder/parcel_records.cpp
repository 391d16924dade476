#include "mwif_pbem/folder/parcel_records.h"

#include <array>

#include "common/base/error.h"

namespace mwif::parcel_records {
namespace {

constexpr const char* handed_prefix = "parcel handed ";
constexpr const char* bookmark_name = "parcel bookmark";

std::string seen_name(Seen what, const Digest& hash) {
  constexpr std::array prefixes = {"parcel payload ", "parcel listed ", "parcel fault "};
  return prefixes.at(static_cast<std::size_t>(what)) + hash.text();
}

}  // namespace

std::vector<Handed> handed(const Folder& folder) {
  std::vector<Handed> all;
  for (const std::string& name : folder.names_from(handed_prefix)) {
    all.push_back(within(name, [&] { return decode<Handed>(folder.text(name)); }));
  }
  std::ranges::sort(all, {}, &Handed::order);
  return all;
}

void keep(Folder& folder, const Handed& email) {
  folder.set_text(handed_prefix + email.id().text(), encode(email));
}

void forget(Folder& folder, const Handed& email) {
  folder.set_text(handed_prefix + email.id().text(), "");
}

std::optional<Bookmark> bookmark(const Folder& folder) {
  const std::string stored = folder.text(bookmark_name);
  return stored.empty()
             ? std::nullopt
             : std::optional(within(bookmark_name, [&] { return decode<Bookmark>(stored); }));
}

void set_bookmark(Folder& folder, const Bookmark& place) {
  folder.set_text(bookmark_name, encode(place));
}

bool has_seen(const Folder& folder, Seen what, const Digest& hash) {
  return folder.number(seen_name(what, hash)) != 0;
}

void note_seen(Folder& folder, Seen what, const Digest& hash) {
  if (folder.terms().charter().server_delivery && !has_seen(folder, what, hash)) {
    folder.set_number(seen_name(what, hash), 1);
  }
}

}  // namespace mwif::parcel_records
