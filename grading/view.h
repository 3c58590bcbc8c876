#pragma once

#include <charconv>
#include <string>

#include "api/json/mistakes.h"
#include "api/wording.h"
#include "renderer/scene/scene.h"

namespace lambert::grading {

/// From a flag or a query. Throws InputError.
inline int whole_number(std::string_view name, std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size()) return number;
  throw InputError(InputError::Kind::unreadable,
                   std::string(name) + " must be a whole number, not " + in_quotes(text));
}

/// Throws InputError unless the scene has a camera of this number.
inline void require_view(const Scene& scene, int view) {
  if (view >= 0 && view < std::ssize(scene.cameras)) return;
  refuse(InputError::Kind::wrong, "/view",
         "views count from 0, and the scene's last is " + std::to_string(scene.cameras.size() - 1));
}

}  // namespace lambert::grading
