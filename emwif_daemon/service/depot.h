#pragma once

#include <functional>
#include <mutex>

#include "common/journal/parcel.h"
#include "emwif_daemon/service/guard.h"
#include "emwif_daemon/service/service.h"
#include "emwif_daemon/store/parcels.h"

namespace mwif::server {

struct DeliveryLimits {
  bool enabled = true;  ///< Otherwise it takes nothing new, and still hands out what it holds.
  int megabytes = 8192;
  int game_megabytes = 512;
};

/// Takes the players' encrypted emails in, and hands them out. Safe to use from several threads.
class Depot {
 public:
  /// `on_mail` is called once an email is owed. The store and the service must outlive the depot.
  Depot(const Store& store, Service& service, SigningKey key, DeliveryLimits limits,
        std::function<void()> on_mail);

  [[nodiscard]] bool is_open() const { return limits_.enabled; }

  /// The piece is stored durably first. Without one it only says how many it holds.
  [[nodiscard]] wire::HandedIn take(const wire::HandIn& hand_in, ByteView piece,
                                    const Guard& guard);
  [[nodiscard]] Signed<wire::Manifest> list(const Signed<wire::ParcelQuery>& query) const;
  [[nodiscard]] Bytes piece(const Signed<wire::PieceQuery>& query) const;

 private:
  /// Returns the sender's key.
  [[nodiscard]] PublicKey admit(const Situation& now,
                                const Signed<wire::Waybill>& signed_waybill) const;
  void check_former_holder(const Situation& now, const wire::Waybill& waybill,
                           const PublicKey& sender) const;
  /// Refuses a new parcel that its game has no room for, and changes nothing.
  void check_fits(const Situation& now, const wire::Waybill& waybill) const;
  void make_room(const Situation& now, std::int64_t bytes) const;
  [[noreturn]] void refuse_full_game(const Situation& now, const std::string& more) const;

  const Store* store_;
  Service* service_;
  SigningKey key_;
  DeliveryLimits limits_;
  std::function<void()> on_mail_;
  std::mutex admitting_;  ///< Two pieces must not count on the same room.
};

}  // namespace mwif::server
