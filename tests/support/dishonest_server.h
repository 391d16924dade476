#pragma once

// A dice server whose operator holds its keys, and decides what it answers.

#include "emwif_daemon/admin/data_folder.h"
#include "emwif_daemon/http/http_server.h"
#include "emwif_daemon/service/depot.h"
#include "emwif_daemon/service/service.h"
#include "tests/support/process.h"

namespace mwif::test {

class DishonestServer {
 public:
  /// Answers a submission. It can call `honest` to have the real service handle it.
  using Trick = std::function<wire::Reply(const wire::Submission&,
                                          const std::function<wire::Reply()>& honest)>;

  DishonestServer();

  [[nodiscard]] std::string url() const { return http_.url(); }
  [[nodiscard]] const Path& data() const { return place_.data; }
  [[nodiscard]] const SigningKey& key() const { return secrets_.signing; }

  /// An empty trick makes it honest again.
  void play(Trick trick);
  /// Changes each new event after the real service has made it, and signs the receipt again.
  void doctor(const std::function<void(wire::Record&)>& change);
  /// Makes each new event itself, from a stamp and openings that `change` has been at, and stores
  /// it so, as an operator would who means to keep the lie up. It stamps the request as `pretend`
  /// has it.
  void rig(const std::function<void(Stamp&, std::vector<Opening>&)>& change,
           const std::function<void(Request&)>& pretend = {});
  /// The same for the pages of the journal that it serves.
  void doctor_journal(std::function<void(wire::Page&)> change);

  /// From now on it names no semantics and carries no emails, like release 0.1.0.
  void pose_as_first_release();

  /// The same for the lists of emails that it carries, which it then signs, and for their pieces.
  void doctor_parcels(std::function<void(wire::Manifest&)> change);
  void doctor_pieces(std::function<void(wire::Reply&)> change);
  /// Answers each piece that is handed in.
  void play_hand_in(std::function<wire::Reply(const std::function<wire::Reply()>& honest)> trick);

  void back_up();
  void restore();

  /// Every submission so far, as its bytes.
  [[nodiscard]] Strings submissions() const;
  /// The bodies of all requests and replies so far.
  [[nodiscard]] Bytes traffic() const;
  /// How many requests it has had on that route.
  [[nodiscard]] int requests(std::string_view route) const;

 private:
  void open_store();
  [[nodiscard]] wire::Reply handle(std::string_view method, std::string_view path,
                                   std::string_view body);

  TempFolder folder_;
  server::Place place_{folder_ / "data", ""};
  server::Secrets secrets_;
  mutable std::mutex mutex_;
  std::unique_ptr<server::Store> store_;
  std::unique_ptr<server::Service> service_;
  std::unique_ptr<server::Depot> depot_;
  Trick trick_;
  std::function<void(wire::Manifest&)> parcels_change_;
  std::function<void(wire::Reply&)> piece_change_;
  std::function<wire::Reply(const std::function<wire::Reply()>&)> hand_in_trick_;
  Bytes traffic_;
  Strings routes_;
  std::function<void(wire::Page&)> journal_change_;
  Strings submissions_;
  bool first_release_ = false;
  server::HttpServer http_;
};

}  // namespace mwif::test
