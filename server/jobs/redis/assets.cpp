#include "server/base/digest.h"
#include "server/jobs/redis/bundles.h"
#include "server/jobs/redis/redis_store.h"
#include "server/jobs/refusals.h"

namespace lambert::server {

void RedisStore::put_asset(const std::string& owner, const std::string& id,
                           const std::vector<FileView>& files) {
  if (has_asset(owner, id, files)) return;
  const redis::Arguments arguments{{"owner", owner},
                                   {"id", id},
                                   {"size", std::to_string(size_of(files))},
                                   {"budget", std::to_string(budget())},
                                   {"step", redis::milliseconds_text(settings_.step_of_use())}};
  if (!client_->run("admit_asset", arguments)["refused"]) {
    redis::Draft draft(*client_, random_hex(16));
    for (const FileView& file : files) draft.add(file);
    if (!draft.keep("put_asset", arguments)["refused"]) return;
  }
  throw over_budget(size_of(files), budget());
}

std::vector<StoredFile> RedisStore::open_asset(const std::string& owner, const std::string& id) {
  return redis::open_bundles(client_, run_on("open_asset", owner, id));
}

bool RedisStore::remove_asset(const std::string& owner, const std::string& id) {
  const redis::Answer answer = run_on("remove_asset", owner, id);
  if (answer["refused"]) throw asset_in_use(answer["detail"].text);
  return answer["removed"].count() > 0;
}

}  // namespace lambert::server
