#include "server/jobs/store.h"

#include <algorithm>

namespace lambert::server {

std::optional<JobRecord> Store::find_job(const std::string& owner, const std::string& id,
                                         Seconds patience,
                                         const std::function<bool()>& is_still_wanted) {
  using Clock = std::chrono::steady_clock;
  constexpr Seconds between_questions{0.1};
  // News from another machine can be lost.
  constexpr Seconds between_looks{1};

  const auto end = Clock::now() + patience;
  const auto goes_on = [&] {
    return Clock::now() < end && (!is_still_wanted || is_still_wanted());
  };
  JobWatchers::Watch watch(watchers_, id);
  while (true) {
    std::optional<JobRecord> job = job_now(owner, id);
    if (!job || has_ended(job->status) || !goes_on()) return job;
    const auto next_look = Clock::now() + between_looks;
    while (!watch.wait(std::min<Seconds>(end - Clock::now(), between_questions)) && goes_on() &&
           Clock::now() < next_look) {
    }
  }
}

bool Store::has_asset(const std::string& owner, const std::string& id,
                      const std::vector<FileView>& files) {
  return std::ranges::equal(open_asset(owner, id), files, {}, &StoredFile::name, &FileView::name);
}

}  // namespace lambert::server
