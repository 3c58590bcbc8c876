#include <rapidcheck.h>

#include "server/base/zip_layout.h"
#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

using Files = std::map<std::string, std::string>;

std::string zip_entry(server::ZipLayout& zip, const std::string& name, const std::string& bytes) {
  return zip.header(name, bytes.size(), server::zip_checksum(bytes)) + bytes;
}

TEST_CASE("minizip reads back whatever is put in an archive") {
  CHECK(rc::check([](const std::vector<std::string>& contents) {
    server::ZipLayout zip;
    Files files{{"caf\xc3\xa9", ""}};
    for (const std::string& bytes : contents)
      files.emplace(std::to_string(files.size()) + "/a", bytes);
    std::string archive;
    for (const auto& [name, bytes] : files) archive += zip_entry(zip, name, bytes);
    archive += zip.trailer();
    RC_ASSERT(archive.size() == zip.archive_size());
    RC_ASSERT(unzip(archive) == files);
  }));
}

TEST_CASE("an archive may pass 4 GiB") {
  const TempFolder folder;
  const std::int64_t hole = 5 * server::gibibyte;
  server::ZipLayout zip;
  std::ofstream file(folder / "a.zip");
  file << zip_entry(zip, "before", "1") << zip.header("large", hole, 0);
  file.seekp(hole, std::ios::cur);
  file << zip_entry(zip, "after", "2") << zip.trailer() << std::flush;

  // Debian 12's minizip cannot read entries past 4 GiB, so this is Info-ZIP's to judge.
  const std::string command =
      "cd '" + folder.path() +
      "' && unzip -p a.zip before after > out && unzip -l a.zip large >> out";
  CHECK(std::system(command.c_str()) == 0);  // NOLINT(concurrency-*, bugprone-command-*)
  CHECK(folder.read("out").starts_with("12"));
  CHECK(folder.read("out").contains(std::to_string(hole)));
}

}  // namespace
}  // namespace lambert::testing
