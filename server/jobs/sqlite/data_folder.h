#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "server/base/descriptor.h"
#include "server/jobs/sqlite/database.h"

namespace lambert::server {

/// Files that are kept together, end to end in one file on disk: a job's input, its outputs, or an
/// asset. It is written and flushed before the database hears of it, so no crash can leave a record
/// of bytes that are not there. Unless it has been recorded, it is deleted when this is destroyed.
class Bundle {
 public:
  explicit Bundle(std::string folder);
  Bundle(const Bundle&) = delete;
  Bundle& operator=(const Bundle&) = delete;
  ~Bundle();

  const std::string& name() const { return name_; }

  void add(const FileView& file);
  void flush() const;

 private:
  friend class DataFolder;
  struct Entry {
    std::string name;
    std::uint64_t size;
  };

  std::string folder_;
  std::string name_;
  Descriptor file_;  ///< A bundle of no files has none.
  std::vector<Entry> entries_;
  std::uint64_t size_ = 0;
  bool recorded_ = false;
};

/// The database and the bundles in a folder, which only one process may have open.
class DataFolder {
 public:
  /// A transaction that writes. Bundles that it drops are deleted once it is committed.
  class Change {
   public:
    explicit Change(DataFolder& folder)
        : folder_(folder), lock_(folder.writer_mutex_), transaction_(folder.writer_) {}

    Database& operator*() const { return folder_.writer_; }
    Database* operator->() const { return &folder_.writer_; }

    /// Throws Refusal unless this much more fits the budget and the disk, beside all that the
    /// unfinished jobs have been promised.
    void require_room(std::uint64_t bytes) const;
    /// `set_aside` is charged to the budget with the bundle's own bytes.
    void record(Bundle& bundle, std::uint64_t set_aside = 0);
    /// Drops the bundle that each row names, and counts them.
    std::size_t drop_all(Rows bundles);
    void commit();

   private:
    DataFolder& folder_;
    std::unique_lock<std::mutex> lock_;
    Transaction transaction_;
    std::vector<Bundle*> recorded_;
    std::vector<std::string> dropped_;
  };

  /// A transaction that reads. It never waits for the disk on behalf of a Change.
  class Reading {
   public:
    explicit Reading(DataFolder& folder)
        : folder_(folder), lock_(folder.reader_mutex_), transaction_(folder.reader_) {}

    Database& operator*() const { return folder_.reader_; }
    Database* operator->() const { return &folder_.reader_; }

    /// A bundle's files, or just the one of that name.
    std::vector<StoredFile> open(const std::string& bundle,
                                 const std::optional<std::string>& name = {}) const;

   private:
    DataFolder& folder_;
    std::scoped_lock<std::mutex> lock_;
    Transaction transaction_;
  };

  DataFolder(const std::string& path, std::uint64_t budget);

  const std::string& bundle_folder() const { return bundle_folder_; }

 private:
  void delete_unrecorded_bundles();

  const std::string bundle_folder_;
  const std::uint64_t budget_;
  const Descriptor process_lock_;
  std::mutex writer_mutex_;
  Database writer_;
  std::mutex reader_mutex_;
  Database reader_;
};

}  // namespace lambert::server
