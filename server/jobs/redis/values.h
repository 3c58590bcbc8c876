#pragma once

#include <optional>
#include <string>

#include "server/jobs/redis/connection.h"
#include "server/jobs/store.h"

// The store's types as the script has them.

namespace lambert::server::redis {

JobStatus status_from(const Answer& word);
std::optional<JobRecord> job_from(const Answer& description);

std::string terms_text(const Terms& terms);
Terms terms_from(const std::string& text);

}  // namespace lambert::server::redis
