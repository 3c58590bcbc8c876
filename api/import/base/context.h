#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/import/asset_loader.h"
#include "api/import/base/problems.h"

namespace lambert::importer {

/// What a reader needs beside its file.
struct Context {
  const FileSource& files;  ///< Where the file's materials, textures and buffers are.
  const Limits& limits;
  const Control& control;
  ModelOptions options{};
  LoadedAmounts spent{};
  std::vector<std::string> warnings{};

  void warn(const Place& place, std::string_view cause) { place.warn(cause, warnings); }
  /// Called before the memory for a model's geometry is taken.
  void spend_geometry(const Place& place, std::uint64_t triangles, std::uint64_t vertices) {
    place.check_size(triangles, vertices, limits);
    spent.triangles += triangles;
    place.check_limit(spent.triangles, limits.triangles, "triangles in the scene's models");
    reserve_memory();
  }
  void spend_texels(const Place& place, std::uint64_t texels) {
    place.check_limit(texels, limits.pixels, "pixels");
    spent.texels += texels;
    place.check_limit(spent.texels, 4 * limits.pixels, "pixels in the scene's textures");
    reserve_memory();
  }
  void reserve_memory() const {
    if (limits.reserve_memory == nullptr) return;
    (*limits.reserve_memory)(100 * spent.triangles + 6 * spent.texels);
  }
};

}  // namespace lambert::importer
