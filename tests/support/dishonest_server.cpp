#include "tests/support/dishonest_server.h"

#include "common/journal/admit.h"
#include "emwif_daemon/service/routes.h"

namespace mwif::test {

DishonestServer::DishonestServer()
    : secrets_(server::OpenServer(place_, server::OpenServer::IfNew::make).secrets),
      http_({.address = "127.0.0.1:0"}) {
  open_store();
  http_.start({[this](const server::HttpRequest& request) {
    wire::Reply reply = handle(request.method, request.path, request.body);
    const std::scoped_lock lock(mutex_);
    traffic_ += request.body + reply.body;
    routes_.push_back(request.path);
    return server::HttpResponse{reply.status, std::move(reply.body)};
  }});
}

void DishonestServer::open_store() {
  store_ = std::make_unique<server::Store>(place_.location());
  service_ = std::make_unique<server::Service>(*store_, secrets_, [] {});
  depot_ = std::make_unique<server::Depot>(*store_, *service_, secrets_.signing,
                                           server::DeliveryLimits(), [] {});
}

wire::Reply DishonestServer::handle(std::string_view method, std::string_view path,
                                    std::string_view body) {
  const std::scoped_lock lock(mutex_);
  const auto honest = [&] {
    try {
      return server::route(*service_, *depot_, method, path, body);
    } catch (const Error& error) {
      return wire::Reply{server::failure_of(error).status, wire::problem(error).text()};
    }
  };
  if (path == wire::events_route) {
    submissions_.emplace_back(body);
    return trick_ ? trick_(decode<wire::Submission>(body), honest) : honest();
  }
  if (path == wire::server_route && first_release_) {
    return {wire::ok, encode(wire::ServerInfo{{}, key().public_key(), "0.1.0"})};
  }
  if (first_release_ &&
      contains(std::array{wire::hand_in_route, wire::parcels_route, wire::piece_route}, path)) {
    return {404, wire::problem({Fault::refused, "no-route", "there is nothing here"}).text()};
  }
  wire::Reply reply =
      path == wire::hand_in_route && hand_in_trick_ ? hand_in_trick_(honest) : honest();
  if (path == wire::parcels_route && parcels_change_) {
    wire::Manifest manifest = decode<Signed<wire::Manifest>>(reply.body).document;
    parcels_change_(manifest);
    reply.body = encode(sign(manifest, key()));
  }
  if (path == wire::piece_route && piece_change_) {
    piece_change_(reply);
  }
  if (path == wire::journal_route && journal_change_) {
    auto page = decode<wire::Page>(reply.body);
    journal_change_(page);
    reply.body = encode(page);
  }
  return reply;
}

void DishonestServer::play(Trick trick) {
  const std::scoped_lock lock(mutex_);
  trick_ = std::move(trick);
}

void DishonestServer::doctor(const std::function<void(wire::Record&)>& change) {
  play([this, change](const wire::Submission& /*submission*/,
                      const std::function<wire::Reply()>& honest) {
    auto page = decode<wire::Page>(honest().body);
    wire::Record& record = page.records.at(0);
    change(record);
    record.event.receipt = sign(record.event.receipt.document, key());
    return wire::Reply{wire::ok, encode(page)};
  });
}

void DishonestServer::rig(const std::function<void(Stamp&, std::vector<Opening>&)>& change,
                          const std::function<void(Request&)>& pretend) {
  play([this, change, pretend](const wire::Submission& submission,
                               const std::function<wire::Reply()>& honest) {
    const Request& request = submission.request.document;
    const Terms terms(store_->charter(request.game).value());
    const State state = store_->state(request.game).value();
    const Situation now(terms, state);
    wire::Submission pretended = submission;
    if (pretend) {
      pretend(pretended.request.document);
    }
    server::Stamped stamped =
        server::stamp(*store_, secrets_.dice, now, pretended, {}, admit(now, request, {}).title());
    change(stamped.stamp, stamped.openings);
    const Transition transition = apply(terms, state, request, stamped.stamp, {});
    const wire::Record record{{submission.request, sign(transition.receipt, key()), {}},
                              submission.lodged};
    const auto stored = store_->append(
        {&terms, &record, &transition.state, stamped.openings,
         stamped.vault ? std::optional(server::KeptVault{*stamped.vault}) : std::nullopt});
    return stored ? honest() : wire::Reply{};
  });
}

void DishonestServer::doctor_journal(std::function<void(wire::Page&)> change) {
  const std::scoped_lock lock(mutex_);
  journal_change_ = std::move(change);
}

void DishonestServer::pose_as_first_release() {
  const std::scoped_lock lock(mutex_);
  first_release_ = true;
}

void DishonestServer::back_up() {
  const std::scoped_lock lock(mutex_);
  store_.reset();
  copy_folder(folder_ / "data", folder_ / "backup");
  open_store();
}

void DishonestServer::restore() {
  const std::scoped_lock lock(mutex_);
  store_.reset();
  copy_folder(folder_ / "backup", folder_ / "data");
  open_store();
}

Strings DishonestServer::submissions() const {
  const std::scoped_lock lock(mutex_);
  return submissions_;
}

void DishonestServer::doctor_parcels(std::function<void(wire::Manifest&)> change) {
  const std::scoped_lock lock(mutex_);
  parcels_change_ = std::move(change);
}

void DishonestServer::doctor_pieces(std::function<void(wire::Reply&)> change) {
  const std::scoped_lock lock(mutex_);
  piece_change_ = std::move(change);
}

void DishonestServer::play_hand_in(
    std::function<wire::Reply(const std::function<wire::Reply()>&)> trick) {
  const std::scoped_lock lock(mutex_);
  hand_in_trick_ = std::move(trick);
}

Bytes DishonestServer::traffic() const {
  const std::scoped_lock lock(mutex_);
  return traffic_;
}

int DishonestServer::requests(std::string_view route) const {
  const std::scoped_lock lock(mutex_);
  return static_cast<int>(std::ranges::count(routes_, route));
}

}  // namespace mwif::test
