#include "server/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "server/base/machine.h"
#include "server/service.h"

namespace lambert::server {
namespace {

using Counters = prometheus::Family<prometheus::Counter>;
using Histograms = prometheus::Family<prometheus::Histogram>;

prometheus::Histogram& seconds_histogram(Histograms& family, const prometheus::Labels& labels) {
  return family.Add(labels, prometheus::Histogram::BucketBoundaries{
                                0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30, 300});
}

std::optional<Store::Usage> usage_unless_away(Store& store) {
  try {
    return store.usage();
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

/// The figures that are read from the service when somebody asks.
void add_present_state(prometheus::Registry& registry, Service& service) {
  const auto gauge = [&](const char* name, const char* help) {
    auto& family = prometheus::BuildGauge().Name(name).Help(help).Register(registry);
    return [&family](const prometheus::Labels& labels, std::uint64_t value) {
      family.Add(labels).Set(static_cast<double>(value));
    };
  };
  const auto queued = gauge("lambert_queue_depth", "Work that waits, in a lane or in the store");
  const auto running = gauge("lambert_running_jobs", "Workers that are busy");
  const auto memory = gauge("lambert_memory_used_bytes", "Of the memory budget");
  for (const Lane lane : {Lane::quick, Lane::slow}) {
    const WorkerPool::Usage usage = service.pool.usage(lane);
    const std::string name(name_of(lane));
    queued({{"queue", name}}, usage.queued);
    running({{"lane", name}}, usage.running);
    memory({{"use", name + "_jobs"}}, usage.memory);
  }
  const AssetCache::Usage cache = service.pipeline.cache_usage();
  memory({{"use", "transfers"}}, service.transfers.memory.used());
  memory({{"use", "cache"}}, cache.bytes);
  gauge("lambert_memory_budget_bytes", "The memory budget")({}, service.settings.memory_budget);
  gauge("process_resident_memory_bytes", "Resident memory")({}, resident_memory());
  gauge("lambert_disk_budget_bytes", "The store's budget")({}, service.store->budget());
  if (service.listener) {
    gauge("lambert_connections", "Open connections")({}, service.listener->connections().count());
  }

  const std::optional<Store::Usage> stored = usage_unless_away(*service.store);
  gauge("lambert_store_up", "Whether the store answers")({}, stored ? 1 : 0);
  if (stored) {
    queued({{"queue", "store"}}, stored->queued);
    gauge("lambert_backlog", "Parts of stored jobs that wait or run")({}, stored->backlog);
    gauge("lambert_disk_used_bytes", "Of the budget, with room set aside")({}, stored->bytes);
  }

  Counters& lookups = prometheus::BuildCounter()
                          .Name("lambert_cache_lookups_total")
                          .Help("Uploaded models and textures that were ready, or had to be read")
                          .Register(registry);
  lookups.Add({{"result", "hit"}}).Increment(static_cast<double>(cache.hits));
  lookups.Add({{"result", "miss"}}).Increment(static_cast<double>(cache.misses));
}

}  // namespace

struct Metrics::Families {
  Counters& counters(const char* name, const char* help) {
    return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
  }
  Histograms& histograms(const char* name, const char* help) {
    return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
  }

  prometheus::Registry registry;
  Counters& requests = counters("lambert_http_requests_total", "Answers, by route and status");
  Histograms& request_times = histograms("lambert_http_request_seconds", "From head to last byte");
  Counters& jobs = counters("lambert_jobs_total", "Stored jobs that have ended, by status");
  prometheus::Counter& parts =
      counters("lambert_parts_started_total", "Jobs and parts of jobs taken from the store")
          .Add({});
  prometheus::Counter& reclaimed =
      counters("lambert_parts_reclaimed_total", "Parts taken back from silent workers").Add({});
  Histograms& phases = histograms("lambert_phase_seconds", "Time that renders spent in each phase");
  prometheus::Histogram& queue = seconds_histogram(phases, {{"phase", "queue"}});
  prometheus::Histogram& read = seconds_histogram(phases, {{"phase", "read"}});
  prometheus::Histogram& prepare = seconds_histogram(phases, {{"phase", "prepare"}});
  prometheus::Histogram& render = seconds_histogram(phases, {{"phase", "render"}});
  prometheus::Histogram& encode = seconds_histogram(phases, {{"phase", "encode"}});

  prometheus::Counter& ended_as(JobStatus status) {
    return jobs.Add({{"status", std::string(name_of(status))}});
  }
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {
  for (const JobStatus status : {JobStatus::succeeded, JobStatus::failed, JobStatus::cancelled}) {
    families_->ended_as(status);
  }
}

Metrics::~Metrics() = default;

void Metrics::count_exchange(const Exchange& exchange) {
  const std::string route(exchange.route.empty() ? "none" : exchange.route);
  families_->requests.Add({{"route", route}, {"status", std::to_string(exchange.status)}})
      .Increment();
  seconds_histogram(families_->request_times, {{"route", route}}).Observe(exchange.seconds);
}

void Metrics::count_ended_job(JobStatus status) { families_->ended_as(status).Increment(); }

void Metrics::count_started_part() { families_->parts.Increment(); }
void Metrics::count_reclaimed_part() { families_->reclaimed.Increment(); }

void Metrics::observe_phases(Seconds queued, const Timings& timings) {
  families_->queue.Observe(queued.count());
  families_->read.Observe(timings.read / 1000);
  families_->prepare.Observe(timings.prepare / 1000);
  families_->render.Observe(timings.render / 1000);
  families_->encode.Observe(timings.encode / 1000);
}

std::string Metrics::text(Service& service) const {
  prometheus::Registry present;
  add_present_state(present, service);
  const prometheus::TextSerializer serializer;
  return serializer.Serialize(families_->registry.Collect()) +
         serializer.Serialize(present.Collect());
}

}  // namespace lambert::server
