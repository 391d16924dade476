#pragma once

#include "mwif_pbem/cli/parser.h"
#include "mwif_pbem/cli/run.h"
#include "mwif_pbem/cli/views.h"

namespace mwif::cli {

// Each declares the commands of its file.
void add_app_command(Command program);
void add_identity_commands(Command program);
void add_starting_commands(Command program);
void add_draft_commands(Command program);
void add_turn_commands(Command program);
void add_mail_commands(Command program);
void add_talk_commands(Command program);
void add_log_commands(Command program);
void add_plan_commands(Command program);
void add_order_commands(Command program);
void add_secret_commands(Command program);
void add_audit_command(Command program);
void add_change_commands(Command program);
void add_table_commands(Command program);
void add_play_command(Command program);
void add_rpc_command(Command program);

// These stand among another file's in the help.
void add_combat_command(Command program);
void add_answer_command(Command program);
void add_save_command(Command program);

// Flags that commands of several files take.
void declare_entries(Command command, api::Entries& entries);
/// Refuses an entry whose words were typed without quotes.
void check_quoted(const api::Entries& entries);
void declare_purpose(Command command, api::ThrowRequest& request);
void declare_asked(Command command, api::ThrowRequest& request);
/// Returns both flags.
std::pair<Option, Option> declare_list(Command command, Strings& list, Path& file);
void declare_filter(Command command, api::UnitFilter& filter);

void show_replayed(const api::Replayed& replayed, Output& out);

}  // namespace mwif::cli
