#include <fmt/core.h>

#include "mwif_pbem/api/calls/looking.h"
#include "mwif_pbem/api/calls/typed.h"
#include "mwif_pbem/folder/date_checks.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/play/review/exports.h"

namespace mwif {
namespace {

constexpr std::size_t most_faults_told = 20;

/// Fetches the secrets that the server releases at the game's end, if the folder lacks them.
void uncover_if_over(Session& session) {
  const Folder& folder = session.folder();
  if (folder.state().status != Status::finished || journal::is_released(folder) ||
      !journal::may_uncover(folder)) {
    return;
  }
  try {
    session.fetch();
  } catch (const Error& error) {
    session.news().tell(
        "secrets-unfetched",
        prose("The game's secrets could not be fetched: {cause}.", error.message()));
  }
}

Audit with_faults_told(Audit found, News& news) {
  std::copy_n(found.faults.begin(), std::min(found.faults.size(), most_faults_told),
              std::back_inserter(news.problems));
  return found;
}

Audit audit_folder(api::Call& call) {
  uncover_if_over(call.session());
  Audit found;
  // It only reads, but each of its many queries would else lock the database anew.
  call.folder().atomically(
      [&] { found = audit(EvidenceSource::held_in(call.folder()), call.news().progress); });
  if (const std::string warning = dates::standing_rejection(call.folder()); !warning.empty()) {
    found.faults.emplace_back(Fault::verification, "short-notice", warning);
  }
  return with_faults_told(std::move(found), call.news());
}

Audit audit_of(const Path& file, const Progress& progress) {
  try {
    return audit(EvidenceSource::read([&](const ByteSink& sink) { read_pieces(file, sink); },
                                      size_of_file(file), progress),
                 progress);
  } catch (const Error& error) {
    throw error.is_of_storage() ? error : error.at(file.string());
  }
}

Audit audit_file(const api::AuditRequest& request, News& news) {
  const std::optional<PublicKey> key = api::key_meant(request.server_key);
  Audit found = audit_of(request.file, news.progress);
  if (key.value_or(found.server_key) != found.server_key) {
    reject("wrong-server",
           prose("this game's dice server has the key {key}, not the one that you gave",
                 found.server_key.text()));
  }
  if (!key) {
    news.tell("key-unchecked",
              prose("Anyone can make up a game with keys of their own. Compare the server's key "
                    "with the one that it publishes, or give that with {}.",
                    Act::with_server_key));
  }
  return with_faults_told(std::move(found), news);
}

ExportWish export_meant(const Folder& folder, const api::ExportRequest& request) {
  const Path place =
      request.into.empty() ? (folder.path() / "export").lexically_normal() : request.into;
  ExportWish wish{request.csv, request.html, request.evidence_file};
  if (request.evidence && wish.evidence.empty()) {
    wish.evidence = place / "evidence.mwif";
  }
  return wish.csv.empty() && wish.html.empty() && wish.evidence.empty()
             ? ExportWish{place / "log.csv", place / "report.html"}
             : wish;
}

}  // namespace

api::Reply<Audit> Client::audit(const api::AuditRequest& request) {
  if (!request.file.empty()) {
    return runner_->anywhere({}, [&](api::Call& call) { return audit_file(request, call.news()); });
  }
  return runner_->in_game(
      {.misuse = api::misuse_if(!request.server_key.empty(),
                                prose("{} goes with a file of evidence", Act::with_server_key)),
       .can_only_read = true},
      audit_folder);
}

api::Reply<api::Exported> Client::export_game(const api::ExportRequest& request) {
  return runner_->in_game({.can_only_read = true}, [&](api::Call& call) {
    const ExportWish wish = export_meant(call.folder(), request);
    uncover_if_over(call.session());
    attachments::catch_up(call.folder(), call.news().progress);
    mwif::export_game(call.folder(), wish, call.news().progress);
    api::tell_of_missing_mail(call);
    return api::Exported{wish.csv, wish.html, wish.evidence};
  });
}

}  // namespace mwif
