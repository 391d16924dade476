#include "mwif_pbem/post/in/server_collection.h"

#include <fmt/format.h>

#include <set>

#include "common/base/error.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/parcel_records.h"
#include "mwif_pbem/link/parcel_link.h"

namespace mwif {
namespace {

using parcel_records::Seen;

class Collector {
 public:
  Collector(Folder& folder, bool rescan, Sorter& sorter, News& news)
      : folder_(&folder),
        rescan_(rescan),
        sorter_(&sorter),
        news_(&news),
        link_(folder, news.progress) {}

  void run() {
    const std::optional<parcel_records::Bookmark> start =
        rescan_ ? std::nullopt : parcel_records::bookmark(*folder_);
    std::int64_t last = resume_from(start);
    for (bool more = true; more;) {
      const wire::Manifest& page = manifest_.document;
      const std::int64_t before = last;
      for (const wire::ListedParcel& listed : page.parcels) {
        if (listed.number > last) {
          last = listed.number;
          visit(listed);
        }
      }
      more = page.more && last > before && !forged_;
      if (more || !receipts_.empty()) {
        manifest_ =
            link_.ask({.from = more ? last + 1 : 0, .collected = std::exchange(receipts_, {})});
      }
    }
    check_followed();
    folder_->atomically([&] {
      for (const Digest& id : listed_) {
        parcel_records::note_seen(*folder_, Seen::listing, id);
      }
      if (settled_) {
        parcel_records::set_bookmark(*folder_, *settled_);
      }
    });
    link_.clear_downloads();
    if (dropped_ > 0) {
      news_->tell("parcels-dropped",
                  prose("The dice server no longer has {emails} of this game. If you lack one, "
                        "another player can send the whole game: {}",
                        counted(dropped_, "old email"),
                        in_full({Act::send_briefing, {folder_->seat().text()}})));
    }
  }

 private:
  /// A server that is new, or was put back to an old copy, numbers its parcels otherwise, or has
  /// forgotten what was signed for.
  std::int64_t resume_from(const std::optional<parcel_records::Bookmark>& place) {
    if (place) {
      manifest_ = link_.ask({.from = place->number});
      if (const auto& listed = manifest_.document.parcels;
          !listed.empty() && listed.front().trail == place->trail &&
          (manifest_.document.owed == 0 || manifest_.document.owed > place->number)) {
        return place->number;
      }
    }
    manifest_ = link_.ask({.from = 1});
    return 0;
  }

  void visit(const wire::ListedParcel& listed) {
    const Digest id = hash_of(listed.waybill.document);
    listed_.insert(id);
    // Its event may be newer than the journal was a moment ago.
    const bool settled =
        listed.waybill.document.event <= folder_->state().serial() && take(listed, id);
    unsettled_ = unsettled_ || !settled;
    if (!unsettled_) {
      settled_ = {{}, listed.number, listed.trail};
    }
  }

  /// Returns false where it must be looked at again.
  bool take(const wire::ListedParcel& listed, const Digest& id) {
    const wire::Waybill& waybill = listed.waybill.document;
    if (!is_genuine(listed.waybill)) {
      if (!std::exchange(forged_, true)) {
        accuse(
            "swapped", id,
            "the dice server has swapped or forged an email: it lists one that no player of this "
            "game has signed for you",
            to_json(manifest_));
      }
      return false;
    }
    const Event event = journal::event(*folder_, waybill.event);
    const bool own = journal::is_own(*folder_, event);
    const std::string name = fmt::format("{}'s {} email {}", event.receipt.document.player,
                                         name_of(waybill.kind), waybill.event);
    if (!own && waybill.follows) {
      followed_.emplace_back(event.receipt.document.player, *waybill.follows);
    }
    if (rescan_ || !parcel_records::has_seen(*folder_, Seen::payload, waybill.hash)) {
      if (listed.dropped) {
        return note_dropped(listed, id, own, name);
      }
      if (!download(waybill, id, name)) {
        return false;
      }
    }
    if (!own && !listed.collection) {
      receipts_.push_back(sign(wire::Collection{{}, waybill.game, id, folder_->seat()},
                               folder_->identity().signing()));
    }
    return true;
  }

  [[nodiscard]] bool is_genuine(const Signed<wire::Waybill>& signed_waybill) const {
    const wire::Waybill& waybill = signed_waybill.document;
    try {
      waybill.check_shape();
    } catch (const Error&) {
      return false;
    }
    const Event event = journal::event(*folder_, waybill.event);
    return waybill.game == folder_->terms().id() && event.seat() == waybill.from &&
           signed_waybill.is_by(event.receipt.document.player_key) &&
           (waybill.from == folder_->seat() || contains(waybill.to, folder_->seat()));
  }

  bool download(const wire::Waybill& waybill, const Digest& id, const std::string& name) {
    Bytes payload;
    try {
      payload = link_.download(waybill);
    } catch (const Error& error) {
      if (error.code() != "altered" && error.code() != "withheld") {
        throw;
      }
      accuse(error.code(), id, fmt::format("{}: the dice server {}", name, error.what()),
             to_json(manifest_));
      return false;
    }
    // Otherwise its sender could have another player's email taken for one that has been here.
    if (sha256(payload) != waybill.hash) {
      news_->problems.emplace_back(Fault::verification, "false-waybill",
                                   name + " is not what its sender told the dice server");
      return true;
    }
    // A bad one is its sender's, and is reported once. One of a newer format waits for an upgrade.
    if (sorter_->sort_payload(name + ", as they handed it to the dice server",
                              std::move(payload)) == newer_format) {
      return false;
    }
    parcel_records::note_seen(*folder_, Seen::payload, waybill.hash);
    return true;
  }

  bool note_dropped(const wire::ListedParcel& listed, const Digest& id, bool own,
                    const std::string& name) {
    const auto& collection = listed.collection;
    if (own || folder_->me().is_spectator() || folder_->is_retired() ||
        (collection && collection->document.parcel == id &&
         collection->is_by(folder_->identity().keys().signing))) {
      ++dropped_;
    } else {
      accuse("withheld", id, name + ": the dice server has dropped it before you collected it",
             to_json(manifest_));
    }
    return true;
  }

  /// Each waybill has the server's docket for its sender's email before it.
  void check_followed() {
    for (const auto& [sender, signed_docket] : followed_) {
      const wire::Docket& docket = signed_docket.document;
      if (!listed_.contains(docket.parcel) &&
          !parcel_records::has_seen(*folder_, Seen::listing, docket.parcel) &&
          docket.game == folder_->terms().id() && contains(docket.to, folder_->seat()) &&
          docket.written >= std::max(folder_->state().moved, folder_->me().since) &&
          signed_docket.is_by(folder_->server_key())) {
        accuse(unlisted_parcel, docket.parcel,
               fmt::format("the dice server has lost or withholds an email of {}'s: it signed for "
                           "it on {}, and does not list it for you",
                           sender, docket.time.day()),
               Json::object({{"docket", to_json(signed_docket)}}));
      }
    }
  }

  /// After the first time it is only a warning, so that the game can go on by other ways.
  void accuse(const std::string& code, const Digest& id, const std::string& message,
              const Json& proof) {
    if (parcel_records::has_seen(*folder_, Seen::fault, id)) {
      news_->tell("server-" + code, "Warning: " + message + ".");
      return;
    }
    news_->problems.emplace_back(
        Fault::verification, code, message,
        folder_->keep_evidence("server-" + code + ".json", proof.text()) +
            prose("Ask the sender to send it by hand from their sent/ folder, and tell the "
                  "server's operator. {} takes the game to another server.",
                  Act::propose_move));
    parcel_records::note_seen(*folder_, Seen::fault, id);
  }

  Folder* folder_;
  bool rescan_;
  Sorter* sorter_;
  News* news_;
  ParcelLink link_;
  Signed<wire::Manifest> manifest_;
  std::vector<Signed<wire::Collection>> receipts_;
  std::set<Digest> listed_;
  std::vector<std::pair<std::string, Signed<wire::Docket>>> followed_;
  std::optional<parcel_records::Bookmark> settled_;
  bool unsettled_ = false;
  bool forged_ = false;
  std::size_t dropped_ = 0;
};

}  // namespace

void collect_from_server(Folder& folder, bool rescan, Sorter& sorter, News& news) {
  try {
    Collector(folder, rescan, sorter, news).run();
  } catch (const Error& error) {
    if (error.code() != wire::no_delivery) {
      throw;
    }
    news.tell(error.code(), prose("Note that {}. {}", error.message(), error.advice()));
  }
}

}  // namespace mwif
