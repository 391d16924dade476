#include "mwif_pbem/api/calls/runner.h"
#include "mwif_pbem/play/review/compaction.h"

namespace mwif {

api::Reply<api::Compacted> Client::compact() {
  return runner_->in_game({}, [](api::Call& call) {
    return api::Compacted{mwif::compact(call.folder(), call.news().progress)};
  });
}

api::Reply<api::BroughtBack> Client::bring_back(const api::BringBackRequest& request) {
  return runner_->in_game({Use::read}, [&](api::Call& call) {
    return api::BroughtBack{mwif::bring_back(call.folder(), request.name, call.news().progress)};
  });
}

}  // namespace mwif
