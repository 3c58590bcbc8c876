#include <rapidcheck.h>

#include "server/base/digest.h"
#include "server/base/machine.h"
#include "server/base/spool.h"
#include "tests/catch.h"
#include "tests/jobs/helpers.h"
#include "tests/server/support/temp_folder.h"

namespace lambert::testing {
namespace {

TEST_CASE("digests and base64 match their standards' examples") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK(digest_of({{"ab", "c"}}) != digest_of({{"a", "bc"}}));
  CHECK(base64("fooba") == "Zm9vYmE=");
}

TEST_CASE("a spool holds what a string would, in memory or on disk") {
  const TempFolder folder;
  CHECK(rc::check([&](const std::vector<std::string>& pieces) {
    TransferSpace space{Budget(*rc::gen::inRange(0, 500)), Budget(mebibyte), folder.path()};
    {
      Spool spool(space);
      std::string expected;
      for (const std::string& piece : pieces) {
        expected += piece;
        spool.append(piece);
      }
      std::string found;
      spool.copy_to([&](std::string_view piece) { found += piece; });
      RC_ASSERT(found == expected);
      RC_ASSERT(space.memory.used() + space.disk.used() >= expected.size());
    }
    RC_ASSERT(space.memory.used() + space.disk.used() == 0U);
  }));
  CHECK(folder.list().empty());
}

TEST_CASE("the limits of a cgroup and its ancestors are found") {
  const TempFolder root;
  const int all_cores = usable_cores(root.path());
  SECTION("version 2") {
    root.write("proc/self/cgroup", "0::/pod/box\n");
    root.write("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
    root.write("sys/fs/cgroup/pod/box/memory.max", "max\n");
    CHECK(usable_cores(root.path()) == all_cores);
    root.write("sys/fs/cgroup/pod/box/cpu.max", "150000 100000\n");
    CHECK(usable_cores(root.path()) == std::min(2, all_cores));
    root.write("sys/fs/cgroup/pod/cpu.max", "50000 100000\n");
    root.write("sys/fs/cgroup/pod/memory.max", "805306368\n");
  }
  SECTION("version 1, seen from inside a container") {
    root.write("proc/self/cgroup", "5:cpuset:/\n4:memory:/docker/1\n1:cpu,cpuacct:/docker/1\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    CHECK(usable_cores(root.path()) == all_cores);
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "805306368\n");
  }
  CHECK(usable_cores(root.path()) == 1);
  CHECK(usable_memory(root.path()) == 768 * mebibyte);
}

}  // namespace
}  // namespace lambert::testing
