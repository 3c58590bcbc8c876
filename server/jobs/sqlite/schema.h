#pragma once

#include "server/jobs/sqlite/database.h"

namespace lambert::server {

/// Makes the tables in an empty database. Throws if it is of a newer format than this program's.
void prepare_schema(Database& database);

}  // namespace lambert::server
