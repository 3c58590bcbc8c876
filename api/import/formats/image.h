#pragma once

#include <functional>
#include <string_view>

#include "api/import/base/context.h"
#include "renderer/scene/material.h"

namespace lambert::importer {

/// Whether the bytes start like a PNG or a JPEG.
bool is_image(std::string_view bytes);

using AllowTexels = std::function<void(const Place& place, std::uint64_t texels)>;

/// Decodes a PNG of any kind, or a JPEG. `allow` is asked about its size before memory is taken.
TextureImage read_image(const File& file, const Control& control, const AllowTexels& allow);
TextureImage read_image(const File& file, Context& context);

}  // namespace lambert::importer
