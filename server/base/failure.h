#pragma once

#include <exception>
#include <string>
#include <vector>

#include "api/error.h"
#include "server/base/refusal.h"

namespace lambert::server {

/// What a caller is told about an error.
struct Failure {
  Fault fault = Fault::internal;
  std::string detail;
  std::vector<Mistake> mistakes{};  ///< Stores do not keep these.
  std::string cause{};              ///< Of a fault on our side: for the log alone.
};

/// The one place where exceptions become statuses.
Failure failure_of(const std::exception_ptr& error);

}  // namespace lambert::server
