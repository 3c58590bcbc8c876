#include "server/jobs/redis/setup.h"

#include <cstdlib>

namespace lambert::server::redis {

Setup Setup::from_info(const std::string& info) {
  const auto value = [&](const std::string& name) {
    const std::size_t line = info.find("\n" + name + ":");
    if (line == std::string::npos) return std::string();
    const std::size_t start = line + name.size() + 2;
    return info.substr(start, info.find('\r', start) - start);
  };
  const auto number = [&](const std::string& name) {
    return std::strtoull(value(name).c_str(), nullptr, 10);
  };

  Setup setup;
  if (number("redis_version") < 7) setup.why_unusable = "is older than version 7";
  if (number("cluster_enabled") != 0) {
    setup.why_unusable = "is a cluster, and Lambert needs one node";
  }
  if (value("role") == "slave") setup.why_unusable = "is a replica, and Lambert needs the primary";

  if (number("aof_enabled") == 0) {
    setup.why_lossy = "it has no append-only file (set appendonly yes)";
  }
  if (value("maxmemory_policy") != "noeviction") {
    setup.why_lossy += setup.why_lossy.empty() ? "" : ", and ";
    setup.why_lossy += "it evicts keys (set maxmemory-policy noeviction)";
  }
  setup.memory = number(number("maxmemory") > 0 ? "maxmemory" : "total_system_memory");
  return setup;
}

}  // namespace lambert::server::redis
