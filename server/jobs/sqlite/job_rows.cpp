#include "server/jobs/sqlite/job_rows.h"

#include <sstream>

namespace lambert::server {
namespace {

constexpr char warning_end = '\x1e';  // ASCII's record separator.

std::vector<std::string> unpack_warnings(const std::string& packed) {
  std::vector<std::string> warnings;
  std::istringstream text(packed);
  for (std::string one; std::getline(text, one, warning_end);) warnings.push_back(one);
  return warnings;
}

std::vector<std::string> names_in_bundle(Database& database, const std::string& bundle) {
  std::vector<std::string> names;
  Rows rows = database.query("SELECT name FROM files WHERE bundle = ? ORDER BY position", bundle);
  while (rows.next()) names.push_back(rows.text(0));
  return names;
}

}  // namespace

std::optional<JobRecord> select_job(Database& database, const std::string& owner,
                                    const std::string& id) {
  Rows row = database.query(
      "SELECT status, created, started, finished, warnings, fault, detail, bundle FROM jobs "
      "WHERE id = ? AND owner = ?",
      id, owner);
  if (!row.next()) return std::nullopt;

  JobRecord job;
  job.id = id;
  job.status = static_cast<JobStatus>(row.integer(0));
  job.created = row.moment(1).value_or(Moment());
  job.started = row.moment(2);
  job.finished = row.moment(3);
  job.warnings = unpack_warnings(row.text(4));
  if (!row.is_null(5)) job.failure = Failure{static_cast<Fault>(row.integer(5)), row.text(6)};
  if (job.status == JobStatus::succeeded) {
    job.progress = 1;
    job.outputs = names_in_bundle(database, row.text(7));
  }
  return job;
}

std::string pack_warnings(const std::vector<std::string>& warnings) {
  std::string packed;
  for (const std::string& warning : warnings) {
    for (const char c : warning) packed += c == warning_end ? ' ' : c;
    packed += warning_end;
  }
  return packed;
}

bool end_job(DataFolder::Change& change, const std::string& id, JobStatus status, Bundle& outputs,
             const std::optional<Failure>& failure) {
  if (change.drop_all(change->query("SELECT bundle FROM jobs WHERE id = ? AND status < 2", id)) ==
      0) {
    return false;
  }
  change.record(outputs);
  change->execute("UPDATE jobs SET status = ?, bundle = ?, finished = ? WHERE id = ?", status,
                  outputs.name(), this_moment(), id);
  if (failure) {
    change->execute("UPDATE jobs SET fault = ?, detail = ? WHERE id = ?", failure->fault,
                    failure->detail, id);
  }
  return true;
}

}  // namespace lambert::server
