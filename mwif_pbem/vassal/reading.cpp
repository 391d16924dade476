#include "mwif_pbem/vassal/reading.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/vassal/chat.h"
#include "mwif_pbem/vassal/metadata.h"
#include "mwif_pbem/vassal/tokens.h"

namespace mwif::vassal {
namespace {

constexpr std::string_view step_prefix = "LOG\t";
constexpr std::string_view chat_prefix = "CHAT";

/// A dice button sets the property NAME_result, and symbolic dice have a command of their own.
bool is_dice_command(std::string_view command) {
  if (!command.starts_with("MutableProperty\t")) {
    return command.starts_with("SHOW_RESULTS\t");
  }
  const Strings fields = tokens_of(command, '\t', 4);
  return fields.size() == 4 && fields[1].ends_with("_result") && is_digits(fold(fields[3]));
}

/// What two recordings of one command share. A VASSAL that replays a log into a new one writes a
/// piece's type in its own way.
std::string_view essence_of(std::string_view command) {
  return command.starts_with("+/") ? command.substr(0, command.find('/', 2)) : command;
}

/// Is shown a file's commands in order: the position, and then a log's steps.
class Reader {
 public:
  explicit Reader(Reading& reading) : reading_(&reading) {}

  void take(std::string_view command, bool first) {
    const bool logged = command.starts_with(step_prefix);
    in_step_ = in_step_ && !first;
    if (logged && !in_step_) {
      end_step();
      reading_->steps.emplace_back();
      check_count(reading_->steps.size(), limits::vassal_steps, "steps");
      in_step_ = true;
    }
    if (in_step_) {
      take_logged(command.substr(logged ? step_prefix.size() : 0));
      return;
    }
    begun_ = begun_ || command == "begin_save";
    ended_ = ended_ || command == "end_save";
    // VASSAL would obey it on loading, so it would move a piece that no step shows.
    if (replay_.apply(command) && !reading_->steps.empty()) {
      refuse_file("it changes pieces between its steps, as no log of VASSAL's does");
    }
  }

  void finish() {
    if (!begun_ || !ended_) {
      refuse_file(begun_ ? "its saved game is cut short" : "what it holds is no saved game");
    }
    end_step();
  }

 private:
  void take_logged(std::string_view command) {
    LogStep& step = reading_->steps.back();
    if (command.starts_with(chat_prefix)) {
      check_count(++lines_, limits::vassal_chat_lines, "chat lines");
      const std::string line = chat_text(command.substr(chat_prefix.size()));
      check_count(chat_bytes_ += line.size(), limits::vassal_chat_bytes, "bytes of chat");
      check_count(html_bytes_ += command.size(), limits::vassal_html_bytes, "bytes of chat");
      step.chat += line.empty() ? "" : line + "\n";
      step.dice = step.dice || reports_dice(line);
    } else if (!replay_.apply(command)) {
      step.dice = step.dice || is_dice_command(command);
      return;
    }
    const Print part = print_of(essence_of(command));
    const Print print = print_of(step.print.bytes.append(part.data(), part.size()));
    step.print.bytes.assign(print.data(), print.size());
  }

  void end_step() {
    PieceStates changes = replay_.take_changes();
    if (reading_->steps.empty()) {
      reading_->start = std::move(changes);
      check_count(reading_->start.all.size(), limits::vassal_pieces, "pieces and stacks");
      return;
    }
    check_count(changes_ += changes.all.size(), limits::vassal_changes, "changes to pieces");
    reading_->steps.back().changes = std::move(changes);
  }

  Reading* reading_;
  Replay replay_;
  bool begun_ = false;
  bool ended_ = false;
  bool in_step_ = false;
  std::size_t lines_ = 0;
  std::size_t chat_bytes_ = 0;
  std::size_t html_bytes_ = 0;
  std::size_t changes_ = 0;
};

}  // namespace

Reading Allowance::read_with(ByteView content, Form form, const Meter& meter,
                             const std::function<Sink(const SaveFile&)>& also) const {
  if (is_spent()) {
    return {.problem = fmt::format("only {} VASSAL files are read in one phase",
                                   limits::vassal_phase_files)};
  }
  Reading reading;
  try {
    SaveFile file(
        content, form,
        std::min(limits::vassal_text_bytes, limits::vassal_phase_text_bytes - text_bytes_));
    reading.module = module_of(file.envelope());
    Reader reader(reading);
    CommandSplitter splitter(std::bind_front(&Reader::take, &reader));
    file.read_text(
        [&, second = also(file)](ByteView piece) {
          reading.text_bytes += std::ssize(piece);
          splitter.add(piece);
          second(piece);
        },
        meter);
    splitter.finish();
    reader.finish();
  } catch (const Error& error) {
    if (error.code() != unreadable) {
      throw;
    }
    meter(1, 1);
    return {.problem = error.what(), .text_bytes = reading.text_bytes};
  }
  return reading;
}

Reading Allowance::read(ByteView content, Form form, const Meter& meter) const {
  return read_with(content, form, meter,
                   [](const SaveFile& /*file*/) { return [](ByteView /*piece*/) {}; });
}

std::pair<Reading, std::optional<Bytes>> Allowance::read_and_pack(ByteView zip,
                                                                  std::size_t most_bytes,
                                                                  const Meter& meter) const {
  std::optional<Compressor> compressor;
  Reading reading = read_with(zip, Form::zip, meter, [&](const SaveFile& file) {
    if (file.envelope().wrapping != Wrapping::xz) {
      compressor = file.start_packing();
    }
    return [&](ByteView piece) {
      if (compressor && compressor->size() < most_bytes) {
        compressor->add(piece);
      }
    };
  });
  if (compressor && reading.problem.empty()) {
    if (Bytes packed = std::move(*compressor).finish(); packed.size() < most_bytes) {
      return {std::move(reading), std::move(packed)};
    }
  }
  return {std::move(reading), std::nullopt};
}

bool Allowance::is_spent() const { return files_ >= limits::vassal_phase_files; }

bool Allowance::is_short() const {
  return limits::vassal_phase_text_bytes - text_bytes_ < limits::vassal_text_bytes;
}

bool Allowance::covers(const Reading& reading) const {
  return text_bytes_ + static_cast<std::size_t>(reading.text_bytes) <=
         limits::vassal_phase_text_bytes;
}

void Allowance::spend(const Reading& reading) {
  ++files_;
  text_bytes_ = std::min(text_bytes_ + static_cast<std::size_t>(reading.text_bytes),
                         limits::vassal_phase_text_bytes);
}

}  // namespace mwif::vassal
