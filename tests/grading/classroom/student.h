#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "renderer/scene/scene.h"
#include "tests/reference/habits.h"

namespace lambert::classroom {

/// 8-bit RGBA with straight alpha.
struct Drawing {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;

  std::uint8_t* at(int x, int y) { return &bytes[4 * (static_cast<std::size_t>(y) * width + x)]; }
  std::string png() const;
};

/// A student's program: the tests' own renderer, with habits and mistakes of its own. It shares no
/// code with the product, and knows the mistakes only by their names.
struct Student {
  reference::Habits habits{};
  bool truncates = false;
  std::set<std::string> mistakes{};

  Drawing draw(Scene scene) const;
};

/// The names of those that a program for this renderer can make.
std::vector<std::string> mistakes_of(Renderer renderer);

/// How many pixels differ by more than two levels, once they are premultiplied.
int pixels_apart(const Drawing& a, const Drawing& b);

}  // namespace lambert::classroom
