#pragma once

#include <string>
#include <string_view>

#include "server/base/failure.h"
#include "server/http/message.h"

namespace lambert::server {

std::string_view title_of(Fault fault);

/// An error as RFC 9457 has it.
HttpResponse problem_response(const Failure& failure);
/// The same as the bytes of a connection's last answer, for a request that was never parsed.
std::string problem_message(const Failure& failure, const std::string& request_id);

}  // namespace lambert::server
