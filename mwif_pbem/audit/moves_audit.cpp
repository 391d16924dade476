#include "mwif_pbem/audit/moves_audit.h"

#include <fmt/core.h>

#include "common/platform/parallel.h"
#include "mwif_pbem/games/shipped_games.h"
#include "mwif_pbem/record_log/amendment.h"
#include "mwif_pbem/record_log/processor.h"
#include "mwif_pbem/report/report.h"

namespace mwif {
namespace {

/// How far the checks that need no board may run ahead.
constexpr std::size_t packets_ahead = 16;

struct Examined {
  Event done;
  ThrowFinder find;  ///< It holds the packet's throws.
  Packet packet;
  std::vector<Attachment> files;
  std::optional<Error> fault;
};

class MovesAuditor {
 public:
  MovesAuditor(CaseFile& file, const Charter& charter) : file_(&file), charter_(&charter) {}

  void run(const Table& table, const std::vector<Logged>& log, const Progress& progress) {
    const Catalog catalog = Catalog::from(charter_->catalog.parsed());
    const Units units = Units::parse(charter_->units);
    const auto referee = referee_of(*charter_);
    const Vocabulary words{&catalog, table, &units.names, referee.get()};
    Processor processor(words, units.board);
    processor.leave_unworded();
    run_ahead(log.size(), packets_ahead, [&](std::size_t index) -> Sequel {
      const Logged& logged = log[index];
      const bool is_move = !logged.packet && moves_board(logged.serial, referee != nullptr);
      return [&, index, is_move, examined = examine(words, logged)]() mutable {
        if (logged.packet) {
          file_->found().packets.count(examined.has_value());
          board_known_ = board_known_ && examined && !examined->fault;
        } else if (is_move) {
          processor.packet({logged.seat, logged.phase, logged.phasing},
                           {item_of(file_->throw_at(logged.serial))}, file_->finder());
        }
        if (examined) {
          file_->attempt(fmt::format("{}'s moves of event #{}", table.names[logged.seat.index()],
                                     logged.serial),
                         [&] { process(processor, logged, *examined); });
        }
        progress("Checking the moves", index + 1, log.size());
      };
    });
  }

 private:
  /// For an event that stands in the log by itself.
  [[nodiscard]] bool moves_board(Serial serial, bool refereed) const {
    const Event bare = file_->event(serial);
    return is_throw(bare.kind()) && (refereed || bare.outcome().cover);
  }

  /// All that needs no board. Nothing where there is no packet.
  [[nodiscard]] std::optional<Examined> examine(const Vocabulary& words,
                                                const Logged& logged) const {
    if (!logged.packet || !std::ranges::binary_search(file_->evidence().packets, logged.serial)) {
      return std::nullopt;
    }
    const Bytes bytes = file_->packet(logged.serial);
    Examined examined{file_->event(logged.serial), remembering(file_->finder()), {}, {}, {}};
    const ThrowFinder& find = examined.find;
    const FileCheck note_file = [&](const Attachment& file) {
      examined.files.push_back(file);
      return true;
    };
    try {
      if (sha256(bytes) != logged.packet) {
        reject("changed-move", "this copy is not the one that they lodged");
      }
      examined.packet = logged.amends ? check_amendment(words, bytes, examined.done, note_file)
                                      : check_packet(bytes, examined.done, find, note_file);
      check_entries(words, logged.seat, examined.packet.items, logged.phasing, find);
    } catch (const Error& error) {
      examined.fault = error;
    }
    return examined;
  }

  void process(Processor& processor, const Logged& logged, Examined& examined) {
    for (const Attachment& file : examined.files) {
      file_->found().attachments.count(file_->has_file(file));
    }
    if (examined.fault) {
      throw Error(*examined.fault);
    }
    const Items& items = examined.packet.items;
    const Body& done = examined.done.body();
    Transactions transactions = processor.packet(
        {logged.seat, logged.phase, logged.phasing, true, logged.amends}, items, examined.find);
    if (!logged.amends) {
      transactions.push_back(processor.finish(
          {"Done", {logged.seat.text(), "", "", ""}}, logged.seat,
          (done.cover ? file_->openings().open<Decision>(*done.cover) : done.decision.value())
              .eliminates));
    }
    if (processor.words().referee != nullptr && !logged.amends &&
        std::exchange(board_known_, false)) {
      check_legal(transactions);
      board_known_ = true;
    }
    for (const Transaction& transaction : transactions) {
      for (const ProcessedLine& line : transaction.lines) {
        file_->found().flagged += line.flags.empty() ? 0U : 1U;
        count_refereed_dice(charter_->ruleset, line, file_->found().dice);
      }
    }

    for (const Item& item : items) {
      if (item.hidden) {
        check_secret(*item.hidden, done.key.value());
      }
    }
  }

  void check_secret(const Hidden& hidden, const Digest& key) {
    file_->found().secrets.count(file_->openings().has(key));
    if (file_->openings().has(key) &&
        !uncover(hidden, {file_->openings().open<age::Identity>(key)})) {
      reject("false-secret", "a secret in it does not open with the key that they lodged");
    }
  }

  CaseFile* file_;
  const Charter* charter_;
  /// No packet so far is missing or false, so a referee can judge the next.
  bool board_known_ = true;
};

}  // namespace

void check_moves(CaseFile& file, const Situation& now, const std::vector<Logged>& log,
                 const Progress& progress) {
  MovesAuditor(file, now.terms().charter()).run(now.table(), log, progress);
}

}  // namespace mwif
