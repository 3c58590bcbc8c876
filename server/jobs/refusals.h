#pragma once

#include <sstream>
#include <string>

#include "server/base/bytes.h"
#include "server/base/failure.h"
#include "server/base/ticker.h"

// What the pool and the stores say, in the same words whichever of them says it.

namespace lambert::server {

inline Refusal queue_is_full() { return {Fault::busy, "the queue is full"}; }

inline Refusal past_time_limit(Seconds limit) {
  std::ostringstream text;
  text << "the job ran past the time limit of " << limit.count() << " s";
  return {Fault::timed_out, text.str()};
}

inline Refusal store_is_full(const std::string& why) {
  return {Fault::store_full, why + "; delete jobs or assets, or let them expire"};
}

inline Refusal over_budget(std::uint64_t bytes, std::uint64_t budget) {
  return store_is_full("the store has no room for " + size_text(bytes) +
                       " more within its budget of " + size_text(budget));
}

inline Refusal idempotency_key_reused() {
  return {Fault::conflict, "this Idempotency-Key was used for another request"};
}

inline Refusal asset_just_deleted(const std::string& asset) {
  return {Fault::conflict, "the asset " + asset + " has just been deleted"};
}

inline Refusal asset_in_use(const std::string& job) {
  return {Fault::conflict, "the unfinished job " + job + " names this asset"};
}

inline Failure too_many_crashes() {
  return {Fault::internal, "the job was running in three crashes of a server or a worker"};
}

}  // namespace lambert::server
