// An email in the forms in which people hand it to `receive`, `verify`, `join` and the server's
// page. mangle.py imitates the mail programs.

#include "common/mail/html_text.h"
#include "common/mail/mime.h"
#include "tests/support/mail_rig.h"
#include "tests/support/web.h"

namespace mwif::test {
namespace {

struct HandedForm {
  const char* how;
  const char* text;         ///< The verdict on it.
  const char* listed = "";  ///< Among the lines that nobody signed.
};

const std::vector<HandedForm>& wrapped_forms() {
  static const std::vector<HandedForm> all = {{"zipped", "signed"},
                                              {"zipped-by-finder", "signed"},
                                              {"zipped-with-attachment", "signed"},
                                              {"zipped-with-note", "unsigned", "correction.txt"},
                                              {"zipped-by-gateway", "signed"},
                                              {"zipped-by-gateway zipped gzipped", "signed"},
                                              {"attachment zipped", "none"},
                                              {"attachment gzipped", "none"},
                                              {"rich-text", "unsigned", "winmail.dat"},
                                              {"forwarded-as-rich-text", "unsigned", "winmail.dat"},
                                              {"winmail", "unsigned", "winmail.dat"},
                                              {"smime-signed", "signed"},
                                              {"smime-clear-signed", "unsigned", "smime.p7s"},
                                              {"utf16", "signed"},
                                              {"padded zipped", "signed"}};
  return all;
}

const std::vector<HandedForm>& pasted_forms() {
  static const std::vector<HandedForm> all = {
      {"padded", "signed"},
      {"double-spaced", "signed"},
      {"double-returns", "signed"},
      {"indented", "signed"},
      {"quoted", "signed"},
      {"no-break-spaces", "signed"},
      {"unindented", "signed"},
      {"smime-signed padded", "signed"},
      {"summarised", "unsigned", "Original Message"},
      {"summarised-as-headers", "unsigned", "Subject: It was 18"},
      {"with-words-below padded", "unsigned", "It was 18"},
      {"unindented double-spaced summarised no-break-spaces", "unsigned", "Original Message"}};
  return all;
}

/// Anna's turn email and its dice email, which Boris has not read.
struct Handover {
  Handover() {
    Player& anna = game["Anna"];
    game.begin_impulse();
    const Json roll = anna.json({"roll", "land-combat", "--for", "Metz", "--dice", "1d1000"});
    result = "1d1000 gave " + roll.at("total").text() + ".";
    turn = game.end_impulse("Anna");
    dice = daemon.dice_email(roll.at("serial").integer(), 2);
    boris->back_up();
  }

  [[nodiscard]] Path saved(const Path& email, const std::string& how) const {
    return files.file("saved", mangled(email, how));
  }

  /// `field` is "file=@" or "pasted=<".
  [[nodiscard]] std::string page_for(const char* field, const Path& file) const {
    return curl(daemon.url() + "/check", {"-F", field + file.string()}).body;
  }

  void check_read(const HandedForm& form, const char* field) const {
    INFO(std::string(form.how));
    const Path file = saved(turn, form.how);
    const Json verdict = boris->json({"verify", file}).at("verified").items().at(0);
    CHECK_MESSAGE(verdict.at("text").string() == form.text, verdict.at("unsigned_lines").text());
    check_has(verdict.at("unsigned_lines").text(), form.listed);
    boris->does({"receive", file});
    game.check_same_log();
    boris->restore();

    const std::string page = page_for(field, saved(dice, form.how));
    check_has(page, *form.listed == '\0' ? "<h2>Genuine" : "<h2>Only the attachment is genuine");
    check_has(page, result);

    if (form.text != std::string("none") && form.how != std::string("winmail")) {
      const auto falsified = [&](const Path& email) {
        return saved(files.file("false", edited(contents(email), result, "1d1000 gave 1001.")),
                     form.how);
      };
      check_fails(boris->tries({"verify", falsified(turn)}), 3, "but what was signed is");
      check_has(page_for(field, falsified(dice)), "its text is false");
    }
  }

  Daemon daemon{};
  Game game{daemon.url(), cast_of(2)};
  Player* boris = &game["Boris"];
  TempFolder files;
  std::string result;
  Path turn;
  Path dice;
};

TEST_CASE_FIXTURE(Handover, "a wrapped email is opened, and its text is judged as ever") {
  for (const HandedForm& form : wrapped_forms()) {
    check_read(form, "file=@");
  }
}

TEST_CASE_FIXTURE(Handover, "a pasted source is read, and what stands around it is not signed") {
  for (const HandedForm& form : pasted_forms()) {
    check_read(form, "pasted=<");
  }
}

TEST_CASE_FIXTURE(Handover, "an attachment that a download has unpacked is read, unless changed") {
  const Bytes unpacked = mangled(dice, "attachment gunzipped");
  for (const Bytes& bytes : {unpacked, replace_all(unpacked, "\n", "\r\n")}) {
    const Path file = files.file("unpacked", bytes);
    check_has(boris->does({"verify", file}), result);
    boris->does({"receive", file});
    check_has(page_for("pasted=<", file), "<h2>Genuine");
    check_has(page_for("file=@", saved(file, "zipped")), "<h2>Genuine");
  }
  const Path changed = files.file("changed", edited(unpacked, "Metz", "Lodz"));
  check_fails(boris->tries({"verify", changed}), 3, "altered after it was signed");
  check_has(page_for("file=@", changed), "Do not trust this email");
}

TEST_CASE_FIXTURE(Handover, "a wrapping that is not opened is named, with what to do") {
  const char* save = "save its attachment (.mwif)";
  const char* unpack = "Unpack it yourself";
  const auto cut = [&](const char* how) {
    const Bytes whole = mangled(dice, how);
    return whole.substr(0, whole.size() - 100);
  };
  const Bytes entry = "From anna Fri Sep  1 04:45:00 1939\n" + contents(dice);
  const Player newcomer("Chen");
  for (const auto& [bytes, cause, advice] : std::vector<std::array<std::string, 3>>{
           {mangled(dice, "outlook-msg"), "own format (.msg)", save},
           {mangled(dice, "outlook-msg zipped"), "own format (.msg)", save},
           {mangled(dice, "smime-encrypted"), "encrypted with S/MIME", save},
           {"From: a@example.org\nContent-Type: multipart/encrypted; boundary=b\n\n--b\n"
            "Content-Type: application/pgp-encrypted\n\nVersion: 1\n--b--\n",
            "encrypted with OpenPGP", save},
           {mangled(dice, "zipped-with-password"), "it has a password", unpack},
           {mangled(dice, "zipped-by-lzma"), "another method than Deflate", unpack},
           {mangled(files.file("mbox", entry + entry), "zipped"), "an mbox", unpack},
           {"7z\xBC\xAF\x27\x1C and so on", "packed with 7z", unpack},
           {cut("zipped"), "the zip cannot be opened: it is damaged or cut short", unpack},
           {cut("gzipped"), "cut short", unpack},
           {cut("winmail"), "winmail.dat cannot be opened", save}}) {
    INFO(cause);
    const Path file = files.file("shut", bytes);
    for (const Run& run : {boris->tries({"receive", file}), boris->tries({"verify", file}),
                           newcomer.tries({"join", file, newcomer.folder()})}) {
      check_fails(run, 1, cause);
      check_has(run.err, advice);
    }
    const std::string page = page_for("file=@", file);
    check_has(page, cause);
    check_has(page, advice);
  }
  // Neither hides the other.
  check_fails(boris->tries({"receive", saved(dice, "outlook-msg"), turn}), 1, "(.msg)");
  game.check_same_log();
}

TEST_CASE("an invitation is taken in every form") {
  const Daemon daemon;
  const Game game(daemon.url(), cast_of(2), "setup = none", false);
  const Player& boris = game["Boris"];
  Strings all = {"attachment gunzipped"};
  std::ranges::transform(wrapped_forms(), std::back_inserter(all), &HandedForm::how);
  std::ranges::transform(pasted_forms(), std::back_inserter(all), &HandedForm::how);
  for (const std::string& how : all) {
    INFO(how);
    const Path file = boris.machine().file("saved", mangled(game.invitation("Boris"), how));
    boris.does({"join", file, boris.folder()});
    CHECK(boris.status("name") == "Winter War");
    std::filesystem::remove_all(boris.folder());
  }
}

TEST_CASE_FIXTURE(Handover, "fetch tells of a player's email that it could not read") {
  MailRig rig;
  const Bytes linked = mangled(turn, "linked");
  rig.drop("boris", linked);
  rig.drop("boris", edited(linked, "Anna+wif@", "stranger@"));
  rig.drop("boris", edited(linked, "[Winter War]", "Dinner"));
  rig.drop("boris", mangled(turn, "smime-encrypted rewritten"));
  for (const char* port : {"imaps", "pop3s"}) {
    INFO(std::string(port));
    rig.set_up(*boris, rig.server(port));
    const Run fetched = boris->tries({"fetch"});
    CHECK(fetched.code == 0);
    check_has(fetched.err, R"(from "Anna+wif@example.org": it has this game's subject, and no)");
    check_has(fetched.err, "encrypted with S/MIME");
    check_lacks(fetched.err, "stranger");
    check_lacks(fetched.err, "Dinner");
    check_lacks(boris->tries({"fetch"}).err, "Passed over");
  }
}

TEST_CASE("an address with a +tag is its owner's") {
  const Daemon daemon;
  MailRig rig;
  const Player anna("Anna");
  const Player boris("Boris");
  const std::string ini =
      edited(edited(edited(game_ini(daemon.url(), cast_of(2), ""), "boris@", "Boris+wif@"), "anna@",
                    "anna+axis@"),
             "[player Anna]", "[player Rommel]");
  anna.does({"new", anna.machine().file("game.ini", ini), anna.folder()});
  for (const Path& file : files_in(anna.folder() / "outbox")) {
    if (file.extension() == ".eml") {
      rig.drop("boris", contents(file));
    }
  }
  rig.set_up(boris);
  boris.does({"join", boris.folder()});
  check_lacks(boris.does({"doctor"}), "Your settings are for");
  anna.does({"fetch"});
  anna.does({"say", "--to", "boris@example.org", "Hello"});
  check_fails(anna.tries({"say", "--to", "boris@example.net", "Hello"}), 1, "is not a player");
}

TEST_CASE_FIXTURE(Handover, "a no-break space that is typed is a space, but not in a file's name") {
  const Path file = files.file("turn\u00A01.eml", contents(turn));
  const Path key = files.file("server\u00A0key", daemon.key());
  boris->does({"receive", file});
  boris->does({"verify", "--server-key", key, dice});
  boris->does({"verify", "--server-key", edited(daemon.key(), " ", "\u00A0"), dice});
  game.begin_reply();
  check_has(boris->does({"add", "Note,\u00A0on\u202Fto Berlin"}), "Note, on to Berlin");
  boris->does({"roll", "land-combat", "--for", "Brest Litovsk"});
  CHECK(boris->json({"roll", "land-combat", "--for", "Brest\u00A0Litovsk", "--round", "1\u00A0"})
            .at("repeat")
            .boolean());
}

TEST_CASE("a name that looks like an encoded word stays as typed in a subject") {
  const std::string name = "=?utf-8?q?Bob?=";
  for (const std::string& subject :
       Strings{"[=?utf-8?q?Bob?=] from =?utf-8?b?QQ==?=", repeated("é=?utf-8?q?Bob?=", 20)}) {
    mail::Message message;
    message.from = {name, "a@example.org"};
    message.subject = subject;
    const Bytes email = mail::write(message, "");
    CHECK(mail::read_headers(email).subject == subject);
    check_lacks(email, "?q?Bob");
  }
  const Daemon daemon;
  const Player anna("Anna");
  const std::string ini = edited(game_ini(daemon.url(), cast_of(2), ""), "Winter War", name);
  anna.does({"new", anna.machine().file("game.ini", ini), anna.folder()});
  const Json verified = anna.json({"verify", anna.folder() / "outbox"}).at("verified");
  CHECK(std::ranges::count(verified.items(), "signed",
                           [](const Json& each) { return each.at("text").string(); }) == 1);
}

TEST_CASE("HTML is reduced to the words that a mail program shows") {
  for (const auto& [html, text] : std::vector<std::pair<std::string, std::string>>{
           {"<p>Ro<b>ll</b> <i>&#35;1</i>&#x3a;&nbsp;&eacute;&rarr;&euro;</p>", "Roll #1: é→€"},
           {"1<br>0<div>2</div>3</p>4", "1 0 2 3 4"},
           {R"(<a href="?a=1&b=>">x</a> & y<!-- z -->)", "x & y"},
           {R"(<!DOCTYPE html><html><head><meta charset="koi8-r"></head><body><p class=MsoNormal>)"
            "Łódź<o:p></o:p></p></body></html>after",
            "Łódź after"}}) {
    INFO(html);
    CHECK(squeeze(mail::html_text(html)) == text);
    CHECK(mail::doubtful_tag(html) == "");
  }
  // The parser is fed in pieces, and no place of the cut may lose a word.
  const std::string unit = R"(<div class="a b">é&amp;<!-- c --><b>d</b>&#233;</div>)";
  for (std::size_t shift = 0; shift <= unit.size(); ++shift) {
    const std::string html = "<html>" + std::string(shift, ' ') + repeated(unit, 200);
    CHECK(mail::html_text(html) + "\n" == repeated("é&dé\n", 200));
    CHECK(mail::doubtful_tag(html) == "");
  }
}

TEST_CASE("HTML that a mail program could show otherwise is doubted") {
  for (const char* html :
       {"<style>p{display:none}</style>", "<b class=a\fhidden>x", R"(<b class="a"/hidden>x)",
        "x<body hidden>", "<html><body>x</body></html><html hidden>", "<!-->x<!-- -->",
        "<!--->x<!-- -->", "<!-- --!>x<!-- -->", "<!--[if mso]>x<![endif]-->", "<![if mso]>x",
        R"(<!DOCTYPE html SYSTEM ">x">)", "<?x>", "</ x>", R"(</b a=">x">)", "<![CDATA[>x]]>",
        "<textarea>", "<svg>", "<!-- x", "<b class=a class=b onload=c>"}) {
    INFO(std::string(html));
    CHECK(mail::doubtful_tag(html) != "");
  }
  check_has(mail::doubtful_tag(repeated("<div>", 5000) + "x"), "too intricate");
}

}  // namespace
}  // namespace mwif::test
