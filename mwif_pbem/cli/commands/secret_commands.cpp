#include <fmt/core.h>

#include "mwif_pbem/cli/commands/commands.h"

namespace mwif::cli {
namespace {

void show_pool(const api::PoolState& pool, Output& out) {
  out.line(
      fmt::format("{}: {} left", pool.name, counted(static_cast<std::size_t>(pool.size), "chit")));
  for (const api::Pile& pile : pool.piles) {
    Strings chits;
    for (const api::Chit& chit : pool.held) {
      if (chit.player == pile.player && chit.pile == pile.name) {
        chits.push_back(fmt::format("{} (#{}{})", chit.face.empty() ? "?" : chit.face, chit.number,
                                    chit.shown ? ", shown" : ""));
      }
    }
    out.line(
        fmt::format("  {} holds {}{}: {}{}", pile.player, pile.chits,
                    pile.name.empty() ? "" : " in " + pile.name, join(chits),
                    pile.total && pile.chits > 1 ? fmt::format(". Total: {}", *pile.total) : ""));
  }
  if (!pool.discards.empty()) {
    out.line("  Discards: " + join(pool.discards, "; "));
  }
  if (!pool.removed.empty()) {
    out.line("  Out of play: " + join(pool.removed, "; "));
  }
}

void show_pools(Run& run, api::Reply<api::PoolList> reply) {
  const auto list = run.take(std::move(reply));
  if (!list) {
    return;
  }
  if (!list->change.empty()) {
    run.line(list->change + (list->serial ? " Moves so far are now final." : ""));
  }
  for (const api::PoolState& pool : list->pools) {
    show_pool(pool, run.out());
  }
  for (const api::ForcePool& pool : list->force_pools) {
    run.line(fmt::format("{}, a force pool: {}", pool.name,
                         pool.items.empty() ? "empty" : join(pool.items, "; ")));
  }
  if (list->pools.empty() && list->force_pools.empty()) {
    run.line("There are no pools. `mwif-pbem pool make NAME --from A,B,C` makes one.");
  } else if (list->sealed && !list->pools.empty()) {
    run.line(
        "This phase's draws count here once all have finished it. `mwif-pbem secrets` lists "
        "yours.");
  }
}

void declare_pool_change(Command command, api::PoolChange change) {
  auto& request = command.request<api::PoolRequest>();
  request.change = change;
  command.text("NAME", request.pool, "", "The pool").required();
  if (change == api::PoolChange::make || change == api::PoolChange::add) {
    declare_list(command, request.from, request.from_file);
  } else if (change != api::PoolChange::shuffle) {
    command.list("CHIT", request.from, "", "Its face, or its number such as 14.1").required();
  }
  if (change == api::PoolChange::make) {
    command.flag("--open", request.open, "Make a force pool, which is drawn from openly");
  } else if (change == api::PoolChange::move) {
    command.text("--to", request.to, "PILE", "Any short name, or `hand`").required();
  }
  command.runs([&request](Run& run) { show_pools(run, run.client().change_pool(request)); });
}

void declare_pool(Command pool) {
  const auto list = [](Run& run) { show_pools(run, run.client().pools()); };
  pool.takes_action(false);
  pool.runs(list);
  pool.command("list", "List the pools, and the chits that you hold (the default)").runs(list);
  declare_pool_change(pool.command("make", "Make a pool. Everyone sees what goes in"),
                      api::PoolChange::make);
  declare_pool_change(pool.command("add", "Top a pool up"), api::PoolChange::add);
  declare_pool_change(pool.command("return", "Put back chits of yours. Nobody learns their faces"),
                      api::PoolChange::give_back);
  declare_pool_change(pool.command("show", "Show chits of yours to everyone, and keep them"),
                      api::PoolChange::show);
  declare_pool_change(pool.command("discard", "Lay chits of yours down, face up"),
                      api::PoolChange::discard);
  declare_pool_change(
      pool.command("remove", "Put chits of yours, or a force pool's items, out of play"),
      api::PoolChange::remove);
  declare_pool_change(pool.command("move", "Move chits of yours to another of your piles"),
                      api::PoolChange::move);
  declare_pool_change(pool.command("shuffle", "Shuffle the discards back into the pool"),
                      api::PoolChange::shuffle);
}

std::string secret_text(const api::KnownSecret& secret) {
  return fmt::format("{} {}{}: {}", secret.kind, secret.id,
                     secret.about.empty() ? "" : " (" + secret.about + ")", secret.words);
}

void list_secrets(Run& run) {
  const auto list = run.take(run.client().secrets());
  if (!list) {
    return;
  }
  std::string where;
  for (const api::KnownSecret& secret : list->secrets) {
    if (secret.where != where) {
      run.line(where = secret.where);
    }
    run.line("  " + secret_text(secret) + (secret.disclosed ? " (disclosed)" : ""));
    if (secret.file) {
      run.line("    saved as " + secret.file->string());
    }
  }
  if (list->secrets.empty()) {
    run.line("You hold no secrets.");
  }
  if (!list->more.empty()) {
    run.line(list->more.text());
  }
}

void declare_disclose(Command command) {
  auto& request = command.request<api::DiscloseRequest>();
  command
      .list("ID", request.ids, "",
            "A roll's or draw's number, an entry such as E34, or a chit such as 14.1")
      .required();
  command.runs([&request](Run& run) {
    const api::SecretList list =
        run.take(run.client().disclose(request)).value_or(api::SecretList());
    for (const api::KnownSecret& secret : list.secrets) {
      run.line("Your draft now discloses " + secret_text(secret));
    }
  });
}

}  // namespace

void add_secret_commands(Command program) {
  declare_pool(
      program.command("pool", "List or change the pools, and the chits or cards that you hold"));
  program
      .command("secrets", "List the secrets that you can open, and save those that are attachments")
      .runs(list_secrets);
  declare_disclose(
      program.command("disclose", "Prove secrets to everyone, by entries in your draft"));
}

}  // namespace mwif::cli
