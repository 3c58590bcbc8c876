#pragma once

#include <string>
#include <vector>

#include "api/import/files.h"
#include "api/limits.h"
#include "renderer/base/control.h"
#include "renderer/scene/scene.h"

// Scene files other than JSON. Each reader throws InputError with the line and the cause, or
// Stopped, and returns a checked scene that is within `limits`.

namespace lambert {

/// Eric Haines's Neutral File Format.
Scene read_nff(const File& file, const Limits& limits, const Control& control,
               std::vector<std::string>& warnings);

/// The `.test` scenes of UC San Diego's and edX's graphics courses.
Scene read_test_scene(const File& file, const Limits& limits, const Control& control,
                      std::vector<std::string>& warnings);

}  // namespace lambert
