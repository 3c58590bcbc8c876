#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/job.h"

namespace lambert {

/// A job as a JSON scene that names no other file: models become meshes, and textures `data:` URIs.
/// What JSON cannot say goes to `warnings`.
std::string write_scene(const Job& job, const Control& control, std::vector<std::string>& warnings);

/// Reads back what write_scene gave. A scene's transforms, or another format, can lead to numbers
/// that JSON scenes may not hold, which is an InputError. To be past `limits` is only a warning.
void check_written_scene(std::string_view json, const Limits& limits, const Control& control,
                         std::vector<std::string>& warnings);

/// The JSON scene that a model file alone stands for.
std::string write_model_scene(std::string_view asset);

}  // namespace lambert
