#include "server/jobs/sqlite/database.h"

#include <sqlite3.h>

#include <stdexcept>

namespace lambert::server {
namespace {

void check_sqlite(sqlite3* connection, int result) {
  if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
  if (result == SQLITE_FULL || sqlite3_extended_errcode(connection) == SQLITE_IOERR_SHMSIZE) {
    throw Refusal(Fault::store_full, "the disk is full");
  }
  throw std::runtime_error(std::string("the job database failed: ") + sqlite3_errmsg(connection));
}

void check_sqlite(sqlite3_stmt* statement, int result) {
  check_sqlite(sqlite3_db_handle(statement), result);
}

}  // namespace

bool Rows::next() {
  const int result = sqlite3_step(statement_.get());
  check_sqlite(statement_.get(), result);
  return result == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, bytes + sqlite3_column_bytes(statement_.get(), column)};
}

std::optional<Moment> Rows::moment(int column) const {
  if (is_null(column)) return std::nullopt;
  return Moment(std::chrono::milliseconds(integer(column)));
}

bool Rows::is_null(int column) const {
  return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

void Rows::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

void Rows::bind(int place, std::int64_t value) {
  check_sqlite(statement_.get(), sqlite3_bind_int64(statement_.get(), place, value));
}

void Rows::bind(int place, std::string_view value) {
  // A null pointer would bind NULL.
  const char* const bytes = value.empty() ? "" : value.data();
  check_sqlite(statement_.get(), sqlite3_bind_text64(statement_.get(), place, bytes, value.size(),
                                                     SQLITE_TRANSIENT, SQLITE_UTF8));
}

Database::Database(const std::string& path) {
  sqlite3* connection = nullptr;
  const int result =
      sqlite3_open_v2(path.c_str(), &connection,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check_sqlite(connection, result);
  sqlite3_busy_timeout(connection, 5000);
  execute_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY");
}

void Database::execute_script(const std::string& sql) {
  check_sqlite(connection_.get(),
               sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* statement = nullptr;
    check_sqlite(connection_.get(),
                 sqlite3_prepare_v3(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                                    SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    kept.reset(statement);
  }
  return kept.get();
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Transaction::~Transaction() {
  sqlite3* const connection = database_.connection_.get();
  if (sqlite3_get_autocommit(connection) == 0) {
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

}  // namespace lambert::server
