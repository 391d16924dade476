#pragma once

// The game's state and news, in words.

#include "mwif_pbem/cli/output.h"
#include "mwif_pbem/post/in/offline_check.h"

namespace mwif::cli {

void show_status(const Folder& folder, Output& out);
/// Only whose move it is and what to type, for the end of another command's output.
void show_next(const Folder& folder, Output& out);
/// The open disputes and proposals, and what to type.
void show_pause(const Folder& folder, Output& out);
void set_pause_json(const Folder& folder, Output& out);

void show_steps(const Folder& folder, Output& out);

/// What has entered the log, and what became of the emails.
void show_news(const Folder& folder, const News& news, Output& out);
/// A digest of what other players have newly put into the log, with every flag and announcement.
void show_chapters(const Folder& folder, const std::vector<Section>& chapters, Output& out);
/// Says how to send each by hand.
void show_unsent(const std::vector<WrittenEmail>& emails, Output& out);
void show_passed_over(std::size_t count, Output& out);

[[nodiscard]] const char* text_verdict_word(const TextVerdict& text);
/// Returns the same as JSON.
[[nodiscard]] Json show_verified(const std::string& source, const Verified& verified, Output& out);

}  // namespace mwif::cli
