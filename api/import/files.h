#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Where the files that a scene or a model names come from. Only FolderFiles opens a path, and
// nothing opens a URL.

namespace lambert {

struct File {
  std::string name{};  ///< For messages, and to find its neighbours. It may be empty.
  std::string_view bytes{};
  std::shared_ptr<const void> owner{};  ///< Keeps `bytes` alive, unless the caller does.

  static File owning(std::string name, std::string bytes);
};

/// An uploaded asset: one file, or a model with its material and texture files, in any order.
struct Upload {
  std::string cache_key;                    ///< Differs between owners, and between contents.
  std::function<std::vector<File>()> read;  ///< Not called when the cache has the asset.
};

class FileSource {
 public:
  virtual ~FileSource() = default;

  /// The file that a scene names, if there is one.
  virtual std::optional<File> open(std::string_view name) const = 0;
  /// The file that a model or a material library names. Such names were often written on another
  /// machine, so backslashes, letter case and folders that are not there are forgiven.
  virtual std::optional<File> open_beside(const File& referrer, std::string_view name) const = 0;
  /// What a `sha256:…` name stands for, if the caller has uploaded it.
  virtual std::optional<Upload> find_upload(std::string_view /*name*/) const { return {}; }
};

/// The parts of a request, and the caller's uploads.
class MemoryFiles : public FileSource {
 public:
  using UploadFinder = std::function<std::optional<Upload>(std::string_view name)>;

  explicit MemoryFiles(std::vector<File> files = {}, UploadFinder uploads = {});

  std::optional<File> open(std::string_view name) const override;
  std::optional<File> open_beside(const File& referrer, std::string_view name) const override;
  std::optional<Upload> find_upload(std::string_view name) const override;

 private:
  std::vector<File> files_;
  UploadFinder uploads_;
};

/// Files on disk, for the command line. Relative names start from `folder`, the scene file's.
class FolderFiles : public FileSource {
 public:
  explicit FolderFiles(std::string folder) : folder_(std::move(folder)) {}

  std::optional<File> open(std::string_view name) const override;
  std::optional<File> open_beside(const File& referrer, std::string_view name) const override;

 private:
  std::string folder_;
};

}  // namespace lambert
