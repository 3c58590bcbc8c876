#include "server/jobs/refusals.h"
#include "server/jobs/sqlite/sqlite_store.h"

namespace lambert::server {
namespace {

constexpr std::string_view delete_asset_sql =
    "DELETE FROM assets WHERE owner = ? AND id = ? RETURNING bundle";

}  // namespace

void SqliteStore::put_asset(const std::string& owner, const std::string& id,
                            const std::vector<FileView>& files) {
  if (has_asset(owner, id, files)) return;
  const std::uint64_t room = size_of(files);
  DataFolder::Change(folder_).require_room(room);

  Bundle bundle(folder_.bundle_folder());
  for (const FileView& file : files) bundle.add(file);
  bundle.flush();

  DataFolder::Change change(folder_);
  change.drop_all(change->query(delete_asset_sql, owner, id));
  change.require_room(room);
  change.record(bundle);
  change->execute("INSERT INTO assets VALUES (?, ?, ?, ?)", owner, id, bundle.name(),
                  this_moment());
  change.commit();
}

std::vector<StoredFile> SqliteStore::open_asset(const std::string& owner, const std::string& id) {
  std::vector<StoredFile> files;
  Moment used;
  // Another upload of the same bytes may replace the bundle between the look-up and the opening.
  for (std::string bundle; files.empty();) {
    const DataFolder::Reading reading(folder_);
    Rows row =
        reading->query("SELECT bundle, used FROM assets WHERE owner = ? AND id = ?", owner, id);
    if (!row.next() || row.text(0) == bundle) return {};
    bundle = row.text(0);
    files = reading.open(bundle);
    used = row.moment(1).value_or(Moment());
  }
  if (this_moment() - used < settings_.step_of_use()) return files;
  try {
    DataFolder::Change change(folder_);
    change->execute("UPDATE assets SET used = ? WHERE owner = ? AND id = ?", this_moment(), owner,
                    id);
    change.commit();
  } catch (const Refusal&) {
    return files;  // They can be read from a full disk all the same.
  }
  return files;
}

bool SqliteStore::remove_asset(const std::string& owner, const std::string& id) {
  DataFolder::Change change(folder_);
  if (Rows job = change->query("SELECT job FROM named_assets AS named JOIN jobs ON id = job "
                               "WHERE named.owner = ? AND asset = ? AND status < 2",
                               owner, id);
      job.next()) {
    throw asset_in_use(job.text(0));
  }
  const bool removed = change.drop_all(change->query(delete_asset_sql, owner, id)) > 0;
  change.commit();
  return removed;
}

void SqliteStore::expire_assets(Moment before) {
  DataFolder::Change change(folder_);
  change.drop_all(change->query(
      "DELETE FROM assets WHERE used < ? AND NOT EXISTS (SELECT 1 FROM named_assets AS named "
      "WHERE named.owner = assets.owner AND named.asset = assets.id) RETURNING bundle",
      before));
  change.commit();
}

}  // namespace lambert::server
