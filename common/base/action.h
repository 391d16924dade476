#pragma once

// What a message can tell a player to do. The command line words each as a command or a flag, and
// another front end as a button or as a field of its form.

#include <cstdint>
#include <string>
#include <vector>

namespace mwif {

/// Each is a call of the API. But one that starts with `with_` is a part of the request in hand.
enum class Act : std::uint8_t {
  init,
  restore,
  keys,
  fingerprint,
  back_up,
  doctor,
  set_password,
  sign_in,
  find_servers,
  new_game,
  join,
  join_table,
  rebuild,
  rebuild_from_file,
  rebuild_from_server,
  games,
  start,
  leave,
  check_rules,
  check_rules_file,
  show_rules,
  status,
  steps,
  take,
  add,
  undo,
  attach,
  roll,
  free_roll,
  draw,
  draw_owed,
  draw_forfeit,
  ask,
  answer,
  play,
  done,
  reopen,
  sit_out,
  fetch,
  rescan,
  fetch_from,
  receive,
  verify,
  send,
  mark_sent,
  resend,
  resend_to,
  send_briefing,
  past_emails,
  say,
  log,
  log_stretch,
  unit_log,
  flagged,
  set_aside,
  replay_stretch,
  replay_back,
  board,
  board_unit,
  saves,
  codes,
  view,
  audit,
  export_evidence,
  plan,
  review_plan,
  drop_planned,
  orders,
  clear_orders,
  secrets,
  pools,
  make_pool,
  add_chits,
  discard,
  show_chit,
  dispute,
  withdraw_dispute,
  propose_resume,
  propose_rewind,
  propose_reopening,
  propose_reseat,
  propose_removal,
  propose_move,
  withdraw_proposal,
  consent,
  decline,
  with_home,
  with_folder,
  with_encoding,
  with_name,
  with_email,
  with_game,
  with_seat,
  with_watch,
  with_server_key,
  with_keys,
  with_file,
  with_attach,
  with_as_is,
  with_subject,
  with_round,
  with_dice,
  with_each,
  with_stated,
  with_options,
  with_power,
  with_live,
  with_question,
  with_list,
  with_list_file,
  with_count,
  with_pool,
  with_holder,
  with_pile,
  with_secret,
  with_choose,
  with_message,
  with_for_side,
  with_pass_to,
  with_eliminate,
  with_decline,
  with_to,
  with_last,
  with_all,
  with_briefing,
  with_owner,
  with_place,
  with_unpack,
};

inline constexpr std::size_t act_count = static_cast<std::size_t>(Act::with_unpack) + 1;

struct Action {
  Act act{};
  /// What is known of the call, such as the unit of `unit_log`. For a part of the request, an
  /// example of its value.
  std::vector<std::string> arguments{};

  [[nodiscard]] bool is_call() const { return act < Act::with_home; }
};

/// "log --unit U12". Release 0.1.0 promised messages in these words, both to programs that link the
/// library and on the wire. So this one file below the API knows the command line.
[[nodiscard]] std::string command_words(const Action& action);

}  // namespace mwif
