#pragma once

// Shared by this folder's source files only.

#include <Poco/Net/Context.h>

#include <mutex>

#include "emwif_daemon/http/http_server.h"

namespace mwif::server {

/// Safe to use from several threads.
class Certificates {
 public:
  /// Refuses files that are missing, or that do not belong together.
  explicit Certificates(TlsFiles files);

  /// Loads the files again if they have changed. While they are unusable, as half way through a
  /// renewal, the last good ones serve.
  [[nodiscard]] Poco::Net::Context::Ptr current();

 private:
  [[nodiscard]] Bytes contents() const;
  [[nodiscard]] Poco::Net::Context::Ptr load() const;

  TlsFiles files_;
  std::mutex mutex_;
  Bytes seen_;
  Poco::Net::Context::Ptr context_;
};

}  // namespace mwif::server
