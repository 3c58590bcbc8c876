// The store as runners see it.

#include "server/jobs/sqlite/job_rows.h"
#include "server/jobs/sqlite/sqlite_store.h"

namespace lambert::server {

class SqliteStore::HeldJob : public Claim {
 public:
  HeldJob(SqliteStore& store, Assignment assignment)
      : Claim(std::move(assignment)), store_(store) {}
  HeldJob(const HeldJob&) = delete;
  HeldJob& operator=(const HeldJob&) = delete;

  ~HeldJob() override {
    const std::scoped_lock lock(store_.mutex_);
    const auto hold = store_.holds_.extract(job().id);
    if (hold.mapped().wanted) store_.work_arrived_[static_cast<int>(lane_)].notify_one();
  }

  std::optional<std::vector<StoredFile>> start() override {
    outputs_ = new_bundle();
    {
      DataFolder::Change change(store_.folder_);
      change->execute("UPDATE jobs SET status = 1, started = ? WHERE id = ? AND status = 0",
                      this_moment(), job().id);
      change.commit();
    }
    const DataFolder::Reading reading(store_.folder_);
    Rows row = reading->query("SELECT bundle FROM jobs WHERE id = ? AND status = 1", job().id);
    if (!row.next()) return std::nullopt;
    return reading.open(row.text(0));
  }

  bool renew(double progress) override {
    const std::scoped_lock lock(store_.mutex_);
    Hold& hold = store_.holds_[job().id];
    hold.progress = progress;
    return hold.wanted;
  }

  void show_preview(std::string png) override {
    const std::scoped_lock lock(store_.mutex_);
    store_.holds_[job().id].preview = std::move(png);
  }

  void add_output(std::string_view name, std::string_view bytes) override {
    outputs_->add({name, bytes});
  }

  bool succeed(const std::vector<std::string>& warnings) override {
    outputs_->flush();
    {
      DataFolder::Change change(store_.folder_);
      if (!end_job(change, job().id, JobStatus::succeeded, *outputs_)) return false;
      change->execute("UPDATE jobs SET warnings = ? WHERE id = ?", pack_warnings(warnings),
                      job().id);
      change.commit();
    }
    store_.announce_end(job().id);
    return true;
  }

  bool fail(const Failure& failure) override {
    outputs_ = new_bundle();
    {
      DataFolder::Change change(store_.folder_);
      if (!end_job(change, job().id, JobStatus::failed, *outputs_, failure)) return false;
      change.commit();
    }
    store_.announce_end(job().id);
    return true;
  }

  void requeue(Needs needs) override {
    outputs_ = new_bundle();  // On a full disk, this makes room for what follows.
    DataFolder::Change change(store_.folder_);
    change->execute(
        "UPDATE jobs SET status = 0, started = NULL, lane = ?, memory = ? "
        "WHERE id = ? AND status < 2",
        needs.lane, needs.memory, job().id);
    change.commit();
    lane_ = needs.lane;
  }

 private:
  std::unique_ptr<Bundle> new_bundle() const {
    return std::make_unique<Bundle>(store_.folder_.bundle_folder());
  }

  SqliteStore& store_;
  Lane lane_ = job().needs.lane;
  std::unique_ptr<Bundle> outputs_;
};

std::unique_ptr<Claim> SqliteStore::claim(Lane lane, const std::stop_token& stop) {
  std::unique_ptr<Claim> held;
  std::unique_lock lock(mutex_);
  work_arrived_[static_cast<int>(lane)].wait(lock, stop, [&] {
    if (!stop.stop_requested()) held = claim_now(lane);
    return held != nullptr;
  });
  return held;
}

/// Expects the mutex to be held. A job that is marked as running but has no hold was let go while
/// the disk was too full to say so.
std::unique_ptr<Claim> SqliteStore::claim_now(Lane lane) {
  std::string& last_owner = last_owner_served_[static_cast<int>(lane)];
  const DataFolder::Reading reading(folder_);
  // The owners after the one that was served last, and then round again from the first.
  for (const bool wrapped : {false, true}) {
    Rows rows = reading->query(
        "SELECT id, owner, memory FROM jobs WHERE status < 2 AND lane = ? AND owner >= ? "
        "ORDER BY owner, number",
        lane, wrapped ? std::string() : last_owner + '\x01');
    while (rows.next()) {
      const std::string id = rows.text(0);
      if (holds_.contains(id)) continue;
      last_owner = rows.text(1);
      holds_[id] = {};
      const Needs needs{lane, static_cast<std::uint64_t>(rows.integer(2))};
      return std::make_unique<HeldJob>(*this, Assignment{id, last_owner, needs});
    }
  }
  return nullptr;
}

std::optional<std::string> SqliteStore::find_preview(const std::string& owner,
                                                     const std::string& id) {
  const std::optional<JobRecord> job = find_job(owner, id, {});
  const std::scoped_lock lock(mutex_);
  const auto hold = holds_.find(id);
  if (!job || job->status != JobStatus::running || hold == holds_.end()) return std::nullopt;
  return hold->second.preview;
}

void SqliteStore::announce_work(Lane lane) {
  const std::scoped_lock lock(mutex_);
  work_arrived_[static_cast<int>(lane)].notify_one();
}

}  // namespace lambert::server
