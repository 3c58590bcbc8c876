#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "api/import/base/context.h"
#include "renderer/scene/material.h"

namespace lambert::importer {

/// Whether the bytes start like a PNG or a JPEG.
bool is_image(std::string_view bytes);

struct ImageHeader {
  int width = 0;
  int height = 0;
  bool is_grey_16 = false;

  std::uint64_t pixel_count() const { return std::uint64_t{1} * width * height; }
};

/// Of a PNG or a JPEG. It takes no memory for the pixels.
ImageHeader read_image_header(const File& file);

// These fill as many pixels as the header has, row by row from the top.

/// With straight alpha.
void decode_rgba(const File& file, std::span<std::byte> pixels, const Control& control);
/// For a file whose header `is_grey_16`.
void decode_grey_16(const File& file, std::span<std::uint16_t> pixels, const Control& control);

using AllowTexels = std::function<void(const Place& place, std::uint64_t texels)>;

/// Decodes a PNG of any kind, or a JPEG. `allow` is asked about its size before memory is taken.
TextureImage read_image(const File& file, const Control& control, const AllowTexels& allow);
TextureImage read_image(const File& file, Context& context);

}  // namespace lambert::importer
