#pragma once

#include <cstddef>

/// Every bound on input. docs/limits.md lists them. Those that `admit` uses are part of a
/// game's semantics: changing one needs a new semantics version.
namespace mwif::limits {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = kib * kib;

inline constexpr std::size_t json_depth = 32;
inline constexpr std::size_t json_values = 400'000;
inline constexpr std::size_t json_members = 10'000;

inline constexpr std::size_t min_players = 2;
inline constexpr std::size_t max_players = 8;
inline constexpr int spectators = 20;
/// Players, and all who have ever watched.
inline constexpr std::size_t roster = 60;
inline constexpr int turns = 1000;
inline constexpr int remind_days = 365;
inline constexpr int notice_days = 365;
inline constexpr std::size_t name_bytes = 60;
inline constexpr std::size_t label_bytes = 100;
inline constexpr std::size_t sentence_bytes = 400;
inline constexpr std::size_t charter_bytes = mib;
inline constexpr std::size_t units_bytes = 768 * kib;

inline constexpr int dice = 100;
inline constexpr int die_faces = 10'000;
inline constexpr int rounds = 999;
inline constexpr std::size_t draw_list = 1000;
inline constexpr std::size_t stated_values = 16;
inline constexpr std::size_t choices = 64;
inline constexpr int throws_per_phase = 1000;
inline constexpr int thrown_items_per_phase = 20'000;
inline constexpr std::size_t ask_options = 100;
inline constexpr std::size_t open_questions = 16;
inline constexpr std::size_t orders_bytes = 256 * kib;
inline constexpr int orders_per_phase = 100;
inline constexpr int petitions_per_phase = 50;
inline constexpr std::size_t listed_disclosures = 100;
inline constexpr std::size_t rewound_phases = 1000;
inline constexpr int skipped_impulses = 99;
inline constexpr std::size_t pools = 10;
inline constexpr std::size_t pool_chits = 1000;
inline constexpr int bid = 999;
inline constexpr int needs = 199;

inline constexpr std::size_t note_bytes = 4 * kib;
inline constexpr std::size_t entry_bytes = 8 * kib;
inline constexpr std::size_t packet_items = 60'000;
inline constexpr std::size_t packet_sweeps = 100;
inline constexpr std::size_t packet_listings = 5000;
inline constexpr std::size_t force_pool_bytes = 8 * kib;
inline constexpr std::size_t packet_entry_bytes = 8 * mib;
inline constexpr std::size_t attachment_bytes = 32 * mib;
inline constexpr std::size_t message_bytes = 16 * kib;
inline constexpr std::size_t message_files = 20;
inline constexpr std::size_t vassal_file_bytes = 512 * mib;
inline constexpr std::size_t vassal_text_bytes = 1280 * mib;
inline constexpr std::size_t vassal_extras_bytes = mib;
inline constexpr std::size_t vassal_members = 32;
inline constexpr std::size_t vassal_command_bytes = 16 * mib;
inline constexpr std::size_t vassal_commands = 1'000'000;
inline constexpr std::size_t vassal_pieces = 100'000;
inline constexpr std::size_t vassal_steps = 50'000;
inline constexpr std::size_t vassal_changes = 250'000;
inline constexpr std::size_t vassal_chat_lines = 100'000;
inline constexpr std::size_t vassal_chat_bytes = 4 * mib;
inline constexpr std::size_t vassal_html_bytes = 32 * mib;
inline constexpr std::size_t vassal_xz_bytes = 64 * mib;
inline constexpr std::size_t vassal_line_bytes = 2000;
inline constexpr std::size_t vassal_phase_files = 50;
inline constexpr std::size_t vassal_phase_text_bytes = 8192 * mib;

inline constexpr std::size_t bundle_bytes = 96 * mib;
inline constexpr std::size_t bundle_parts = 100'000;
inline constexpr std::size_t email_bytes = 140 * mib;
inline constexpr std::size_t text_file_bytes = 32 * mib;
inline constexpr std::size_t export_bytes = 1024 * mib;
inline constexpr std::size_t request_bytes = 12 * mib;
inline constexpr std::size_t header_bytes = 16 * kib;
inline constexpr std::size_t query_bytes = 4 * kib;
inline constexpr std::size_t parcel_bytes = 100 * mib;
inline constexpr std::size_t piece_bytes = mib;
inline constexpr std::size_t parcel_query_bytes = 64 * kib;
inline constexpr std::size_t parcels_a_query = 50;
inline constexpr int parcels_a_game = 100'000;
inline constexpr std::size_t upload_bytes = 2 * mib;
inline constexpr std::size_t reply_bytes = 64 * mib;

}  // namespace mwif::limits
