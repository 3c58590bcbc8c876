// Whatever the JSON reader accepts must also be safe to draw and to encode.

#include <algorithm>

#include "api/job.h"
#include "tests/fuzz/fuzz.h"

namespace lambert {

void fuzz(std::string_view bytes) {
  Request request{.bytes = bytes, .limits = fuzz_limits};
  // Text before a zero byte stands for a query parameter's value.
  if (const std::size_t end = bytes.find('\0'); end != std::string_view::npos) {
    request.overrides.push_back({"background", std::string(bytes.substr(0, end))});
    request.bytes.remove_prefix(end + 1);
  }
  request.limits.pixels = Limits{}.pixels;  // A view is made small below.
  Control control;
  Job job = read_job(request, control);
  estimate(job);
  job.scene.width = std::min(job.scene.width, 9);
  job.scene.height = std::min(job.scene.height, 5);
  job.scene.antialias = std::min(job.scene.antialias, 2);
  job.scene.max_bounces = std::min(job.scene.max_bounces, 3);
  job.scene.radiosity.patches = std::min(job.scene.radiosity.patches, 20);
  job.scene.radiosity.max_passes = std::min(job.scene.radiosity.max_passes, 2);
  run_job(job, control, [](const std::string& /*name*/, const std::string& /*bytes*/) {});
}

}  // namespace lambert
