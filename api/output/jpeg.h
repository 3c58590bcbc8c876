#pragma once

#include <string>

#include "api/output/png.h"

namespace lambert {

/// Takes 8-bit RGB. Compresses strips of rows on all the arena's threads.
std::string encode_jpeg(const PixelRows& image, const Control& control);

}  // namespace lambert
