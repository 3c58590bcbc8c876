#pragma once

#include "server/jobs/claim.h"
#include "server/jobs/worker_pool.h"
#include "server/routes/router.h"

// A server with no workers sends a request that needs one through the store, as a job that lasts
// only while its caller waits. The worker answers it with the same route that the server would.

namespace lambert::server {

/// On the server.
HttpResponse hand_on(const Call& call, const Route& route);

/// On the worker: the answer becomes the job's outputs.
void answer_handed_on(Service& service, Claim& claim, const std::vector<StoredFile>& input,
                      Slot& slot);

}  // namespace lambert::server
