#include "tests/faults/trial.h"

#include <fmt/core.h>

#include <csignal>
#include <numeric>
#include <set>

#include "common/crypto/primitives.h"
#include "common/mail/mime.h"
#include "common/platform/sqlite.h"

namespace mwif::test {
namespace {

constexpr int killed = 128 + SIGKILL;
constexpr int try_again = 75;

struct Call {
  std::string name;
  std::string target;
};

std::vector<Call> calls_in(std::string_view trace) {
  std::vector<Call> calls;
  for (const std::string& line : split_list(trace, "\n")) {
    const std::size_t space = std::min(line.find(' '), line.size());
    calls.push_back({line.substr(0, space), std::string(trim(line.substr(space)))});
  }
  return calls;
}

/// Without the ids, hashes and times, which differ from one run to the next.
std::string steady(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t hex = std::min(text.find_first_not_of("0123456789abcdef"), text.size());
    const std::string_view date = text.substr(0, std::string_view("1939-09-01, 04:45:00").size());
    const bool is_time =
        hex == 4 && date.size() == 20 && date[4] == '-' && contains(date.substr(16, 2), ':');
    const std::size_t size = is_time ? date.size() : std::max<std::size_t>(hex, 1);
    result += size >= 12 ? "#" : text.substr(0, size);
    text.remove_prefix(size);
  }
  return result;
}

std::string fields_of(const Json& json, const Strings& keys) {
  std::string text;
  for (const std::string& key : keys) {
    if (const Json* value = json.find(key)) {
      text += key + " " + value->text() + "\n";
    }
  }
  return text;
}

bool is_bookkeeping(const Path& file) {
  return contains(Strings{".db-wal", ".db-shm"}, file.extension().string()) ||
         contains(Strings{"lock", "unreported"}, file.filename().string());
}

/// An email can be handed in twice, and the server then mails it on under two numbers.
std::string without_parcel_number(std::string name) {
  if (const std::size_t start = name.find("-parcel-"); start != std::string::npos) {
    name.replace(start, name.rfind('-') - start, "-parcel");
  }
  return name;
}

/// Each file's name, and its content's hash where that is the same in every run.
std::string listing_of(const Path& root) {
  std::string listing;
  for (const Path& file : files_in(root)) {
    // Each try to hand a lost email in again keeps the server's latest word that it lacks it.
    const bool is_further_proof =
        has_text(file.string(), "server-lost-email") && has_text(listing, "server-lost-email");
    const bool fixed = file.extension() == ".sav" || file.parent_path().filename() == "received";
    const std::string line = without_parcel_number(steady(file.lexically_relative(root).string())) +
                             (fixed ? " " + sha256(contents(file)).brief() : "") + "\n";
    const bool is_sent_twice = has_text(line, "-parcel-") && has_text(listing, line);
    if (!is_bookkeeping(file) && !is_further_proof && !is_sent_twice) {
      listing += line;
    }
  }
  return listing;
}

std::string outcome_of(const Run& run) {
  return run.code == 0 ? "succeeds" : fmt::format("exits {}: {}", run.code, trim(run.err));
}

bool gave_result(const Run& run) {
  return run.code == 0 ||
         (run.code == killed && !run.out.empty() && !has_text(run.out, "\"error\""));
}

std::string difference(const std::string& expected, const std::string& found) {
  const Strings before = split_list(expected, "\n");
  const Strings after = split_list(found, "\n");
  std::string text;
  for (const std::string& line : before) {
    text +=
        std::ranges::count(before, line) > std::ranges::count(after, line) ? "\n  - " + line : "";
  }
  for (const std::string& line : after) {
    text +=
        std::ranges::count(before, line) < std::ranges::count(after, line) ? "\n  + " + line : "";
  }
  return text;
}

void empty_mailboxes(const MailRig& rig) {
  for (const std::string& player : Stage::players) {
    for (const auto& [name, file] : rig.messages(player)) {
      std::filesystem::remove(file);
    }
  }
}

bool says_disk_is_full(const std::string& message) {
  return has_text(message, "disk is full") || has_text(message, "No space left");
}

}  // namespace

std::string FaultPoint::kind(const StageStep& step) const {
  const std::string program = in_daemon || !step.is_player() ? "emwif" : "mwif-pbem";
  if (call == "request") {
    return fmt::format("reply {}: {}", how, target);
  }
  if (call == "smtp") {
    return how == "lost" || how == "cut"
               ? fmt::format("{}: SMTP's answer {}", program, how)
               : fmt::format("{}: killed {} a step of SMTP", program, how);
  }
  if (how == "severed") {
    return program + ": the answer to a commit lost";
  }
  if (call == "write") {
    return program + (how == "full" ? ": disk full" : ": killed in a write");
  }
  return fmt::format("{}: killed {} {}", program, how, call);
}

std::string FaultPoint::text(const StageStep& step) const {
  return fmt::format("{}\n{} ({} {}, {})", step.text(), kind(step), call, number,
                     Path(target).filename().string());
}

Strings unsynced_in(std::string_view trace) {
  std::set<std::string> waiting;
  Strings faults;
  for (const Call& call : calls_in(trace)) {
    const Path target = call.target;
    // SQLite rebuilds its index of the log, and nothing in the temporary folder has to last.
    if (call.target.ends_with("-shm") || has_text(call.target, "/stage/tmp/")) {
      continue;
    }
    if (call.name == "write") {
      waiting.insert(target.filename());
    } else if (call.name == "sync") {
      waiting.erase(target.filename());
    } else if (call.name == "rename" || call.name == "link") {
      if (std::ranges::any_of(waiting, [](const auto& name) { return name.starts_with('.'); })) {
        faults.push_back(call.target + " got its name before its content was synced");
      }
      const Path folder = target.lexically_normal().parent_path();
      waiting.insert(folder.empty() ? "stage" : folder.filename());
    }
  }
  for (const std::string& name : waiting) {
    faults.push_back(name + " was not synced");
  }
  return faults;
}

Trials::Trials(Stage& stage, StageStep step, const MailRig* mail)
    : stage_(&stage), step_(std::move(step)), mail_(mail) {
  copy_folder(stage.root(), stage.aside("before"));
  begin(shim(true, nullptr));
  const Run result = play(shim(false, nullptr));
  REQUIRE_MESSAGE(result.code == 0, step_.text(), "\n", result.out, result.err);
  if (stage.is_serving()) {
    await_mail();
    REQUIRE(stage.stop().code == 0);
  }
  for (const bool in_daemon : {false, true}) {
    traces_[in_daemon] = contents(trace_path(in_daemon));
  }
  copy_folder(stage.root(), stage.aside("after"));
  expected_ = look(result);
  for (const auto& [name, finding] : expected_) {
    REQUIRE_MESSAGE(!finding.starts_with("exits "), step_.text(), "\n", name, " ", finding);
  }
}

bool Trials::needs_daemon() const { return step_.is_player() || step_.command.front() == "backup"; }

Path Trials::trace_path(bool in_daemon) const {
  return stage_->aside(in_daemon ? "daemon.trace" : "command.trace");
}

Strings Trials::shim(bool in_daemon, const FaultPoint* point) const {
  const char* sanitizer = std::getenv("ASAN_OPTIONS");
  Strings settings = {"LD_PRELOAD=" MWIF_SHIM, "MWIF_FAULT_TRACE=" + trace_path(in_daemon).string(),
                      fmt::format("ASAN_OPTIONS={}:verify_asan_link_order=0",
                                  sanitizer != nullptr ? sanitizer : "")};
  if (point != nullptr && point->in_daemon == in_daemon) {
    settings.push_back(fmt::format("MWIF_FAULT={} {} {}", point->how, point->call, point->number));
  }
  return settings;
}

void Trials::begin(const Strings& daemon_settings) {
  copy_folder(stage_->aside("before"), stage_->root());
  std::filesystem::remove(trace_path(true));
  if (mail_ != nullptr) {
    empty_mailboxes(*mail_);
  }
  if (needs_daemon()) {
    REQUIRE_MESSAGE(stage_->serve(daemon_settings), stage_->stop().err);
  }
  for (const bool in_daemon : {false, true}) {
    write_file(trace_path(in_daemon), "");
  }
}

Run Trials::play(const Strings& settings) {
  if (step_.command.front() == "serve") {
    stage_->serve(settings);
    return stage_->stop();
  }
  StageStep step = step_;
  if (step.is_player()) {
    step.command.insert(step.command.begin(), "--json");
  }
  return stage_->tries(step, settings);
}

std::vector<FaultPoint> Trials::points(std::mt19937& random, int writes) const {
  const std::map<std::string, Strings> ways = {{"write", {"torn", "full"}},
                                               {"request", {"lost", "cut"}},
                                               {"smtp", {"before", "after", "lost", "cut"}},
                                               {"commit", {"before", "after", "severed"}}};
  std::vector<FaultPoint> all;
  for (const auto& [in_daemon, trace] : traces_) {
    const std::vector<Call> calls = calls_in(trace);
    std::map<std::string, int> counts;
    for (auto call = calls.begin(); call != calls.end();) {
      const auto end = std::find_if(call + 1, calls.end(), [&](const Call& next) {
        return call->name != "write" || next.name != "write" || next.target != call->target;
      });
      int& count = counts[call->name];
      std::vector<int> numbers(static_cast<std::size_t>(end - call));
      std::iota(numbers.begin(), numbers.end(), count + 1);
      count = numbers.back();
      for (const std::string& how :
           ways.contains(call->name) ? ways.at(call->name) : Strings{"before", "after"}) {
        std::vector<int> picked;
        std::ranges::sample(numbers, std::back_inserter(picked), writes, random);
        for (const int number : picked) {
          all.push_back({in_daemon, how, call->name, number, call->target});
        }
      }
      call = end;
    }
  }
  return all;
}

Strings Trials::unsynced() const {
  Strings faults = unsynced_in(traces_.at(false));
  std::ranges::move(unsynced_in(traces_.at(true)), std::back_inserter(faults));
  return faults;
}

Run Trials::strike(const FaultPoint& point, Verdict& verdict) {
  begin(shim(true, &point));
  const Run first = play(shim(false, &point));
  const bool full = point.how == "full";
  // A daemon whose disk was full must go on without a restart. Any other has yet to write its mail.
  if (point.in_daemon && (!full || first.code == 0)) {
    await_mail();
    const Run daemon = stage_->stop();
    if (daemon.code != 0 && (full || daemon.code != killed)) {
      verdict.complaints.push_back("the daemon " + outcome_of(daemon));
    }
  }
  verdict.struck = has_text(contents(trace_path(point.in_daemon)), "struck \n");
  std::filesystem::remove(trace_path(point.in_daemon));
  if (needs_daemon() && !stage_->is_serving() && !stage_->serve()) {
    verdict.complaints.push_back("the restarted daemon " + outcome_of(stage_->stop()));
  }

  const bool dies = !point.in_daemon && !full && point.how != "lost" && point.how != "cut";
  if (first.code != 0 && first.code != (dies ? killed : try_again)) {
    verdict.complaints.push_back("the command " + outcome_of(first));
  } else if (first.code != 0 && full &&
             !says_disk_is_full(point.in_daemon ? stage_->server_log() : first.err)) {
    verdict.complaints.push_back("nothing says that the disk is full: it " + outcome_of(first));
  }
  return first;
}

/// What makes something new says that it is there already, if it was cut short with its work done.
void Trials::check_repeat(const Run& first, const Run& second, Verdict& verdict) const {
  const bool makes = contains(Strings{"init", "new", "restore"}, step_.command.front());
  const bool is_there = makes && second.code == 1 && has_text(second.err, "already");
  if (second.code != 0 && !is_there) {
    verdict.complaints.push_back(
        fmt::format("it {}\nand run again it {}", outcome_of(first), outcome_of(second)));
  }
}

Verdict Trials::inflict(const FaultPoint& point, const std::function<void()>& meddle) {
  Verdict verdict;
  Run result = strike(point, verdict);
  verdict.repeated = !gave_result(result) || step_.command.front() == "serve";
  if (verdict.repeated) {
    const Run first = std::exchange(result, play({}));
    check_repeat(first, result, verdict);
  }
  // The command's own work stood, and it said that its email has not gone.
  // Or `new` has said that the game is there, and pointed to `status`, which lists the invitations.
  if (!result.out.empty() && step_.is_player() &&
      (result.json().find("send_error") != nullptr || (mail_ != nullptr && result.code == 1))) {
    if (const Run sent = stage_->tries({step_.who, {"fetch"}}); sent.code != 0) {
      verdict.complaints.push_back("the fetch that sends its email " + outcome_of(sent));
    }
  }
  if (meddle) {
    meddle();
  }
  if (stage_->is_serving()) {
    if (const Run daemon = stage_->stop(); daemon.code != 0) {
      verdict.complaints.push_back("afterwards the daemon " + outcome_of(daemon));
    }
  }
  copy_folder(stage_->root(), stage_->aside("trial"));
  Findings found = look(result);
  for (const auto& [name, finding] : expected_) {
    if (found[name] != finding) {
      verdict.complaints.push_back(name + ":" + difference(finding, found[name]));
    }
  }
  if (verdict.repeated && verdict.complaints.empty()) {
    std::filesystem::remove_all(stage_->aside("after"));
    std::filesystem::rename(stage_->aside("trial"), stage_->aside("after"));
  }
  return verdict;
}

void Trials::move_on() { copy_folder(stage_->aside("after"), stage_->root()); }

Trials::Findings Trials::look(const Run& result) {
  Findings found = {{"the files", listing_of(stage_->root())}};
  if (mail_ != nullptr) {
    found["the mailboxes"] = mail_received();
  }
  // A repeated `answer` names its own event, and the first one the ask. The logs show its items.
  if (step_.is_player() && !result.out.empty() && step_.command.front() != "answer") {
    found["the result"] = fields_of(result.json(), {"dice", "drawn", "items", "serial", "units",
                                                    "errors", "notifications", "done"});
  }
  found["emwif check"] = [&] {
    const Run check = stage_->tries({"emwif", {"check"}});
    return check.code == 0 ? check.out : outcome_of(check);
  }();
  if (step_.command.front() == "backup") {
    const Run check = stage_->tries({"emwif", {"check", step_.command.at(1)}});
    found["the backup"] = check.code == 0 ? check.out : outcome_of(check);
  } else if (step_.command.front() == "init") {
    found["the identity"] = outcome_of(stage_->tries({step_.who, {"key"}}));
  } else if (step_.is_player()) {
    stage_->serve();
    look_at_game(found);
    stage_->stop();
  }
  return found;
}

void Trials::await_mail() const {
  if (mail_ == nullptr) {
    return;
  }
  const sql::Database store(stage_->root() / "server/emwif.db");
  wait_until([&] {
    return stage_->has_server_ended() || has_text(stage_->server_log(), "tried again in") ||
           !store.query("SELECT 1 FROM notices UNION ALL SELECT 1 FROM mailings").next();
  });
}

std::string Trials::mail_received() {
  stage_->move_clock(1);
  stage_->serve();
  await_mail();
  stage_->stop();
  stage_->move_clock(0);
  // An email can come twice.
  std::set<std::string> lines;
  for (const std::string& player : Stage::players) {
    for (const auto& [name, file] : mail_->messages(player)) {
      const Run verdict = stage_->tries_in_process({player, {"verify", file}});
      const Strings subjects = mail::read(contents(file)).deliveries.at(0).subjects;
      lines.insert(fmt::format("{} has {}: `verify` {}\n", player, steady(join(subjects)),
                               verdict.code == 0 ? "succeeds" : "fails"));
    }
  }
  return join(Strings(lines.begin(), lines.end()), "");
}

/// First as the step has left it, and then after its player and another have caught up.
void Trials::look_at_game(Findings& found) const {
  const auto ask = [&](const std::string& who, Strings command, const Strings& keys) {
    const std::string name = who + "'s " + command.front();
    command.insert(command.begin(), "--json");
    const Run run = stage_->tries_in_process({who, command});
    const Json said = run.out.empty() ? Json::object() : run.json();
    found[name] = run.code == 0 ? replace_all(steady(fields_of(said, keys)), "\",\"", "\"\n\"")
                                : outcome_of(run);
    return fields_of(said, {"log_head"});
  };
  const std::string& actor = step_.who;
  ask(actor, {"status"}, {"serial", "phase", "waiting_for", "next", "unsent", "save"});
  const std::string head = ask(actor, {"log"}, {"entries"});
  if (step_.command.front() == "plan") {
    ask(actor, {"plan"}, {"moves"});
  }
  ask(actor, {"messages"}, {"messages"});
  ask(actor, {"audit"}, {"counts", "faults", "dice"});

  const std::string other = actor == "anna" ? "boris" : "anna";
  if (path_exists(stage_->root() / other / "war")) {
    ask(other, {"fetch"}, {"serial"});
    Strings emails = stage_->matches(actor + "/war/outbox/0*");
    std::ranges::move(stage_->matches(actor + "/war/sent/0*"), std::back_inserter(emails));
    // Not all of those are for this player.
    std::erase_if(emails, [](const std::string& email) { return has_text(email, "-message-"); });
    if (!emails.empty()) {
      for (std::string& email : emails) {
        email = stage_->root() / email;
      }
      emails.insert(emails.begin(), "receive");
      ask(other, emails, {"received"});
    }
    found["the two logs"] = ask(other, {"log"}, {"entries"}) == head ? "are equal" : "differ";
  }
}

}  // namespace mwif::test
