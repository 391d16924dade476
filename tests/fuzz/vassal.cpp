// VASSAL's saves and logs: as a ZIP, packed, and as the text or the member inside.

#include "common/base/unicode.h"
#include "mwif_pbem/vassal/chain.h"
#include "tests/fuzz/target.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

namespace mwif::fuzz {
namespace {

constexpr ByteView zstandard_magic = "\x28\xb5\x2f\xfd";
/// Past this, a run would take seconds to show nothing new.
constexpr std::int64_t most_text_repacked = 1 << 20;

void unmetered(std::size_t done, std::size_t all) {
  expect(done <= all && all > 0, "progress stays within its bar");
}

std::string sample_log(bool flat) {
  test::VassalBoard board(3, 1, flat);
  board.begin_log();
  board.say("&lt;Anna&gt; - <b>on</b> to Lodz\\");
  board.move(1, 2);
  board.move(3, 7, true);
  board.move_stack_of(3, 8);
  board.flip(2);
  board.undo();
  board.move(1, test::VassalBoard::deck_hex);
  board.play({"CHAT*** 1d6 = 3 *** <Anna>", "MutableProperty\t1d6_result\t1\t3\tModule"});
  board.remove(2);
  return board.log();
}

Strings vassal_seeds() {
  const std::string log = sample_log(false);
  const Bytes file = test::vassal_file(log);
  return {log,
          sample_log(true),
          test::VassalBoard(2).save(),
          test::wrapped(log, vassal::Wrapping::hex),
          test::wrapped(log, vassal::Wrapping::masked),
          test::wrapped(log, vassal::Wrapping::xz),
          file,
          vassal::Allowance().read_and_pack(file, file.size(), unmetered).second.value()};
}

Bytes unpacked(ByteView packed) {
  Bytes zip;
  vassal::SaveFile(packed, vassal::Form::packed)
      .write_zip(
          [&](std::uint64_t offset, ByteView bytes) { zip.replace(offset, bytes.size(), bytes); },
          unmetered);
  return zip;
}

void check_in_chain(const vassal::Reading& reading) {
  static const auto sample = std::make_shared<const vassal::Reading>(
      vassal::Allowance().read(test::vassal_file(sample_log(false)), vassal::Form::zip, unmetered));
  vassal::Chain chain;
  vassal::ChainReview review(chain, {"Anna", "L1", {}}, [&](const std::string& key) {
    return key == "sample" ? sample : std::make_shared<const vassal::Reading>(reading);
  });
  static_cast<void>(review.on_file("a.vlog", "sample", *sample, false));
  const FileNote note = review.on_file("b.vlog", "input", reading, false);
  must("a note can be stored", [&] { return decode<FileNote>(encode(note)); });
  for (const ChatStep& step : note.steps) {
    for (const std::string& line : step.lines) {
      expect(line == printable(line) && !contains(line, '\n'), "a chat line is one safe line");
    }
  }
  const FileNote again = review.on_file("c.vlog", "input", reading, false);
  expect(!again.follows.empty(), "a file follows on from itself");
  expect(again.steps.empty(), "no step is shown twice");
}

void run_vassal(ByteView input) {
  const bool packed = input.starts_with(zstandard_magic);
  const Bytes file = packed || input.starts_with("PK")
                         ? Bytes(input)
                         : test::zip_of({{"savedGame", Bytes(input)}});
  const vassal::Reading reading = must("a bad file is a reading's problem", [&] {
    return vassal::Allowance().read(file, packed ? vassal::Form::packed : vassal::Form::zip,
                                    unmetered);
  });
  const std::string stored = encode(reading);
  must("a reading can be stored", [&] { return decode<vassal::Reading>(stored); });
  if (!reading.problem.empty()) {
    refuse(vassal::unreadable, reading.problem);
  }
  check_in_chain(reading);
  // Packing sets up large tables, so only some runs pay for it.
  if (reading.text_bytes > most_text_repacked || (!packed && input.size() % 8 != 0)) {
    return;
  }
  const std::optional<Bytes> small =
      packed ? file
             : vassal::Allowance().read_and_pack(file, 4 * most_text_repacked, unmetered).second;
  if (small) {
    const Bytes zip = must("what can be read can be written", [&] { return unpacked(*small); });
    const vassal::Reading back = vassal::Allowance().read(zip, vassal::Form::zip, unmetered);
    expect(encode(back) == stored, "the reader's file holds what the author's did");
  }
}

}  // namespace

Target vassal_target() { return {"vassal", vassal_seeds, run_vassal}; }

}  // namespace mwif::fuzz
