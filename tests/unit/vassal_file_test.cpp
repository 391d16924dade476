// Reading one VASSAL file.

#include <fmt/core.h>

#include "mwif_pbem/vassal/chat.h"
#include "mwif_pbem/vassal/reading.h"
#include "mwif_pbem/vassal/tokens.h"
#include "tests/support/property.h"
#include "tests/vassal_model/board.h"
#include "tests/vassal_model/files.h"

namespace mwif::test {
namespace {

using vassal::Wrapping;

void no_meter(std::size_t /*done*/, std::size_t /*all*/) {}

vassal::Reading reading_of(ByteView file, vassal::Form form = vassal::Form::zip) {
  return vassal::Allowance().read(file, form, no_meter);
}

std::string short_log() {
  VassalBoard board(5, 3);
  board.begin_log();
  board.say("&lt;Anna&gt; - Lodz at 4:1");
  board.move(1, 2);
  board.move_stack_of(1, 9);
  return board.log();
}

Bytes zip_from_packed(ByteView packed) {
  const TempFolder folder;
  write_file_in_pieces(folder / "out", [&](const WriteAt& write) {
    vassal::SaveFile(packed, vassal::Form::packed).write_zip(write, no_meter);
  });
  return contents(folder / "out");
}

Bytes member_by_unzip(ByteView zip, const std::string& name) {
  const TempFolder folder;
  const Run unzipped = run({"unzip", "-p", folder.file("file.zip", zip).string(), name});
  REQUIRE(unzipped.code == 0);
  return unzipped.out;
}

Bytes packed_form(const std::string& envelope, ByteView text) {
  vassal::Compressor compressor;
  compressor.add(envelope + "\n");
  compressor.add(text);
  return std::move(compressor).finish();
}

TEST_CASE("every wrapping of a VASSAL log reads alike") {
  const std::string text = short_log();
  const vassal::Reading plain = reading_of(vassal_file(text, {}, Wrapping::plain));
  CHECK(plain.module.in_words() == "World at War 1.0, saved by VASSAL 3.7.12");
  CHECK(plain.start.all.size() == 5);
  REQUIRE(plain.steps.size() == 3);
  CHECK(plain.steps[0].lines() == Strings{"<Anna> - Lodz at 4:1"});
  CHECK(plain.steps[1].lines() == Strings{"* Corps 1 moves H1 → H2 *"});
  CHECK(plain.steps[2].changes.all.size() == 2);
  for (const Wrapping wrapping : {Wrapping::hex, Wrapping::masked, Wrapping::xz}) {
    CHECK(encode(reading_of(vassal_file(text, {}, wrapping))) == encode(plain));
  }
  check_lacks(encode(plain), vassal_password);
  check_lacks(encode(plain), hidden_name);

  Bytes upper = wrapped(text, Wrapping::hex);
  std::ranges::transform(upper, upper.begin(), [](char c) { return c >= 'a' ? char(c - 32) : c; });
  const vassal::Reading old = reading_of(zip_of({{"savedGame", upper}}));
  CHECK(encode(old.steps) == encode(plain.steps));
  CHECK(old.module.in_words() == "an unnamed module");
}

TEST_CASE("a module's name is read from XML and stays one safe line") {
  const auto name_in = [](const std::string& xml) {
    return reading_of(vassal_file(short_log(), {xml})).module.name;
  };
  CHECK(name_in("Blood &amp; Iron &#8211; Köln") == "Blood & Iron – Köln");
  CHECK(name_in("a\n&#x202e;b") == "a \\u{202e}b");
  CHECK(name_in(repeated("x", 5000)).size() == limits::label_bytes);
  const vassal::Reading bad_xml = reading_of(vassal_file(short_log(), {"<<<"}));
  CHECK(bad_xml.module.name.empty());
  CHECK(bad_xml.steps.size() == 3);
}

std::string command_tree(int depth, Strings& leaves) {
  if (depth == 0 || (depth < 4 && *rc::gen::inRange(0, 3) == 0)) {
    return leaves.emplace_back(
        "CHAT" + *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a\\/\t "))));
  }
  Strings parts = {command_tree(0, leaves)};
  for (int more = *rc::gen::inRange(1, 4); more > 0; --more) {
    parts.push_back(command_tree(depth - 1, leaves));
  }
  return sequence(parts, '\x1b');
}

TEST_CASE("commands come out as they went in however they are nested and cut into pieces") {
  check_property([] {
    Strings leaves;
    const std::string text = command_tree(4, leaves);
    Strings found;
    vassal::CommandSplitter splitter(
        [&](std::string_view command, bool /*first*/) { found.emplace_back(command); });
    const auto size = *rc::gen::inRange<std::size_t>(1, 40);
    for (std::size_t at = 0; at < text.size(); at += size) {
      splitter.add(text.substr(at, size));
    }
    splitter.finish();
    RC_ASSERT(found == leaves);
  });
  check_property([] {
    const auto tokens = *rc::gen::nonEmpty(rc::gen::container<Strings>(
        rc::gen::container<std::string>(rc::gen::elementOf(std::string("a\\/'")))));
    RC_PRE(!contains(tokens, "'"));
    RC_ASSERT(vassal::tokens_of(sequence(tokens, '/'), '/', tokens.size() + 1) == tokens);
  });
}

TEST_CASE("traits are told apart whether nested or side by side") {
  const Strings traits = {"a", "", "b\tc", "d", "piece"};
  std::string nested = traits.back();
  for (auto trait = traits.rbegin() + 1; trait != traits.rend(); ++trait) {
    nested = sequence({*trait, nested}, '\t');
  }
  for (const std::string& chain : {nested, sequence(traits, '\t')}) {
    const auto found = vassal::traits_of(chain);
    REQUIRE(found.size() == 5);
    CHECK(Strings{std::string(found[0]), std::string(found[1]), std::string(found[3]),
                  std::string(found[4])} == Strings{"a", "", "d", "piece"});
  }
}

TEST_CASE("a chat line is shown as VASSAL's window shows it") {
  const std::map<std::string, std::string> lines = {
      {"&lt;Anna&gt; - 3 &lt; 4 &amp; more", "<Anna> - 3 < 4 & more"},
      {"<B> - is 3 < 4 or 4 > 3?", "<B> - is 3 < 4 or 4 > 3?"},
      {"*!<b>XIX</b> <font color=\"red\">attacks</font><br>Lodz<img src=x>", "* XIX attacks Lodz"},
      {"* ~Turn 2 <!-- hidden --> *", "* Turn 2 *"},
      {"-? saved", "- saved"},
      {"*** 1d6 = 3 *** <Alice>", "*** 1d6 = 3 *** <Alice>"},
      {"one\r\ntwo\x07 \xff", "one two\\u{7} \ufffd"},
      {"* <b", "* <b"},
      {repeated("é", 3000), repeated("é", 1000) + "…"}};
  for (const auto& [raw, shown] : lines) {
    CHECK(vassal::chat_text(raw) == shown);
  }
}

TEST_CASE("only signs of dice count as VASSAL's dice") {
  const auto has_dice = [](const std::string& command) {
    VassalBoard board(1);
    board.begin_log();
    board.play({command});
    return reading_of(vassal_file(board.log())).steps.at(0).dice;
  };
  for (const char* command :
       {"CHAT*** 2d10 = 14 *** &lt;Anna&gt;", "CHAT*** (IFT DR) 3,1 ***   <Alice>  [1 / 1]",
        "MutableProperty\tD10_result\t4\t7\tModule", "SHOW_RESULTS\tCombat\t3"}) {
    CHECK_MESSAGE(has_dice(command), command);
  }
  for (const char* command :
       {"CHAT&lt;Anna&gt; - the server gave *** 2d10 = 14 *** <Anna>", "CHAT*** Turn 3 ***",
        "CHAT*** Weather = Rain *** <Anna>", "CHAT* Oil = 4 *",
        "MutableProperty\tOil\t4\t7\tModule", "MutableProperty\tlast_result\t\tretreat\tModule"}) {
    CHECK_MESSAGE(!has_dice(command), command);
  }
}

TEST_CASE("a long log folds but keeps its ends and what was typed") {
  ChatSteps steps;
  for (int step = 1; step <= 200; ++step) {
    steps.push_back({step, {step == 90 ? "<Anna> - Lodz at 4:1" : "* a move *"}});
  }
  Strings runs;
  for (const vassal::ChatRun& run : vassal::fold_chat(steps)) {
    runs.push_back(fmt::format("{}{}-{}", run.folded ? "folded " : "", run.lines.front().step,
                               run.lines.back().step));
  }
  CHECK(runs == Strings{"1-8", "folded 9-89", "90-90", "folded 91-184", "185-200"});
  steps.resize(26);
  CHECK(std::ranges::none_of(vassal::fold_chat(steps), &vassal::ChatRun::folded));
}

TEST_CASE("a packed file gives its reader the same text in the same wrapping") {
  const std::string text = short_log();
  for (const Wrapping wrapping : {Wrapping::plain, Wrapping::hex, Wrapping::masked}) {
    const Bytes file = vassal_file(text, {}, wrapping);
    const auto [reading, packed] = vassal::Allowance().read_and_pack(file, 1 << 20, no_meter);
    CHECK(encode(reading_of(packed.value(), vassal::Form::packed)) == encode(reading));
    const Bytes zip = zip_from_packed(*packed);
    const Bytes member = member_by_unzip(zip, "savedGame");
    CHECK(member.substr(0, 5) == wrapped(text, wrapping).substr(0, 5));
    CHECK((wrapping != Wrapping::hex || text_in_hex(member) == text));
    CHECK(member_by_unzip(zip, "savedata") == member_by_unzip(file, "savedata"));
    // Its key is another, and yet it packs to the same bytes.
    CHECK(vassal::Allowance().read_and_pack(zip, 1 << 20, no_meter).second == packed);
    CHECK(!vassal::Allowance().read_and_pack(file, packed->size(), no_meter).second);

    const TempFolder folder;
    check_has(run({"zstd", "-dc", folder.file("packed", *packed).string()}).out, "}\n" + text);
  }
  CHECK(!vassal::Allowance()
             .read_and_pack(vassal_file(text, {}, Wrapping::xz), 1 << 20, no_meter)
             .second);
}

TEST_CASE("a failed write of a VASSAL file is the disk's fault and leaves nothing") {
  const Bytes packed =
      vassal::Allowance().read_and_pack(vassal_file(short_log()), 1 << 20, no_meter).second.value();
  const TempFolder folder;
  for (const std::uint64_t room : {0U, 100U, 1200U}) {
    check_refused(
        [&] {
          write_file_in_pieces(folder / "out", [&](const WriteAt& write) {
            vassal::SaveFile(packed, vassal::Form::packed)
                .write_zip(
                    [&](std::uint64_t offset, ByteView bytes) {
                      if (offset + bytes.size() > room) {
                        try_later("disk-full", "the disk is full");
                      }
                      write(offset, bytes);
                    },
                    no_meter);
          });
        },
        "the disk is full");
    CHECK(files_in(folder / ".").empty());
  }
}

TEST_CASE("a VASSAL file that is cut short anywhere is not read") {
  const Bytes file = vassal_file(short_log());
  const Bytes packed = vassal::Allowance().read_and_pack(file, 1 << 20, no_meter).second.value();
  const Bytes xz = xz_of(short_log());
  for (std::size_t size = 0; size < file.size(); size += 7) {
    // The last two bytes of a ZIP only say that it has no comment.
    CHECK((size + 2 >= file.size() || !reading_of(file.substr(0, size)).problem.empty()));
    CHECK(
        !reading_of(packed.substr(0, size % packed.size()), vassal::Form::packed).problem.empty());
    CHECK(!reading_of(zip_of({{"savedGame", xz.substr(0, size % xz.size())}})).problem.empty());
  }
}

TEST_CASE("a bad VASSAL file names its cause") {
  const std::string text = short_log();
  const auto with_text = [](const std::string& content) {
    return zip_of({{"savedGame", content}});
  };
  const auto after_save = [&](const std::string& command, std::size_t times) {
    return with_text(
        "begin_save\x1b"
        "end_save" +
        repeated("\x1b" + command, times));
  };
  Bytes flipped = vassal_file(text, {}, Wrapping::plain);
  flipped[flipped.find("PK\x01\x02") + 16] ^= 1;
  flipped[14] ^= 1;
  std::string many_pieces = "begin_save";
  for (std::size_t id = 0; id <= limits::vassal_pieces; ++id) {
    many_pieces += fmt::format("\x1b+/{}/piece/Map;1;1", id);
  }
  const std::vector<std::pair<Bytes, std::string>> files = {
      {"a saved game", "not a ZIP file"},
      {zip_of({{"buildFile", "x"}}), "no saved game in it"},
      {zip_of({{"savedGame", text}, {"savedGame", text}}), "two members"},
      {zip_of({{"savedGame", text}, {"map", Bytes(2 * limits::mib, 'a')}}),
       "more than 1 MiB besides"},
      {flipped, "damaged"},
      {with_text("Dear Boris"), "is no saved game"},
      {with_text(text.substr(0, 500)), "cut short"},
      {with_text(wrapped(text, Wrapping::hex) + "a"), "damaged"},
      {with_text(wrapped(text, Wrapping::hex) + "zz"), "damaged"},
      {with_text(text + "\x1b-/1"), "between its steps"},
      {with_text(Bytes(17 * limits::mib, 'a')), "bytes in one command"},
      {with_text(many_pieces), "100000 pieces"},
      {after_save("", limits::vassal_commands), "1000000 commands"},
      {after_save("LOG\t", limits::vassal_steps + 1), "50000 steps"},
      {after_save("LOG\tCHAT" + repeated("a", 1500), 3000), "bytes of chat"}};
  for (const auto& [file, cause] : files) {
    check_has(reading_of(file).problem, cause);
  }
  const std::vector<std::pair<Bytes, std::string>> packed = {
      {vassal_file(text), "damaged"},
      {packed_form(R"({"format":1,"wrapping":"hex"})", text) + "x", "damaged"},
      {packed_form("{}", text), "packed form is wrong"},
      {packed_form(R"({"format":1,"wrapping":"xz"})", text), "never packed"},
      {packed_form(R"({"format":1,"members":{"savedGame":""},"wrapping":"hex"})", text),
       "a member called"},
      {packed_form(R"({"format":1,"wrapping":"plain"})",
                   wrapped(text, Wrapping::hex) + "\x1b" + text),
       "is no saved game"}};
  for (const auto& [file, cause] : packed) {
    check_has(reading_of(file, vassal::Form::packed).problem, cause);
  }
}

TEST_CASE("a VASSAL file is read up to its limit and a phase's files up to theirs") {
  const Bytes filler = xz_of(Bytes(8 * limits::mib, 'a') + "\x1b");
  const auto of_size = [&](std::size_t mib) {
    return zip_of({{"savedGame", xz_of(short_log() + "\x1b") + repeated(filler, mib / 8)}});
  };
  const vassal::Reading large = reading_of(of_size(1032));
  CHECK(large.steps.size() == 3);
  CHECK(reading_of(of_size(100'000)).problem == "it unpacks to more than 1280 MiB");

  // A ZIP's directory gives the size, so none of this is unpacked.
  Bytes claims_more = zip_of({{"savedGame", wrapped(short_log(), Wrapping::hex)}});
  for (const std::size_t at : {std::size_t{22}, claims_more.find("PK\x01\x02") + 24}) {
    claims_more[at + 3] = '\xf0';
  }
  const vassal::Reading claimed = reading_of(claims_more);
  CHECK(claimed.problem == "it unpacks to more than 1280 MiB");
  CHECK(claimed.text_bytes == 0);

  vassal::Allowance allowance;
  for (int file = 0; file < 7; ++file) {
    allowance.spend(large);
  }
  CHECK(!allowance.covers(large));
  check_has(allowance.read(of_size(1032), vassal::Form::zip, no_meter).problem,
            "one phase's VASSAL files unpack to at most 8192 MiB");
}

}  // namespace
}  // namespace mwif::test
