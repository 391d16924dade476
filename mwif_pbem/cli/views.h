#pragma once

// Results that several commands show, in words.

#include "mwif_pbem/api/client.h"
#include "mwif_pbem/cli/output.h"

namespace mwif::cli {

// status_view.cpp
void show_status(const api::Overview& game, Output& out);
void show_invitations(const std::vector<OpenInvitation>& invitations, Output& out);
/// Only whose move it is and what to type, for the end of another command's output.
void show_standing(const api::Overview& game, Output& out);

// pause_view.cpp
/// The open disputes and proposals, and what to type.
void show_pause(const api::Pause& pause, Output& out);

// question_view.cpp

void show_questions(const api::Questions& questions, Output& out);

// news_view.cpp

void show_message(const ShownMessage& message, Output& out);
/// What has entered the log, and what became of the emails.
void show_news(const api::Report& news, Output& out);
/// Says how to send each by hand.
void show_unsent(const std::vector<WrittenEmail>& emails, Output& out);
void show_passed_over(std::size_t count, Output& out);

// log_view.cpp
/// What stands under a line: its flags, and what only this player sees.
void show_remarks(const api::Line& line, const std::string& indent, Output& out);
void show_line(const api::Line& line, Output& out);
/// The bar keeps another player's text from passing for a line of this program's, such as a roll.
[[nodiscard]] std::string chat_line(int step, const std::string& text);
void show_board(const api::BoardState& board, const api::UnitFilter& filter, Output& out);

// verdict_view.cpp
void show_verified(const api::VerifiedEmail& email, Output& out);

}  // namespace mwif::cli
