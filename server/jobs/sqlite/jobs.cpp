// The store as callers see their jobs.

#include <limits>
#include <list>

#include "server/base/digest.h"
#include "server/jobs/refusals.h"
#include "server/jobs/sqlite/job_rows.h"
#include "server/jobs/sqlite/sqlite_store.h"

namespace lambert::server {
namespace {

void name_assets(Database& database, const NewJob& job, const std::string& id) {
  for (const std::string& asset : job.assets) {
    if (database.number("SELECT 1 FROM assets WHERE owner = ? AND id = ?", job.owner, asset) == 0) {
      throw asset_just_deleted(asset);
    }
    database.execute("INSERT OR IGNORE INTO named_assets VALUES (?, ?, ?)", id, job.owner, asset);
  }
}

}  // namespace

SqliteStore::SqliteStore(const std::string& folder, const StoreSettings& settings)
    : settings_(settings), folder_(folder, settings.disk_budget) {
  recover_from_crash();
}

void SqliteStore::recover_from_crash() {
  DataFolder::Change change(folder_);
  change->execute(
      "UPDATE jobs SET status = 0, started = NULL, crashes = crashes + 1 "
      "WHERE status < 2 AND status = 1");
  std::vector<std::string> given_up;
  for (Rows rows =
           change->query("SELECT id FROM jobs WHERE status < 2 AND crashes >= ?", crashes_allowed);
       rows.next();) {
    given_up.push_back(rows.text(0));
  }
  std::list<Bundle> no_outputs;
  for (const std::string& id : given_up) {
    end_job(change, id, JobStatus::failed, no_outputs.emplace_back(folder_.bundle_folder()),
            too_many_crashes());
  }
  change.commit();
}

/// Returns the job that this one repeats, if any. Otherwise it throws unless there is room.
std::optional<JobRecord> SqliteStore::admit(DataFolder::Change& change, const NewJob& job,
                                            std::uint64_t room) const {
  if (Rows earlier =
          change->query("SELECT id, fingerprint FROM jobs WHERE owner = ? AND idempotency_key = ?",
                        job.owner, job.idempotency_key);
      earlier.next()) {
    if (earlier.text(1) == job.fingerprint) return select_job(*change, job.owner, earlier.text(0));
    throw idempotency_key_reused();
  }
  const std::uint64_t queued =
      change->number("SELECT count(*) FROM jobs WHERE status < 2 AND status = 0");
  if (queued >= settings_.queue_limit) throw queue_is_full();
  change.require_room(room);
  return std::nullopt;
}

JobRecord SqliteStore::submit(const NewJob& job) {
  const std::uint64_t room = size_of(job.input) + job.output_bytes;

  // The input is written with no lock held, so admission is checked both before and after.
  if (DataFolder::Change trial(folder_); auto earlier = admit(trial, job, room)) return *earlier;
  Bundle input(folder_.bundle_folder());
  for (const FileView& file : job.input) input.add(file);
  input.flush();

  JobRecord record;
  record.id = random_hex(16);
  record.created = this_moment();
  record.warnings = job.warnings;
  {
    DataFolder::Change change(folder_);
    if (auto earlier = admit(change, job, room)) return *earlier;
    change.record(input, job.output_bytes);
    change->execute(
        "INSERT INTO jobs (id, owner, idempotency_key, fingerprint, lane, memory, output_bytes, "
        "bundle, created, warnings) VALUES (?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?)",
        record.id, job.owner, job.idempotency_key, job.fingerprint, job.needs.lane,
        job.needs.memory, job.output_bytes, input.name(), record.created,
        pack_warnings(job.warnings));
    name_assets(*change, job, record.id);
    change.commit();
  }
  announce_work(job.needs.lane);
  return record;
}

std::optional<JobRecord> SqliteStore::job_now(const std::string& owner, const std::string& id) {
  const std::scoped_lock lock(mutex_);
  std::optional<JobRecord> job = select_job(*DataFolder::Reading(folder_), owner, id);
  if (job) add_progress(*job);
  return job;
}

/// Expects the mutex to be held.
void SqliteStore::add_progress(JobRecord& job) {
  const auto hold = holds_.find(job.id);
  if (job.status == JobStatus::running && hold != holds_.end()) {
    job.progress = hold->second.progress;
  }
}

JobPage SqliteStore::list_jobs(const std::string& owner, const JobQuery& query) {
  JobPage page;
  {
    const DataFolder::Reading reading(folder_);
    Rows rows = reading->query(
        "SELECT id, number FROM jobs WHERE owner = ?1 AND number <= ?2 "
        "AND (?3 IS NULL OR status = ?3) ORDER BY number DESC",
        owner, query.cursor.value_or(std::numeric_limits<std::int64_t>::max()), query.status);
    while (!page.next && rows.next()) {
      if (std::ssize(page.jobs) == query.limit) {
        page.next = rows.integer(1);
      } else if (auto job = select_job(*reading, owner, rows.text(0))) {
        page.jobs.push_back(std::move(*job));
      }
    }
  }
  const std::scoped_lock lock(mutex_);
  for (JobRecord& job : page.jobs) add_progress(job);
  return page;
}

std::vector<StoredFile> SqliteStore::open_outputs(const std::string& owner, const std::string& id,
                                                  const std::optional<std::string>& name) {
  const DataFolder::Reading reading(folder_);
  Rows row = reading->query("SELECT bundle FROM jobs WHERE id = ? AND owner = ? AND status = ?", id,
                            owner, JobStatus::succeeded);
  return row.next() ? reading.open(row.text(0), name) : std::vector<StoredFile>();
}

std::optional<JobRecord> SqliteStore::cancel_job(const std::string& owner, const std::string& id) {
  std::optional<JobRecord> job;
  {
    Bundle no_outputs(folder_.bundle_folder());
    DataFolder::Change change(folder_);
    if (!select_job(*change, owner, id)) return std::nullopt;
    end_job(change, id, JobStatus::cancelled, no_outputs);
    job = select_job(*change, owner, id);
    change.commit();
  }
  announce_end(id);
  return job;
}

bool SqliteStore::remove_job(const std::string& owner, const std::string& id) {
  {
    DataFolder::Change change(folder_);
    if (change.drop_all(change->query(
            "DELETE FROM jobs WHERE id = ? AND owner = ? RETURNING bundle", id, owner)) == 0) {
      return false;
    }
    change.commit();
  }
  announce_end(id);
  return true;
}

void SqliteStore::announce_end(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (const auto hold = holds_.find(id); hold != holds_.end()) hold->second.wanted = false;
  watchers().wake(id);
}

void SqliteStore::expire(Moment now) {
  const Moment before = now - std::chrono::floor<Moment::duration>(settings_.retention);
  // In batches, so that others get their turn in between.
  for (std::size_t removed = 1; removed > 0;) {
    DataFolder::Change change(folder_);
    removed = change.drop_all(
        change->query("DELETE FROM jobs WHERE number IN "
                      "(SELECT number FROM jobs WHERE finished < ? LIMIT 200) RETURNING bundle",
                      before));
    change.commit();
  }
  expire_assets(before);
}

Store::Usage SqliteStore::usage() {
  const DataFolder::Reading reading(folder_);
  Rows row = reading->query(
      "SELECT sum(status = 0), (SELECT charge FROM totals), count(*) FROM jobs WHERE status < 2");
  row.next();
  const auto count = [&](int column) { return static_cast<std::uint64_t>(row.integer(column)); };
  return {count(0), count(1), count(2)};
}

}  // namespace lambert::server
