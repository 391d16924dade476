#include "emwif_daemon/http/certificates.h"

#include <fmt/core.h>
#include <openssl/err.h>

#include "common/base/limits.h"
#include "emwif_daemon/monitor/log.h"

namespace mwif::server {

using Poco::Net::Context;

Certificates::Certificates(TlsFiles files)
    : files_(std::move(files)), seen_(contents()), context_(load()) {}

Bytes Certificates::contents() const {
  return read_file(files_.certificate, limits::mib) + read_file(files_.key, limits::mib);
}

Context::Ptr Certificates::load() const {
  Context::Params settings;
  settings.verificationMode = Context::VERIFY_NONE;  // Clients sign their requests instead.
  settings.cipherList = "ECDHE+AESGCM:ECDHE+CHACHA20";
  settings.dhUse2048Bits = true;
  auto context = Poco::makeAuto<Context>(Context::TLS_SERVER_USE, settings);
  SSL_CTX* raw = context->sslContext();
  SSL_CTX_set_min_proto_version(raw, TLS1_2_VERSION);
  SSL_CTX_set1_groups_list(raw, "X25519:P-256:P-384");
  SSL_CTX_set_options(raw, SSL_OP_NO_RENEGOTIATION);
  // Nobody is there to type a passphrase.
  SSL_CTX_set_default_passwd_cb(
      raw, [](char* /*text*/, int /*size*/, int /*writing*/, void* /*user*/) { return 0; });
  std::string fault;
  if (SSL_CTX_use_certificate_chain_file(raw, files_.certificate.string().c_str()) != 1) {
    fault = files_.certificate.string() + " holds no certificate in PEM form";
  } else if (SSL_CTX_use_PrivateKey_file(raw, files_.key.string().c_str(), SSL_FILETYPE_PEM) != 1 ||
             SSL_CTX_check_private_key(raw) != 1) {
    fault = fmt::format("{} does not hold the key of {}, without a passphrase", files_.key.string(),
                        files_.certificate.string());
  }
  ERR_clear_error();
  if (!fault.empty()) {
    refuse("bad-certificate", fault, "Check certificate and key under [tls].");
  }
  return context;
}

Context::Ptr Certificates::current() {
  const std::scoped_lock lock(mutex_);
  Bytes found;
  try {
    found = contents();
    if (found != seen_) {
      context_ = load();
      log_line("a new certificate is loaded");
    }
  } catch (const Error& error) {
    if (found != seen_) {
      log_line(std::string("the old certificate stays in use: ") + error.what());
    }
  }
  seen_ = std::move(found);
  return context_;
}

}  // namespace mwif::server
