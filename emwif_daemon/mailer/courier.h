#pragma once

// Decides what one mailing becomes for its recipient, and hands that to the carrier.

#include "emwif_daemon/mailer/carrier.h"
#include "emwif_daemon/mailer/dice_email.h"
#include "emwif_daemon/store/mail_queue.h"
#include "emwif_daemon/store/secrets.h"

namespace mwif::server {

struct Attempt {
  bool withheld = false;  ///< The recipient does not want it, or it is out of date.
  std::optional<Error> refusal;
};

class Courier {
 public:
  /// The store and the secrets must outlive it.
  Courier(const Store& store, const Secrets& secrets, const MailRoute& route,
          mail::Interrupt interrupt)
      : store_(&store), secrets_(&secrets), route_(route), carrier_(route, std::move(interrupt)) {}

  /// Throws where no email would go. No error holds the recipient's address.
  [[nodiscard]] Attempt deliver(const Mailing& mailing);

 private:
  [[nodiscard]] std::optional<DiceEmail> compose(const Mailing& mailing, const State& state) const;
  [[nodiscard]] std::optional<DiceEmail> pass_on(const Mailing& mailing, const State& state) const;

  const Store* store_;
  const Secrets* secrets_;
  MailRoute route_;
  Carrier carrier_;
};

}  // namespace mwif::server
