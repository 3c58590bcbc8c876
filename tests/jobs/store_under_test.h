#pragma once

#include <memory>

#include "server/jobs/redis/redis_store.h"
#include "server/jobs/sqlite/sqlite_store.h"
#include "tests/jobs/helpers.h"
#include "tests/server/support/redis_program.h"
#include "tests/server/support/temp_folder.h"

// Empty stores, one kind for each implementation. `reopen` is as after a crash of everything:
// nothing has been told to tidy up.

namespace lambert::testing {

struct StoreUnderTest {
  Store* operator->() const { return store.get(); }

  JobRecord job(const std::string& id, const std::string& owner = "ann") const {
    return store->find_job(owner, id).value_or(JobRecord{});
  }

  /// Runs the next quick job to success.
  void finish_next() const {
    const std::unique_ptr<Claim> claim = store->claim(Lane::quick, {});
    claim->start();
    claim->add_output("out", "result");
    claim->succeed({});
  }

  StoreSettings settings;
  std::unique_ptr<Store> store;
};

struct SqliteUnderTest : StoreUnderTest {
  explicit SqliteUnderTest(const StoreSettings& wanted = {}) : StoreUnderTest{wanted, nullptr} {
    reopen();
  }
  ~SqliteUnderTest() { store.reset(); }

  void reopen() {
    store.reset();
    store = std::make_unique<SqliteStore>(folder.path(), settings);
  }

  TempFolder folder;
};

struct RedisUnderTest : StoreUnderTest {
  explicit RedisUnderTest(const StoreSettings& wanted = {}, std::vector<std::string> setup = {})
      : StoreUnderTest{wanted, nullptr}, server(std::move(setup)) {
    store = connect();
  }

  /// As another process would. No lease runs out by itself.
  std::unique_ptr<Store> connect() const {
    return std::make_unique<RedisStore>(
        RedisSettings{.url = redis::Url::parse(server.url()), .lease = Seconds(3600)}, settings);
  }

  void end_leases() const {
    redis::Client(redis::Url::parse(server.url())).run("reclaim", reclaiming_after(Seconds(0)));
  }

  void reopen() {
    store.reset();
    server.restart();
    end_leases();
    store = connect();
  }

  RedisProgram server;
};

}  // namespace lambert::testing
