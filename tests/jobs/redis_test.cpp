// What a shared store must do beyond what every store does.

#include "tests/catch.h"
#include "tests/jobs/store_under_test.h"

namespace lambert::testing {
namespace {

using Words = std::vector<std::string>;

std::unique_ptr<Claim> started(Store& store, Lane lane = Lane::quick) {
  std::unique_ptr<Claim> claim = store.claim(lane, {});
  claim->start();
  return claim;
}

NewJob job_in_parts(std::size_t parts) {
  NewJob job = job_of("ann");
  job.parts = parts;
  return job;
}

std::string refusal_to_join(const std::string& url, bool allow_loss = false) {
  try {
    const RedisStore store({.url = redis::Url::parse(url), .allow_loss = allow_loss}, {});
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

TEST_CASE("a worker that stalled past its lease can change nothing") {
  const RedisUnderTest store;
  const std::string id = store->submit(job_of("ann")).id;
  const auto stalled = started(*store.store);
  stalled->add_output("out", std::string(5 * mebibyte, 'x'));
  store.end_leases();
  CHECK(store.job(id).status == JobStatus::queued);
  const auto heir = started(*store.connect());
  heir->add_output("out", "the heir's");

  CHECK_FALSE(stalled->renew(0.5));
  CHECK_FALSE(stalled->succeed({}));
  CHECK_FALSE(stalled->fail({}));
  stalled->requeue({});
  stalled->show_preview("stale");
  CHECK_FALSE(store->find_preview("ann", id));
  CHECK(heir->succeed({}));
  CHECK_FALSE(stalled->succeed({}));
  CHECK(store->open_outputs("ann", id, {}).at(0).read() == "the heir's");
  store->remove_job("ann", id);
  CHECK(store.server.is_clean());
}

TEST_CASE("a waiting caller goes first, is in no list or budget, and is forgotten if it goes") {
  const RedisUnderTest store({.queue_limit = 1});
  const std::string stored = store->submit(job_of("ann")).id;
  const std::uint64_t charged = store->usage().bytes;
  NewJob errand = job_of("ann");
  errand.caller_waits = true;
  const std::string id = store->submit(errand).id;
  CHECK(fault_from([&] { store->submit(errand); }) == Fault::busy);
  CHECK(store->list_jobs("ann", {}).jobs.size() == 1);
  CHECK(store->usage().bytes == charged);
  const auto claim = started(*store.store);
  CHECK(claim->job().id == id);

  store.server.ask({"ZADD", "lambert:callers", "0", id});  // Its server was last seen in 1970.
  store.end_leases();
  CHECK_FALSE(store->find_job("ann", id));
  store->remove_job("ann", stored);
  CHECK(store.server.is_clean());
}

TEST_CASE("waiting callers cannot fill Redis, and a full store does not turn them away") {
  const RedisUnderTest store({.disk_budget = mebibyte});
  const std::string input(300 * kibibyte, 'x');  // Over a quarter of the budget.
  NewJob job = job_of("ann", input);
  for (int i = 0; i < 3; ++i) store->submit(job);
  CHECK(fault_from([&] { store->submit(job); }) == Fault::store_full);

  job.caller_waits = true;
  const std::string id = store->submit(job).id;
  CHECK(fault_from([&] { store->submit(job); }) == Fault::busy);
  store->remove_job("ann", id);
  CHECK_FALSE(fault_from([&] { store->submit(job); }));
}

TEST_CASE("parts end in any order, and their outputs and notes keep the parts' order") {
  const RedisUnderTest store;
  const std::string id = store->submit(job_in_parts(4)).id;
  CHECK(store->usage().backlog == 4);
  std::vector<std::unique_ptr<Claim>> claims(4);
  for (auto& claim : claims) claim = started(*store.store);
  claims[0]->renew(0.5);
  for (const int part : {3, 1, 2, 0}) {
    if (part == 0) CHECK(store.job(id).progress == 3.5 / 4);
    claims[part]->add_output(std::to_string(part), "x");
    CHECK_FALSE(claims[part]->succeed({"note " + std::to_string(part)}));
  }
  CHECK(store->open_outputs("ann", id, {}).empty());

  const auto closing = store->claim(Lane::quick, {});
  CHECK(closing->job().part.is_closing());
  Words notes;
  const std::vector<StoredFile> input = closing->start().value_or(std::vector<StoredFile>());
  for (const StoredFile& file : input) notes.push_back(file.read());
  CHECK(notes == Words{"note 0", "note 1", "note 2", "note 3"});
  closing->add_output("report", "x");
  CHECK(closing->succeed({"warning"}));
  CHECK(store.job(id).outputs == Words{"0", "1", "2", "3", "report"});
  CHECK(store.job(id).warnings == Words{"warning"});
  CHECK(store->usage().backlog == 0);
}

TEST_CASE("the limits of a job hold for its parts together, and one part's failure ends them all") {
  const RedisUnderTest store;
  NewJob job = job_in_parts(3);
  const bool is_too_large = GENERATE(false, true);
  job.terms =
      is_too_large ? Terms{.limits = {.output_bytes = 3}} : Terms{.time_limit = Seconds(0.5)};
  const std::string id = store->submit(job).id;
  for (int part = 0; part < 2; ++part) {
    const auto claim = started(*store.store);
    claim->add_output("out", "ab");
    if (part == 0) {
      claim->succeed({});
      continue;
    }
    if (!is_too_large) std::this_thread::sleep_for(std::chrono::milliseconds(550));
    CHECK(fault_from([&] { claim->succeed({}); }) ==
          (is_too_large ? Fault::too_large : Fault::timed_out));
    CHECK(claim->fail({Fault::too_large, "why"}));
  }
  CHECK(store.job(id).status == JobStatus::failed);
  CHECK(store->usage().backlog == 0);
  CHECK(store.server.keys("lambert:bundle:*").empty());
}

TEST_CASE("a job of many parts fails with its third worker, unless a part has ended well") {
  const bool has_done_well = GENERATE(false, true);
  const RedisUnderTest store;
  const std::string id = store->submit(job_in_parts(9)).id;
  if (has_done_well) store.finish_next();
  std::vector<std::unique_ptr<Claim>> claims;
  const std::unique_ptr<Store> large_machine = store.connect();
  while (claims.size() < 4) claims.push_back(started(*large_machine));
  store.end_leases();
  CHECK_FALSE(has_ended(store.job(id).status));

  while (claims.size() < 6) claims.push_back(started(*store.connect()));
  store.end_leases();
  CHECK(has_ended(store.job(id).status) != has_done_well);
}

TEST_CASE("files of many pieces come back whole, and a full Redis refuses more and loses nothing") {
  const RedisUnderTest store({}, {"--maxmemory", "40mb"});
  CHECK(store->budget() == 20 * mebibyte);
  std::string large(5 * mebibyte + 7, '\0');
  for (std::size_t i = 0; i < large.size(); i += 1000) large[i] = static_cast<char>(i / 1000 % 251);
  store->put_asset("ann", "x", {{"a", "1"}, {"large", large}, {"b", "2"}});
  const std::string id = store->submit(job_of("ann")).id;

  store.server.ask({"CONFIG", "SET", "maxmemory", "1mb"});
  CHECK(fault_from([&] { store->submit(job_of("ann")); }) == Fault::store_full);
  const auto claim = started(*store.store);
  claim->add_output("out", "x");
  CHECK(fault_from([&] { claim->succeed({}); }) == Fault::store_full);
  claim->requeue({});
  const std::vector<StoredFile> files = store->open_asset("ann", "x");
  CHECK((files.at(1).read() == large && files.at(2).read() == "2"));
  CHECK(store->remove_asset("ann", "x"));
  CHECK(fault_from([&] { files.at(1).read(); }) == Fault::unavailable);

  store.server.ask({"CONFIG", "SET", "maxmemory", "40mb"});
  store.finish_next();
  CHECK(store.job(id).status == JobStatus::succeeded);
}

TEST_CASE("work goes on while Redis is away, and is handed in when it is back") {
  RedisUnderTest store;
  const std::string id = store->submit(job_of("ann")).id;
  const auto claim = started(*store.store);
  store.server.crash();
  CHECK(fault_from([&] { store->submit(job_of("ann")); }) == Fault::unavailable);
  CHECK(claim->renew(0.5));
  claim->add_output("out", "result");
  auto handed_in = std::async(std::launch::async, [&] { return claim->succeed({}); });
  store.server.restart();
  CHECK(handed_in.get());
  CHECK(store->open_outputs("ann", id, {}).at(0).read() == "result");
}

TEST_CASE("a Redis that would lose jobs is refused, unless that is accepted") {
  const auto [setting, value] = GENERATE(table<std::string, std::string>(
      {{"appendonly", "no"}, {"maxmemory-policy", "volatile-lru"}}));
  const RedisProgram server({"--" + setting, value});
  CHECK(refusal_to_join(server.url()).contains(setting));
  CHECK(refusal_to_join(server.url(), true).empty());
  server.ask({"HSET", "lambert:totals", "format", "2"});
  CHECK(refusal_to_join(server.url(), true).contains("newer"));
}

}  // namespace
}  // namespace lambert::testing
