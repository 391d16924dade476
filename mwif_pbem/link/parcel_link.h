#pragma once

#include "common/journal/parcel.h"
#include "mwif_pbem/folder/folder.h"
#include "mwif_pbem/folder/progress.h"
#include "mwif_pbem/link/http_client.h"

namespace mwif {

/// A folder's dealings with the dice server about the emails that it carries. The folder must
/// outlive it.
class ParcelLink {
 public:
  ParcelLink(const Folder& folder, Progress progress)
      : folder_(&folder), progress_(std::move(progress)), http_(folder.server()) {}

  /// Sends the pieces that the server lacks, and returns its docket.
  [[nodiscard]] Signed<wire::Docket> hand_in(const Signed<wire::Waybill>& waybill,
                                             ByteView payload);
  /// It fills in the game and the seat. The answer bears the server's signature.
  [[nodiscard]] Signed<wire::Manifest> ask(wire::ParcelQuery query);
  /// Goes on where an earlier try has stopped. Rejects a piece that is not the waybill's as
  /// "altered", and one that the server says it lacks as "withheld".
  [[nodiscard]] Bytes download(const wire::Waybill& waybill);
  /// Deletes the pieces that downloads have left.
  void clear_downloads() const;

 private:
  [[nodiscard]] wire::Reply post(std::string_view route, std::string_view body);
  [[nodiscard]] wire::HandedIn send_piece(const Signed<wire::Waybill>& waybill, std::size_t place,
                                          ByteView piece);
  [[nodiscard]] Bytes fetch_piece(const wire::Waybill& waybill, std::size_t place);
  [[nodiscard]] Path downloads() const { return folder_->path() / "collecting"; }

  const Folder* folder_;
  Progress progress_;
  HttpClient http_;
};

}  // namespace mwif
