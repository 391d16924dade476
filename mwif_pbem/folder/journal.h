#pragma once

// A player's copy of the journal.

#include "common/journal/apply.h"
#include "common/journal/throw_text.h"
#include "mwif_pbem/folder/folder.h"

namespace mwif::journal {

/// Appends the next event, or compares one that is already held. Returns whether it was new.
/// A fork or a false receipt is rejected, and kept as evidence against the server.
bool take(Folder& folder, const CheckedEvent& next);

/// The key that must have signed the receipt of an event that the journal holds, or that comes
/// next.
[[nodiscard]] PublicKey server_key_for(const Folder& folder, const Event& event);

/// The name of the folder's text that holds the pin of the server which the game has just left.
inline constexpr std::string_view left_server = "left server";

/// The key of the server that the game has last left, if that was another.
[[nodiscard]] std::optional<PublicKey> former_server_key(const Folder& folder);

/// Rejects an event which that server has receipted in place of the move or after it.
void check_not_left_out(Folder& folder, const CheckedEvent& event);

/// Whether this player made it, and not another holder of their seat.
[[nodiscard]] bool is_own(const Folder& folder, const Event& event);

/// Saves what proves the server false, and throws `error` with a hint that says where.
[[noreturn]] void accuse_server(Folder& folder, const Error& error, const Json& proof);

/// Refuses a serial that the journal lacks.
[[nodiscard]] Event event(const Folder& folder, Serial serial);
[[nodiscard]] std::vector<Event> events(const Folder& folder, Serial first, Serial last);
/// As it is stored, for a caller that passes it on or decodes it on another core.
[[nodiscard]] Bytes encoded_event(const Folder& folder, Serial serial);
/// Whether the journal has just these bytes as that event. It checked them when it took them.
[[nodiscard]] bool holds(const Folder& folder, Serial serial, ByteView event);
/// The size of the events from `first` on, as JSON.
[[nodiscard]] std::size_t bytes_from(const Folder& folder, Serial first);
/// This player's events after `serial`.
[[nodiscard]] std::vector<Event> own_events_after(const Folder& folder, Serial serial);
/// The same without their throws in the present phase, which can be many.
[[nodiscard]] std::vector<Event> own_events_besides_draft(const Folder& folder, Serial serial);
/// The rolls and draws that are not sealed from any player.
[[nodiscard]] std::vector<Serial> public_dice(const Folder& folder);
/// The seat's last event before `serial`, or 0.
[[nodiscard]] Serial last_of_before(const Folder& folder, Seat seat, Serial serial);

/// The first and the last event that this player has made, or 0.
[[nodiscard]] Serial first_own(const Folder& folder);
[[nodiscard]] Serial last_own(const Folder& folder);
[[nodiscard]] std::optional<Serial> answer_to(const Folder& folder, const Request& request);
/// The event with which the packet of `done` entered the log, unless it is still sealed.
/// For one that never will, it is `done` itself.
[[nodiscard]] std::optional<Serial> logged_by(const Folder& folder, Serial done);
/// Whether `seat` has made a request on the log since `serial`. Orders are not made on it.
[[nodiscard]] bool has_acted_after(const Folder& folder, Seat seat, Serial serial);
/// What the event caused to be announced.
[[nodiscard]] Strings announcements(const Folder& folder, Serial serial);

/// The openings that this player holds for an event: those that the server sent them, and those of
/// a phase or a game that has ended.
[[nodiscard]] Openings openings_for(const Folder& folder, Serial serial);
/// A row of the table `secrets`.
[[nodiscard]] std::vector<Opening> decrypted_openings(const Folder& folder, ByteView secrets);

/// Those of this player's events in the present phase.
[[nodiscard]] Openings own_openings(const Folder& folder);

/// The name of the number that says up to which event the server has released its openings.
inline constexpr std::string_view released_through = "released";
/// The same for the last event that the server had from a player, whose openings it can lack.
inline constexpr std::string_view handed_through = "handed";
/// Whether the server gives this player its secrets at the end. A spectator gets none.
[[nodiscard]] bool may_uncover(const Folder& folder);
/// Whether the game is over, and the folder has fetched what the server releases then.
[[nodiscard]] bool is_released(const Folder& folder);

/// The throw, opened if this player can.
[[nodiscard]] Throw throw_at(const Folder& folder, Serial serial);
/// A `done` event's decision. Refuses one that is still sealed from this player.
[[nodiscard]] Decision decision_at(const Folder& folder, Serial serial);

}  // namespace mwif::journal
