#pragma once

// Takes the server's emails away: to an SMTP server, or without one into a folder.

#include "common/mail/mime.h"
#include "common/mail/smtp.h"

namespace mwif::server {

struct MailRoute {
  mail::Address from{"emwif dice server", "emwif@localhost"};
  std::optional<mail::Account> smtp;
  Path folder;
  std::string url;  ///< Where the links in its emails lead.
  bool confirms =
      false;  ///< An address gets one email that asks, and no more until it has said yes.
  int attach_megabytes = 5;  ///< A larger parcel is only announced.

  /// "sent through the SMTP server ..." or "written to ...".
  [[nodiscard]] std::string description() const;
};

/// It connects when it first has something to carry. One thread at a time may use it.
class Carrier {
 public:
  explicit Carrier(MailRoute route, mail::Interrupt interrupt = {});

  /// Takes a message for one recipient. In a folder it is the file `name`. Returns why the server
  /// refuses this one, and throws where no email would go.
  [[nodiscard]] std::optional<Error> carry(mail::Message message, ByteView attachment,
                                           const std::string& name);

  /// Whether the last one was handed over whole, and got no answer.
  [[nodiscard]] bool may_have_sent() const { return smtp_ && smtp_->may_have_sent(); }

 private:
  MailRoute route_;
  mail::Interrupt interrupt_;
  std::optional<mail::Smtp> smtp_;
  int carried_ = 0;
};

}  // namespace mwif::server
