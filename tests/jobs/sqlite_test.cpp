#include "tests/catch.h"
#include "tests/jobs/store_under_test.h"

namespace lambert::testing {
namespace {

std::string refusal_to_open(const std::string& folder) {
  try {
    const SqliteStore store(folder, {});
    return "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

TEST_CASE("a data folder has one server at a time, of no older format") {
  SqliteUnderTest store;
  CHECK(refusal_to_open(store.folder.path()).starts_with("another server"));
  store.store.reset();
  CHECK(refusal_to_open(store.folder.path()).empty());
  Database(store.folder / "lambert.db").execute_script("PRAGMA user_version = 2");
  CHECK(refusal_to_open(store.folder.path()).contains("newer"));
}

TEST_CASE("no file outlasts its record, and no other is touched") {
  SqliteUnderTest store;
  const std::string id = store->submit(job_of("ann")).id;
  store.finish_next();
  CHECK(store.folder.list("bundles").size() == 1);
  store->remove_job("ann", id);
  CHECK(store.folder.list("bundles").empty());

  store.folder.write("bundles/" + std::string(32, 'a'), "half written in a crash");
  store.folder.write("bundles/notes.txt", "somebody's");
  store.reopen();
  CHECK(store.folder.list("bundles") == std::set<std::string>{"notes.txt"});
}

TEST_CASE("only its owner can read a data folder's files") {
  const SqliteUnderTest store;
  store->submit(job_of("ann"));
  for (const std::string& name : store.folder.list()) {
    const auto status = std::filesystem::status(store.folder / name);
    const auto others = std::filesystem::perms::group_all | std::filesystem::perms::others_all;
    CAPTURE(name);
    CHECK(
        (is_directory(status) || (status.permissions() & others) == std::filesystem::perms::none));
  }
}

}  // namespace
}  // namespace lambert::testing
