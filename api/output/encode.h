#pragma once

#include <span>
#include <string>

#include "api/output/output.h"
#include "renderer/base/control.h"
#include "renderer/frame/frame.h"

namespace lambert {

/// The buffers that these outputs are made from.
Channels channels_for(std::span<const Output> outputs);

/// The file for any output but the report.
std::string encode(const Frame& frame, const Output& output, double depth_scale,
                   const Control& control);

}  // namespace lambert
