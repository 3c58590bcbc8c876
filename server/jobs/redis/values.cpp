#include "server/jobs/redis/values.h"

#include <algorithm>
#include <sstream>

#include "server/base/packed_list.h"
#include "server/jobs/redis/bundles.h"

namespace lambert::server::redis {
namespace {

std::optional<Moment> moment_from(const Answer& milliseconds) {
  if (!milliseconds) return std::nullopt;
  return Moment(Moment::duration(milliseconds.count()));
}

}  // namespace

JobStatus status_from(const Answer& word) {
  return static_cast<JobStatus>(std::ranges::find(job_status_names, word.text) -
                                job_status_names.begin());
}

std::optional<JobRecord> job_from(const Answer& description) {
  if (!description) return std::nullopt;
  JobRecord job;
  job.id = description["id"].text;
  job.status = status_from(description["status"]);
  job.progress = description["progress"].number();
  job.created = moment_from(description["created"]).value_or(Moment());
  job.started = moment_from(description["started"]);
  job.finished = moment_from(description["finished"]);
  job.outputs = names_of_files(description["files"].text);
  job.warnings = unpack_list(description["warnings"].text);
  if (const Answer& fault = description["fault"]) {
    job.failure = Failure{static_cast<Fault>(fault.count()), description["detail"].text};
  }
  return job;
}

std::string terms_text(const Terms& terms) {
  const Limits& limits = terms.limits;
  std::ostringstream text;
  text << terms.time_limit.count() << ' ' << limits.body_bytes << ' ' << limits.nesting << ' '
       << limits.pixels << ' ' << limits.views << ' ' << limits.triangles << ' ' << limits.lights
       << ' ' << limits.output_bytes;
  return text.str();
}

Terms terms_from(const std::string& text) {
  double seconds = 0;
  Limits limits;
  std::istringstream(text) >> seconds >> limits.body_bytes >> limits.nesting >> limits.pixels >>
      limits.views >> limits.triangles >> limits.lights >> limits.output_bytes;
  return {limits, Seconds(seconds)};
}

}  // namespace lambert::server::redis
