#pragma once

#include <random>

#include "renderer/scene/scene.h"

namespace lambert::pictures {

/// The same numbers from a seed with every standard library, which its distributions do not give.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * 0x1p-32 * static_cast<double>(engine_());
  }
  int below(int count) { return static_cast<int>(between(0, count)); }
  bool one_in(int count) { return below(count) == 0; }
  Vec3 in_cube(double low, double high) {
    return Vec3{between(low, high), between(low, high), between(low, high)};
  }
  Vec3 direction() { return glm::normalize(in_cube(-1, 1)); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return std::data(choices)[below(static_cast<int>(choices.size()))];
  }

 private:
  std::mt19937 engine_;
};

/// A closed mesh of triangles round the origin, each vertex from 0.7 to 1 away from it.
Mesh lumpy_ball(Dice& dice, int meridians);

/// A few objects of every kind but lines and points, within about 3 of the origin, with random
/// materials, lights, camera and conventions.
Scene random_scene(std::uint32_t seed, Renderer renderer);

/// Moves, turns or evenly scales the objects, the lights and the look-at cameras together.
Scene transformed(Scene scene, const Mat4& change);

}  // namespace lambert::pictures
