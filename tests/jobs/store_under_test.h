#pragma once

#include <memory>

#include "server/jobs/sqlite/sqlite_store.h"
#include "tests/jobs/helpers.h"
#include "tests/server/support/temp_folder.h"

namespace lambert::testing {

/// An empty store. The tests of Store's promises take a type like this for each implementation.
struct SqliteUnderTest {
  explicit SqliteUnderTest(const StoreSettings& wanted = {}) : settings(wanted) { reopen(); }

  /// As after a crash: nothing has been told to tidy up.
  void reopen() {
    store.reset();
    store = std::make_unique<SqliteStore>(folder.path(), settings);
  }
  Store* operator->() const { return store.get(); }

  JobRecord job(const std::string& id, const std::string& owner = "ann") const {
    return store->find_job(owner, id, {}).value_or(JobRecord{});
  }

  /// Runs the next quick job to success.
  void finish_next() const {
    const std::unique_ptr<Claim> claim = store->claim(Lane::quick, {});
    claim->start();
    claim->add_output("out", "result");
    claim->succeed({});
  }

  TempFolder folder;
  StoreSettings settings;
  std::unique_ptr<Store> store;
};

}  // namespace lambert::testing
