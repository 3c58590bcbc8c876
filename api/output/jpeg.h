#pragma once

#include <string>

#include "api/output/png.h"

namespace lambert {

/// Takes 8-bit RGB.
std::string encode_jpeg(const PixelRows& image, const Control& control);

}  // namespace lambert
