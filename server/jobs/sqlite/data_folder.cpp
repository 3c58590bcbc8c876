#include "server/jobs/sqlite/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>

#include "server/base/digest.h"
#include "server/jobs/refusals.h"
#include "server/jobs/sqlite/schema.h"

namespace lambert::server {
namespace {

/// What a bundle takes beside its bytes: the rest of its last block, and its rows.
constexpr std::uint64_t bundle_overhead = 4 * kibibyte;
/// Left free on the disk, since even deleting a job writes to the database.
constexpr std::uint64_t disk_margin = 8 * mebibyte;

/// The kernel lets go of the lock when the process ends, however it ends.
Descriptor make_and_lock(const std::string& path, const std::string& bundle_folder) {
  make_private_folder(path);
  Descriptor lock(path + "/lock", O_RDWR | O_CREAT);
  if (::flock(lock.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw_system_error("cannot lock " + path);
    throw std::runtime_error("another server is using the data folder " + path +
                             "; give this one its own with --data-dir");
  }
  std::filesystem::create_directory(bundle_folder);
  // SQLite would let everyone read a database that it makes itself.
  const Descriptor database(path + "/lambert.db", O_RDWR | O_CREAT);
  return lock;
}

}  // namespace

Bundle::Bundle(std::string folder) : folder_(std::move(folder)), name_(random_hex(16)) {}

Bundle::~Bundle() {
  if (file_.is_open() && !recorded_) ::unlink((folder_ + "/" + name_).c_str());
}

void Bundle::add(const FileView& file) {
  if (!file_.is_open()) file_ = Descriptor(folder_ + "/" + name_, O_WRONLY | O_CREAT | O_EXCL);
  file_.write(file.bytes);
  entries_.push_back({std::string(file.name), file.bytes.size()});
  size_ += file.bytes.size();
}

void Bundle::flush() const {
  if (!file_.is_open()) return;
  file_.sync();
  Descriptor(folder_, O_RDONLY | O_DIRECTORY).sync();
}

void DataFolder::Change::require_room(std::uint64_t bytes) const {
  const std::uint64_t charged = folder_.writer_.number("SELECT charge FROM totals");
  if (charged + bytes + bundle_overhead > folder_.budget_) {
    throw over_budget(bytes, folder_.budget_);
  }
  const std::uint64_t promised =
      folder_.writer_.number("SELECT sum(output_bytes) FROM jobs WHERE status < 2");
  if (promised + bytes + disk_margin > std::filesystem::space(folder_.bundle_folder_).available) {
    throw store_is_full("the disk is full");
  }
}

void DataFolder::Change::record(Bundle& bundle, std::uint64_t set_aside) {
  folder_.writer_.execute("INSERT INTO bundles VALUES (?, ?)", bundle.name_,
                          bundle.size_ + bundle_overhead + set_aside);
  std::uint64_t start = 0;
  for (int position = 0; const Bundle::Entry& entry : bundle.entries_) {
    folder_.writer_.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?)", bundle.name_, position++,
                            entry.name, start, entry.size);
    start += entry.size;
  }
  recorded_.push_back(&bundle);
}

std::size_t DataFolder::Change::drop_all(Rows bundles) {
  const std::size_t first = dropped_.size();
  while (bundles.next()) dropped_.push_back(bundles.text(0));
  for (std::size_t i = first; i < dropped_.size(); ++i) {
    folder_.writer_.execute("DELETE FROM bundles WHERE name = ?", dropped_[i]);
  }
  return dropped_.size() - first;
}

void DataFolder::Change::commit() {
  transaction_.commit();
  for (Bundle* bundle : recorded_) bundle->recorded_ = true;
  for (const std::string& name : dropped_) ::unlink((folder_.bundle_folder_ + "/" + name).c_str());
}

std::vector<StoredFile> DataFolder::Reading::open(const std::string& bundle,
                                                  const std::optional<std::string>& name) const {
  const std::string path = folder_.bundle_folder_ + "/" + bundle;
  const auto file = std::make_shared<Descriptor>(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file->is_open()) {
    if (errno == ENOENT) return {};  // It has no files, or was dropped a moment ago.
    throw_system_error("cannot open " + path);
  }
  std::vector<StoredFile> files;
  Rows rows = folder_.reader_.query(
      "SELECT name, start, size FROM files WHERE bundle = ?1 AND (?2 IS NULL OR name = ?2) "
      "ORDER BY position",
      bundle, name);
  while (rows.next()) {
    const std::uint64_t start = rows.integer(1);
    const std::uint64_t size = rows.integer(2);
    files.push_back({rows.text(0), size, [file, start, size](const ByteSink& sink) {
                       file->copy_to(sink, start, size);
                     }});
  }
  return files;
}

DataFolder::DataFolder(const std::string& path, std::uint64_t budget)
    : bundle_folder_(path + "/bundles"),
      budget_(budget),
      process_lock_(make_and_lock(path, bundle_folder_)),
      writer_(path + "/lambert.db"),
      reader_(path + "/lambert.db") {
  prepare_schema(writer_);
  delete_unrecorded_bundles();
}

void DataFolder::delete_unrecorded_bundles() {
  for (const auto& entry : std::filesystem::directory_iterator(bundle_folder_)) {
    const std::string name = entry.path().filename();
    const bool is_bundle =
        name.size() == 32 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
    if (is_bundle && writer_.number("SELECT 1 FROM bundles WHERE name = ?", name) == 0) {
      std::filesystem::remove(entry);
    }
  }
}

}  // namespace lambert::server
