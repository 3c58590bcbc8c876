#include "server/base/machine.h"

#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <thread>
#include <vector>

#include "server/base/bytes.h"

namespace lambert::server {
namespace {

/// The folders of the process's cgroup and its ancestors, any of which may set the limit. Inside a
/// container only the last, the mount itself, exists.
std::vector<std::string> cgroup_folders(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string number;
  std::string controllers;  // None in version 2.
  std::string path;
  while (std::getline(groups, number, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    std::string mount = root + "/sys/fs/cgroup";
    if (!controllers.empty()) {
      if (!("," + controllers + ",").contains("," + controller + ",")) continue;
      mount += "/" + controller;
    }
    for (; path.size() > 1 && path.front() == '/'; path.resize(path.rfind('/'))) {
      folders.push_back(mount + path);
    }
    folders.push_back(mount);
  }
  return folders;
}

/// The positive numbers with which a file begins. No limit is written as `max` or as −1.
std::vector<std::int64_t> numbers_in(const std::string& path) {
  std::vector<std::int64_t> numbers;
  std::ifstream file(path);
  for (std::int64_t number = 0; file >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

/// The quota and its period, if there is a quota.
std::vector<std::int64_t> cpu_quota(const std::string& folder) {
  std::vector<std::int64_t> quota = numbers_in(folder + "/cpu.cfs_quota_us");
  if (quota.empty()) return numbers_in(folder + "/cpu.max");
  for (const std::int64_t period : numbers_in(folder + "/cpu.cfs_period_us")) {
    quota.push_back(period);
  }
  return quota;
}

std::int64_t cores_in_affinity_mask() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) == 0) return CPU_COUNT(&mask);
  return std::max(1U, std::thread::hardware_concurrency());
}

}  // namespace

int usable_cores(const std::string& root) {
  std::int64_t cores = cores_in_affinity_mask();
  for (const std::string& folder : cgroup_folders(root, "cpu")) {
    const std::vector<std::int64_t> quota = cpu_quota(folder);
    if (quota.size() == 2) cores = std::min(cores, (quota[0] + quota[1] - 1) / quota[1]);
  }
  return static_cast<int>(cores);
}

std::uint64_t usable_memory(const std::string& root) {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const std::string& folder : cgroup_folders(root, "memory")) {
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"}) {
      for (const std::int64_t limit : numbers_in(folder + file)) bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

std::uint64_t resident_memory() {
  const std::vector<std::int64_t> pages = numbers_in("/proc/self/statm");
  return pages.size() < 2 ? 0 : pages[1] * sysconf(_SC_PAGESIZE);
}

// NOLINTBEGIN(concurrency-mt-unsafe): it is called before any thread starts.
void keep_freed_memory(int threads) {
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);  // The most that glibc allows.
  mallopt(M_TRIM_THRESHOLD, 64 * mebibyte);
  // Each heap keeps that much, and there would be eight heaps a core.
  mallopt(M_ARENA_MAX, threads);
}
// NOLINTEND(concurrency-mt-unsafe)

void return_freed_memory() { malloc_trim(0); }

std::uint64_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

}  // namespace lambert::server
