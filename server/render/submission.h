#pragma once

#include <string>
#include <vector>

#include "api/import/files.h"
#include "api/request.h"
#include "server/jobs/store.h"

namespace lambert::server {

/// A scene as a caller sent it, before it is read.
struct Submission {
  SceneFormat format = SceneFormat::json;
  std::vector<Override> overrides;
  /// The scene, which is a padded_file, and then the files that it may name.
  std::vector<File> files;

  std::uint64_t size() const;

  /// The same for the same request, whatever the order of its query or its form's boundary.
  std::string fingerprint() const;

  /// As a store keeps it. The views point into this and into `header`.
  std::vector<FileView> stored(std::string& header) const;
  static Submission from_stored(const std::vector<StoredFile>& input);
};

/// A file with the spare bytes that let a parser read it in place.
File padded_file(std::string name, std::string bytes);

}  // namespace lambert::server
