#pragma once

#include <memory>
#include <string_view>

#include "api/import/base/context.h"
#include "renderer/scene/material.h"

namespace lambert::importer {

/// Whether the bytes start like a PNG or a JPEG.
bool is_image(std::string_view bytes);

/// Decodes a PNG of any kind, or a JPEG. Its size is checked before memory is taken.
TextureImage read_image(const File& file, Context& context);

/// Whether a model can use `file`, which it calls `name`, as a texture. If not there is a warning,
/// and the model is drawn without it, as other viewers would.
bool check_texture(const std::optional<File>& file, std::string_view name, const Place& place,
                   Context& context);

/// Makes holes of exactly those texels whose alpha, from 0 to 1, is under `cutoff`.
void cut_holes(TextureImage& image, double cutoff);

}  // namespace lambert::importer
