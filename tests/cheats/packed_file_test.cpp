// A dishonest client sends packed VASSAL files.

#include "common/base/limits.h"
#include "mwif_pbem/folder/draft.h"
#include "mwif_pbem/vassal/zstandard.h"
#include "tests/support/dishonest_client.h"
#include "tests/vassal_model/board.h"

namespace mwif::test {
namespace {

Bytes packed_text(ByteView text) {
  vassal::Compressor compressor;
  compressor.add("{\"format\":1,\"wrapping\":\"hex\"}\n");
  compressor.add(text);
  return std::move(compressor).finish();
}

struct Packer {
  Packer() { game.begin_impulse(); }

  /// Anna's email for a phase that has this content so many times as a packed file.
  [[nodiscard]] Bundle email_with(const Bytes& content, std::size_t times = 1) const {
    const DishonestClient cheat(game["Anna"]);
    Packet packet = draft::whole(cheat.folder());
    packet.items.assign(
        times, {.file = Attachment{"war.vlog", std::ssize(content), sha256(content), true}});
    Bundle bundle = cheat.finish(packet);
    bundle.cargo.files[sha256(content)] = content;
    bundle.letter.format.number = packed_format;
    return bundle;
  }

  [[nodiscard]] Run receive(const Bundle& bundle) const {
    return game["Boris"].tries({"receive", DishonestClient(game["Anna"]).send(bundle)});
  }

  Daemon daemon;
  Game game{daemon.url(), cast_of(2)};
};

TEST_CASE_FIXTURE(Packer, "a packed file cannot be swapped for another text") {
  Bundle bundle = email_with(packed_text(VassalBoard(3).save()));
  const Bytes other = packed_text(VassalBoard(4).save());
  bundle.cargo.files = {{sha256(other), other}};
  check_fails(receive(bundle), 3, "is not the one that was signed");
}

TEST_CASE_FIXTURE(Packer, "a packed file cannot hide from earlier releases") {
  Bundle bundle = email_with(packed_text(VassalBoard(3).save()));
  bundle.letter.format.number = 1;
  check_fails(receive(bundle), 3, "it has a packed file, and its letter does not say so");
}

TEST_CASE_FIXTURE(Packer, "a packed file that does not unpack is not saved and stops nothing") {
  const Run received = receive(email_with(packed_text(VassalBoard(3).save()).substr(0, 99)));
  CHECK(received.code == 0);
  check_has(received.out, "Attachment: war.vlog, which does not unpack");
  CHECK(files_in(game["Boris"].folder() / "attachments").empty());
  CHECK(game["Boris"].status("save") == "null");
  CHECK(game["Boris"].status("phase") == "12");
}

TEST_CASE_FIXTURE(Packer, "one packed file attached again and again does not fill the disk") {
  const Run received = receive(email_with(packed_text(VassalBoard(3).save()), 300));
  CHECK(received.code == 0);
  check_has(received.out, "only 50 VASSAL files are read in one phase");
  CHECK(files_in(game["Boris"].folder() / "attachments").size() == limits::vassal_phase_files);
}

}  // namespace
}  // namespace mwif::test
