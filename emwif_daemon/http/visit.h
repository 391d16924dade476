#pragma once

// Shared by this folder's source files only.

#include <Poco/Net/StreamSocket.h>

#include "emwif_daemon/http/doorman.h"
#include "emwif_daemon/http/http_server.h"

namespace mwif::server {

/// Answers the requests on one connection until it ends. It throws nothing.
void serve_visit(Poco::Net::StreamSocket& socket, const IpAddress& peer, const Handlers& handlers,
                 Doorman& doorman, Doorman::Ticket ticket);

}  // namespace mwif::server
