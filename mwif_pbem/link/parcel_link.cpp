#include "mwif_pbem/link/parcel_link.h"

#include <fmt/format.h>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "mwif_pbem/link/server_queries.h"

namespace mwif {
namespace {

/// So many pieces are not worth resuming.
constexpr std::size_t few_pieces = 2;

}  // namespace

wire::Reply ParcelLink::post(std::string_view route, std::string_view body) {
  wire::Reply reply = post_patiently(http_, route, body);
  // Release 0.1.0 refuses a large body before it looks at the route.
  if (contains(Strings{"no-route", "too-large"}, problem_code(reply))) {
    refuse(wire::no_delivery, "the dice server is too old to carry emails",
           prose("Ask its operator to upgrade, or see {}.", Act::propose_move));
  }
  return reply;
}

wire::HandedIn ParcelLink::send_piece(const Signed<wire::Waybill>& waybill, std::size_t place,
                                      ByteView piece) {
  Bytes body = encode(wire::HandIn{waybill, static_cast<int>(place)}) + "\n";
  body += piece;
  return body_of<wire::HandedIn>(http_, post(wire::hand_in_route, body));
}

Signed<wire::Docket> ParcelLink::hand_in(const Signed<wire::Waybill>& waybill, ByteView payload) {
  const wire::Waybill& given = waybill.document;
  const std::size_t pieces = given.pieces.size();
  wire::HandedIn taken = pieces > few_pieces ? send_piece(waybill, 0, {}) : wire::HandedIn();
  for (std::size_t sends = 0; !taken.docket; ++sends) {
    const auto place = static_cast<std::size_t>(taken.pieces);
    if (place >= pieces || sends > 2 * pieces) {
      try_later("server-error", "the dice server does not keep the pieces of this email",
                "Try again later, or tell its operator.");
    }
    if (pieces > 1) {
      progress_("Sending the email", place, pieces);
    }
    taken = send_piece(waybill, place, wire::piece_of(payload, place));
  }
  const wire::Docket& docket = taken.docket->document;
  if (!taken.docket->is_by(folder_->server_key()) ||
      encode(docket) !=
          encode(
              wire::Docket{{}, given.game, hash_of(given), given.written, given.to, docket.time})) {
    reject("bad-docket", "the dice server has not signed for the email that it was given",
           "Tell its operator.");
  }
  if (pieces > 1) {
    progress_("Sending the email", pieces, pieces);
  }
  return std::move(*taken.docket);
}

Signed<wire::Manifest> ParcelLink::ask(wire::ParcelQuery query) {
  query.game = folder_->terms().id();
  query.seat = folder_->seat();
  auto manifest = body_of<Signed<wire::Manifest>>(
      http_, post(wire::parcels_route, encode(sign(query, folder_->identity().signing()))));
  if (!manifest.is_by(folder_->server_key()) || manifest.document.query != hash_of(query)) {
    reject("bad-manifest",
           "the dice server's list of emails is not signed by it, or answers another question",
           "Tell its operator.");
  }
  const auto& listed = manifest.document.parcels;
  // Each of several daemons can let one past the limit.
  if (listed.size() > limits::parcels_a_query ||
      std::ranges::any_of(listed, [](const wire::ListedParcel& each) {
        return each.number > 2 * std::int64_t{limits::parcels_a_game};
      })) {
    reject("bad-manifest", "the dice server lists more emails than a game can have",
           "Tell its operator.");
  }
  return manifest;
}

Bytes ParcelLink::fetch_piece(const wire::Waybill& waybill, std::size_t place) {
  const wire::PieceQuery query{
      {}, waybill.game, folder_->seat(), hash_of(waybill), static_cast<int>(place)};
  wire::Reply reply = post(wire::piece_route, encode(sign(query, folder_->identity().signing())));
  if (problem_code(reply) == "no-parcel") {
    reject("withheld", "lists it, and does not hand it over");
  }
  if (reply.status != wire::ok) {
    http_.fail(reply);
  }
  if (!waybill.has_piece(place, reply.body)) {
    reject("altered",
           "has altered or swapped it: these are not the bytes that its sender signed for");
  }
  return std::move(reply.body);
}

Bytes ParcelLink::download(const wire::Waybill& waybill) {
  const std::size_t pieces = waybill.pieces.size();
  Bytes payload;
  for (std::size_t place = 0; place < pieces; ++place) {
    const Path kept = downloads() / waybill.pieces[place].text();
    Bytes piece = path_exists(kept) ? read_start(kept, limits::piece_bytes) : "";
    if (!waybill.has_piece(place, piece)) {
      piece = fetch_piece(waybill, place);
      if (place + few_pieces < pieces) {
        make_folder(downloads());
        write_file(kept, piece);
      }
    }
    payload += piece;
    if (pieces > 1) {
      progress_("Collecting an email", place + 1, pieces);
    }
  }
  return payload;
}

void ParcelLink::clear_downloads() const { remove_tree(downloads()); }

}  // namespace mwif
