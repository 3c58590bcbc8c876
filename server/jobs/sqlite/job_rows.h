#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/jobs/sqlite/data_folder.h"

// Reading and writing the rows of the table `jobs`.

namespace lambert::server {

std::optional<JobRecord> select_job(Database& database, const std::string& owner,
                                    const std::string& id);

/// A list of warnings as the value of one column.
std::string pack_warnings(const std::vector<std::string>& warnings);

/// Ends a job and replaces its input with `outputs`. False if it has ended or gone already.
bool end_job(DataFolder::Change& change, const std::string& id, JobStatus status, Bundle& outputs,
             const std::optional<Failure>& failure = {});

}  // namespace lambert::server
