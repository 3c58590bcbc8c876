#include "server/claimed_work.h"

#include "server/routes/handing_on.h"
#include "server/service.h"

namespace lambert::server {
namespace {

Report close_spread_job(const std::vector<StoredFile>& input, const FileSink& sink) {
  std::vector<std::string> notes;
  notes.reserve(input.size());
  for (const StoredFile& file : input) notes.push_back(file.read());
  return join_views(notes, sink);
}

std::vector<std::string> do_claimed_work(Service& service, Claim& claim,
                                         const std::vector<StoredFile>& input, Slot& slot) {
  const Assignment& job = claim.job();
  service.metrics.count_started_part();
  if (job.caller_waits) {
    answer_handed_on(service, claim, input, slot);
    return {};
  }
  const Customer customer{job.owner, job.terms.value_or(service.terms()).limits};
  const FileSink sink = std::bind_front(&Claim::add_output, &claim);
  const PreviewPngSink preview = std::bind_front(&Claim::show_preview, &claim);
  if (!job.part.is_whole() && !job.part.is_closing()) {
    return {service.pipeline.render_part(Submission::from_stored(input), job.part, customer, slot,
                                         sink, preview)};
  }
  const Report report =
      job.part.is_whole()
          ? service.pipeline.render(Submission::from_stored(input), customer, slot, sink, preview)
          : close_spread_job(input, sink);
  service.metrics.observe_phases(slot.time_waited(), report.timings);
  return report.warnings;
}

void record_ended_job(Service& service, const Assignment& job,
                      const std::optional<Failure>& failure) {
  const JobStatus status = failure ? JobStatus::failed : JobStatus::succeeded;
  if (!job.caller_waits) service.metrics.count_ended_job(status);
  const Failure why = failure.value_or(Failure());
  service.log.write(
      why.cause.empty() ? Log::Level::info : Log::Level::error,
      job.caller_waits ? "handed-on" : "job",
      {{"id", job.id}, {"status", name_of(status)}, {"detail", why.detail}, {"cause", why.cause}});
}

}  // namespace

JobRunner::Hooks runner_hooks(Service& service) {
  return {.work = std::bind_front(do_claimed_work, std::ref(service)),
          .ended = std::bind_front(record_ended_job, std::ref(service)),
          .store_failed = std::bind_front(&Log::write_store_failure, &service.log)};
}

}  // namespace lambert::server
