// What every implementation of Store must do.

#include "tests/catch.h"
#include "tests/jobs/store_under_test.h"

#if __has_include(<catch2/catch_template_test_macros.hpp>)
#include <catch2/catch_template_test_macros.hpp>
#endif

#define STORE_TEST(name) TEMPLATE_TEST_CASE(name, "", SqliteUnderTest, RedisUnderTest)

namespace lambert::testing {
namespace {

using Names = std::vector<std::string>;

STORE_TEST("a job goes from its input to its outputs") {
  TestType store;
  const std::string binary("a\0\xff", 3);
  const std::string id =
      store
          ->submit(
              {.owner = "ann", .input = {{"", binary}, {"empty", ""}}, .needs = {Lane::slow, 7}})
          .id;
  store.reopen();
  CHECK(store.job(id).status == JobStatus::queued);
  {
    const auto claim = store->claim(Lane::slow, {});
    CHECK(claim->job().id == id);
    CHECK(claim->job().needs.memory == 7);
    claim->start();
    claim->add_output("of an earlier attempt", "x");
    const auto input = claim->start().value_or(std::vector<StoredFile>());
    REQUIRE(input.size() == 2);
    CHECK(input[0].read() == binary);
    CHECK(input[1].read().empty());

    claim->add_output("b", "second letter");
    claim->add_output("a", binary);
    CHECK(claim->renew(0.25));
    CHECK(store.job(id).status == JobStatus::running);
    CHECK(store.job(id).progress == 0.25);
    CHECK(store->open_outputs("ann", id, {}).empty());
    claim->show_preview("png");
    CHECK(store->find_preview("ann", id) == "png");
    CHECK_FALSE(store->find_preview("bob", id));
    claim->succeed({"one", "two\nlines"});
  }
  store.reopen();
  const JobRecord job = store.job(id);
  CHECK(job.status == JobStatus::succeeded);
  CHECK_FALSE(store->find_preview("ann", id));
  CHECK(job.outputs == Names{"b", "a"});
  CHECK(job.warnings == Names{"one", "two\nlines"});
  CHECK((job.created <= job.started && job.started <= job.finished));
  CHECK(store->open_outputs("ann", id, "a").at(0).read() == binary);
  CHECK(store->open_outputs("ann", id, "c").empty());
}

STORE_TEST("owners see only their own") {
  TestType store;
  const std::string id = store->submit(job_of("ann")).id;
  store.finish_next();
  store->put_asset("ann", "x", {{"a", "1"}});

  CHECK_FALSE(store->find_job("bob", id, {}));
  CHECK_FALSE(store->cancel_job("bob", id));
  CHECK_FALSE(store->remove_job("bob", id));
  CHECK_FALSE(store->remove_asset("bob", "x"));
  CHECK(store->list_jobs("bob", {}).jobs.empty());
  CHECK(store->open_outputs("bob", id, {}).empty());
  CHECK(store->open_asset("bob", "x").empty());
  CHECK(store->open_outputs("ann", id, {}).size() == 1);
  CHECK(store->open_asset("ann", "x").size() == 1);
}

STORE_TEST("claims take owners in turn, and each owner's jobs in order") {
  TestType store;
  std::map<std::string, std::string> names;  // NOLINT(misc-const-correctness): it is filled.
  for (const std::string name : {"a1", "a2", "a3", "b1", "c1", "c2"}) {
    names[store->submit(job_of(name.substr(0, 1))).id] = name;
  }
  std::vector<std::unique_ptr<Claim>> claims;
  std::string order;
  while (claims.size() < names.size()) {
    order += names[claims.emplace_back(store->claim(Lane::quick, {}))->job().id];
  }
  CHECK(order == "a1b1c1a2c2a3");
}

STORE_TEST("an idempotency key gives one job, however many ask at once") {
  TestType store({.queue_limit = 1});
  NewJob job = job_of("ann");
  job.idempotency_key = "k";
  job.fingerprint = "f";
  std::vector<std::future<std::string>> ids(8);
  for (auto& id : ids) id = std::async(std::launch::async, [&] { return store->submit(job).id; });
  std::set<std::string> distinct;
  for (auto& id : ids) distinct.insert(id.get());
  CHECK(distinct.size() == 1);

  job.fingerprint = "another";
  CHECK(fault_from([&] { store->submit(job); }) == Fault::conflict);
  job.owner = "bob";
  CHECK(fault_from([&] { store->submit(job); }) == Fault::busy);  // A new job, with no room.
}

STORE_TEST("a job that is cancelled or removed while it runs stays so") {
  const bool removes = GENERATE(false, true);
  TestType store;
  const std::string id = store->submit(job_of("ann")).id;
  const auto claim = store->claim(Lane::quick, {});
  claim->start();
  auto waiter =
      std::async(std::launch::async, [&] { return store->find_job("ann", id, Seconds(600)); });
  CHECK((removes ? store->remove_job("ann", id) : store->cancel_job("ann", id).has_value()));
  CHECK(waiter.get().has_value() != removes);

  CHECK_FALSE(claim->renew(0.5));
  claim->add_output("late", "x");
  claim->succeed({});
  claim->requeue({});
  CHECK_FALSE(claim->start());
  CHECK(store->open_outputs("ann", id, {}).empty());
  CHECK(store->list_jobs("ann", {.status = JobStatus::cancelled}).jobs.size() == (removes ? 0 : 1));
}

STORE_TEST("a job fails in its third crash, and only running counts") {
  TestType store;
  const std::string id = store->submit(job_of("ann")).id;
  for (int crash = 1; crash <= 3; ++crash) {
    store->claim(Lane::quick, {});
    store.reopen();
    {
      const auto claim = store->claim(Lane::quick, {});
      claim->start();
      claim->requeue({});
    }
    store.reopen();
    store->claim(Lane::quick, {})->start();
    store.reopen();
    CHECK(store.job(id).status == (crash < 3 ? JobStatus::queued : JobStatus::failed));
  }
  CHECK(store.job(id).failure.value_or(Failure{}).detail.contains("three crashes"));
}

STORE_TEST("pages list each job once, the newest first") {
  TestType store;
  Names expected;
  for (int i = 0; i < 7; ++i) expected.insert(expected.begin(), store->submit(job_of("ann")).id);
  Names listed;
  JobQuery query{.limit = 3};
  do {
    const JobPage page = store->list_jobs("ann", query);
    for (const JobRecord& job : page.jobs) listed.push_back(job.id);
    query.cursor = page.next;
    store->submit(job_of("ann"));
  } while (query.cursor);
  CHECK(listed == expected);
}

STORE_TEST("a full store refuses new work and keeps what it has") {
  TestType store({.disk_budget = mebibyte});
  NewJob job = job_of("ann");
  job.output_bytes = 600 * kibibyte;
  const std::string id = store->submit(job).id;
  const std::string large(600 * kibibyte, 'x');
  CHECK(fault_from([&] { store->submit(job); }) == Fault::store_full);
  CHECK(fault_from([&] { store->put_asset("ann", "x", {{"a", large}}); }) == Fault::store_full);

  store.finish_next();  // It needed less than was set aside.
  store->put_asset("ann", "x", {{"a", large}});
  CHECK(store->open_outputs("ann", id, {}).at(0).read() == "result");
  store->remove_asset("ann", "x");
  store->remove_job("ann", id);
  CHECK(store->usage().bytes == 0);
}

STORE_TEST("results and unused assets expire, and an asset stays while a job names it") {
  TestType store;
  store->put_asset("ann", "named", {{"a", "1"}});
  store->put_asset("ann", "unused", {{"a", "2"}});
  NewJob job = job_of("ann");
  job.assets = {"named"};
  const std::string id = store->submit(job).id;
  CHECK(fault_from([&] { store->remove_asset("ann", "named"); }) == Fault::conflict);

  store->expire(this_moment() + std::chrono::hours(23));
  CHECK(store->open_asset("ann", "unused").size() == 1);
  store->expire(this_moment() + std::chrono::hours(25));
  CHECK(store->open_asset("ann", "unused").empty());
  CHECK(store->open_asset("ann", "named").size() == 1);

  store.finish_next();
  const std::vector<StoredFile> download = store->open_outputs("ann", id, {});
  store->expire(this_moment() + std::chrono::hours(25));
  CHECK_FALSE(store->find_job("ann", id, {}));
  CHECK(store->usage().bytes == 0);
  CHECK(download.at(0).read() == "result");
  CHECK(fault_from([&] { store->submit(job); }) == Fault::conflict);
}

STORE_TEST("to use an asset keeps it") {
  TestType store({.retention = Seconds(10)});
  store->put_asset("ann", "x", {{"a", "1"}});
  const Moment stored = this_moment();
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  store->open_asset("ann", "x");
  store->expire(stored + std::chrono::milliseconds(10'010));
  CHECK(store->open_asset("ann", "x").size() == 1);
}

}  // namespace
}  // namespace lambert::testing
