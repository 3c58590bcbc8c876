#pragma once

#include <optional>
#include <span>
#include <string>

#include "api/request.h"

namespace lambert {

/// The finite number that the whole of `text` spells, if any.
std::optional<double> number_in(std::string_view text);

/// Flags or a query as the text of a JSON object, so that a key's own rules and messages hold for
/// them too.
std::string overrides_as_json(std::span<const Override> overrides);

}  // namespace lambert
