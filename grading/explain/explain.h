#pragma once

#include <array>
#include <string>

#include "renderer/explain/explain.h"

namespace lambert::grading {

struct PixelChoice {
  int x = 0;
  int y = 0;
  int view = 0;

  /// From a command line or a query. Throws InputError unless each is a whole number.
  static PixelChoice read(std::string_view x, std::string_view y, std::string_view view);
};

/// Throws InputError unless the scene has that pixel.
Explanation explain_pixel(const Scene& scene, const PixelChoice& pixel, const Control& control);

std::string explanation_json(const Explanation& explanation);
std::string explanation_text(const Explanation& explanation);

// The words that both forms use, in the order of the enumerators.
inline constexpr std::array<std::string_view, 3> ray_kinds{"camera", "reflected", "refracted"};
inline constexpr std::array<std::string_view, 5> fates{"kept", "hidden", "culled", "clipped",
                                                       "hole"};

}  // namespace lambert::grading
