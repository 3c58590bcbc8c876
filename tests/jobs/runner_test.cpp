#include "server/jobs/job_runner.h"
#include "tests/catch.h"
#include "tests/jobs/store_under_test.h"

namespace lambert::testing {
namespace {

/// Runs jobs whose input is one word that says what they do. Any other comes back as the output.
struct Workshop {
  std::vector<std::string> work(Claim& claim, const std::vector<StoredFile>& input,
                                Slot& slot) const {
    const std::string word = input.at(0).read();
    if (word == "long") {
      slot.require({Lane::slow});
      work_until(released, slot);
    }
    if (word == "wrong") throw InputError(InputError::Kind::wrong, "it is wrong");
    if (word == "disk" && !released) throw std::system_error(ENOSPC, std::generic_category());
    claim.add_output("out", word);
    return {};
  }

  JobStatus end_of(const std::string& id) const {
    return store->find_job("ann", id, Seconds(60)).value_or(JobRecord{}).status;
  }

  ~Workshop() { pool.stop(); }

  SqliteUnderTest store;
  std::atomic<bool> released = false;
  std::atomic<int> store_failures = 0;
  WorkerPool pool{small_pool()};
  std::optional<JobRunner> runner{
      std::in_place, *store.store, pool, 1,
      JobRunner::Hooks{std::bind_front(&Workshop::work, this), [](const auto&, const auto&) {},
                       [this](const Failure&) { ++store_failures; }}};
};

TEST_CASE("a short stored job passes long ones, even those that were stored as short") {
  Workshop shop;
  std::vector<std::string> long_jobs(6);
  for (std::string& id : long_jobs) id = shop.store->submit(job_of("ann", "long")).id;
  CHECK(shop.end_of(shop.store->submit(job_of("ann", "short")).id) == JobStatus::succeeded);
  shop.released = true;
  for (const std::string& id : long_jobs) CHECK(shop.end_of(id) == JobStatus::succeeded);
}

TEST_CASE("a job's own error fails it, but a full disk only delays it") {
  Workshop shop;
  const std::string wrong = shop.store->submit(job_of("ann", "wrong")).id;
  const std::string delayed = shop.store->submit(job_of("ann", "disk")).id;
  CHECK(shop.end_of(wrong) == JobStatus::failed);
  CHECK(shop.store.job(wrong).failure.value_or(Failure{}).fault == Fault::wrong_scene);
  REQUIRE(eventually([&] { return shop.store_failures > 0; }));
  shop.released = true;
  CHECK(shop.end_of(delayed) == JobStatus::succeeded);
}

TEST_CASE("a job that a stop interrupts is queued again") {
  Workshop shop;
  const std::string id = shop.store->submit(job_of("ann", "long")).id;
  REQUIRE(eventually([&] { return shop.pool.usage(Lane::slow).running == 1; }));
  if (shop.runner) shop.runner->stop_taking_jobs();
  shop.pool.stop();
  shop.runner.reset();
  CHECK(shop.store.job(id).status == JobStatus::queued);
}

TEST_CASE("many callers submit, cancel, list and remove at once") {
  Workshop shop;
  const auto caller = [&](int number) {
    int right = 0;
    for (int i = 0; i < 15; ++i) {
      const std::string word = std::to_string(100 * number + i);
      shop.store->put_asset("ann", "shared", {{word, "bytes"}});
      const std::string id = shop.store->submit(job_of("ann", i % 3 == 0 ? "long" : word)).id;
      shop.store->list_jobs("ann", {});
      shop.store->expire(this_moment());
      if (i % 3 == 0) shop.store->cancel_job("ann", id);
      const JobStatus status = shop.end_of(id);
      const bool is_right = i % 3 == 0
                                ? status == JobStatus::cancelled
                                : shop.store->open_outputs("ann", id, {}).at(0).read() == word;
      const bool sees_asset = shop.store->open_asset("ann", "shared").size() == 1;
      if (is_right && sees_asset && shop.store->remove_job("ann", id)) ++right;
    }
    return right;
  };
  std::vector<std::future<int>> callers(6);
  for (int i = 0; i < 6; ++i) callers[i] = std::async(std::launch::async, caller, i);
  for (auto& each : callers) CHECK(each.get() == 15);
  CHECK(eventually([&] { return shop.store.folder.list("bundles").size() == 1; }));
  CHECK(shop.store_failures == 0);
}

}  // namespace
}  // namespace lambert::testing
