#include "emwif_daemon/mailer/carrier.h"

#include "common/platform/system.h"

namespace mwif::server {
namespace {

/// Providers close a connection that sends many more.
constexpr int emails_a_connection = 20;

}  // namespace

std::string MailRoute::description() const {
  return smtp ? "sent through " + smtp->title() : "written to " + folder.string();
}

Carrier::Carrier(MailRoute route, mail::Interrupt interrupt)
    : route_(std::move(route)), interrupt_(std::move(interrupt)) {}

std::optional<Error> Carrier::carry(mail::Message message, ByteView attachment,
                                    const std::string& name) {
  message.from = route_.from;
  message.date = now();
  const Bytes bytes = mail::write(message, attachment);
  if (!route_.smtp) {
    make_folder(route_.folder);
    write_file(route_.folder / name, bytes);
    return std::nullopt;
  }
  if (carried_++ % emails_a_connection == 0) {
    smtp_.emplace(*route_.smtp, interrupt_);
  }
  try {
    const auto refusals = smtp_.value().send(route_.from.email, {message.to.at(0).email}, bytes);
    return refusals.empty() ? std::nullopt : std::optional(refusals.front().error);
  } catch (const Error& error) {
    // A server that took the login and then breaks off may do so for this email alone.
    if (!contains(Strings{"mail-busy", "mail-cut-off", "mail-timeout", "mail-protocol"},
                  error.code())) {
      throw;
    }
    carried_ = 0;
    return error;
  }
}

}  // namespace mwif::server
