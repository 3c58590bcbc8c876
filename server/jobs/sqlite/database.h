#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "server/jobs/store.h"

struct sqlite3;
struct sqlite3_stmt;

namespace lambert::server {

/// One run of a prepared statement, and the row that it has reached.
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}

  /// Moves to the next row, or to the first.
  bool next();

  std::int64_t integer(int column) const;
  std::string text(int column) const;
  std::optional<Moment> moment(int column) const;
  bool is_null(int column) const;

 private:
  friend class Database;
  struct Reset {
    void operator()(sqlite3_stmt* statement) const;
  };

  void bind(int place, std::int64_t value);
  void bind(int place, std::string_view value);
  void bind(int place, Moment value) { bind(place, value.time_since_epoch().count()); }
  template <class Whole>
    requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
  void bind(int place, Whole value) {
    bind(place, static_cast<std::int64_t>(value));
  }
  template <class Value>
  void bind(int place, const std::optional<Value>& value) {
    if (value) bind(place, *value);
  }

  std::unique_ptr<sqlite3_stmt, Reset> statement_;
};

/// A connection to SQLite, for one thread at a time. A full disk is a Refusal.
class Database {
 public:
  explicit Database(const std::string& path);

  /// `sql` is prepared once and kept, so it must be a constant. Values take the place of its `?`s.
  template <class... Values>
  Rows query(std::string_view sql, const Values&... values) {
    Rows rows(prepared(sql));
    [[maybe_unused]] int place = 0;  // NOLINT(misc-const-correctness): if there are no values.
    (rows.bind(++place, values), ...);
    return rows;
  }

  template <class... Values>
  void execute(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    while (rows.next()) {
    }
  }

  /// The first column of the first row, or 0 without one.
  template <class... Values>
  std::int64_t number(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.integer(0) : 0;
  }

  void execute_script(const std::string& sql);

 private:
  friend class Transaction;
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  sqlite3_stmt* prepared(std::string_view sql);

  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string_view, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

/// Rolls back unless it is committed.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(database) { database.execute("BEGIN"); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit() { database_.execute("COMMIT"); }

 private:
  Database& database_;
};

}  // namespace lambert::server
