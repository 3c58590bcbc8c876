#pragma once

#include <string>
#include <string_view>

#include "renderer/base/control.h"

namespace lambert {

/// Where and why `text` is not JSON. simdjson tells only that it is not, so this reads it again.
std::string describe_syntax_error(std::string_view text, const Control& control);

}  // namespace lambert
