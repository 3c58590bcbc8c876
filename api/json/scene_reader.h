#pragma once

#include <span>

#include "api/import/asset_loader.h"
#include "api/job.h"

namespace lambert {

/// Fills `job` from a JSON scene and the request's overrides. Throws InputError.
void read_json_scene(const Request& request, AssetLoader& assets, const Control& control, Job& job);

/// For a job whose scene came from another format. Throws InputError.
void apply_overrides(std::span<const Override> overrides, const Control& control, Job& job);

}  // namespace lambert
