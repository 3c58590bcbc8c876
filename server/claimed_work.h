#pragma once

#include "server/jobs/job_runner.h"

namespace lambert::server {

struct Service;

/// What a service does with the jobs that it claims from its store, and says about them.
JobRunner::Hooks runner_hooks(Service& service);

}  // namespace lambert::server
