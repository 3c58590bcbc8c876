#include "server/jobs/sqlite/schema.h"

#include <stdexcept>

namespace lambert::server {
namespace {

constexpr int format_version = 1;

// Times are milliseconds since 1970. `status` is a JobStatus: under 2 means unfinished.
constexpr const char* schema_sql = R"(
  CREATE TABLE bundles (name TEXT PRIMARY KEY, charge INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE files (
    bundle TEXT NOT NULL REFERENCES bundles ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    start INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (bundle, position)) WITHOUT ROWID;

  CREATE TABLE totals (charge INTEGER NOT NULL);
  INSERT INTO totals VALUES (0);
  CREATE TRIGGER bundle_added AFTER INSERT ON bundles
    BEGIN UPDATE totals SET charge = charge + NEW.charge; END;
  CREATE TRIGGER bundle_dropped AFTER DELETE ON bundles
    BEGIN UPDATE totals SET charge = charge - OLD.charge; END;

  CREATE TABLE jobs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    idempotency_key TEXT,
    fingerprint TEXT NOT NULL,
    status INTEGER NOT NULL DEFAULT 0,
    lane INTEGER NOT NULL,
    memory INTEGER NOT NULL,
    output_bytes INTEGER NOT NULL,
    crashes INTEGER NOT NULL DEFAULT 0,
    bundle TEXT NOT NULL,  -- Its input until it ends, and then its outputs.
    created INTEGER NOT NULL,
    started INTEGER,
    finished INTEGER,
    warnings TEXT NOT NULL,
    fault INTEGER,
    detail TEXT);
  CREATE INDEX jobs_of_owner ON jobs (owner, number);
  CREATE INDEX unfinished_jobs ON jobs (lane, owner, number) WHERE status < 2;
  CREATE INDEX ended_jobs ON jobs (finished) WHERE finished IS NOT NULL;
  CREATE UNIQUE INDEX keyed_jobs ON jobs (owner, idempotency_key) WHERE idempotency_key IS NOT NULL;

  CREATE TABLE assets (
    owner TEXT NOT NULL,
    id TEXT NOT NULL,
    bundle TEXT NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (owner, id)) WITHOUT ROWID;
  CREATE INDEX assets_by_use ON assets (used);

  CREATE TABLE named_assets (
    job TEXT NOT NULL REFERENCES jobs (id) ON DELETE CASCADE,
    owner TEXT NOT NULL,
    asset TEXT NOT NULL,
    PRIMARY KEY (job, asset)) WITHOUT ROWID;
  CREATE INDEX jobs_of_asset ON named_assets (owner, asset);
)";

}  // namespace

void prepare_schema(Database& database) {
  const std::int64_t found = database.number("PRAGMA user_version");
  if (found > format_version) {
    throw std::runtime_error("the data folder was written by a newer Lambert: its format is " +
                             std::to_string(found) + ", and this program reads " +
                             std::to_string(format_version));
  }
  // A short log, which is used over and over, leaves the most of a small disk to the results.
  database.execute_script("PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 256");
  if (found == format_version) return;

  Transaction transaction(database);
  database.execute_script(schema_sql);
  database.execute_script("PRAGMA user_version = " + std::to_string(format_version));
  transaction.commit();
}

}  // namespace lambert::server
