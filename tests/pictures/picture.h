#pragma once

#include <iosfwd>
#include <string>

#include "renderer/frame/frame.h"
#include "renderer/scene/scene.h"

namespace lambert::pictures {

inline constexpr Channels all_channels{true, true, true, true, true, true, true};

/// A colour or a normal. Two are equal when they agree to float rounding, with some room.
struct Triple {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const Triple& other) const;
};
std::ostream& operator<<(std::ostream& out, const Triple& triple);

inline Triple grey(double level) { return {level, level, level}; }
inline Triple triple(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Triple unit(double x, double y, double z) { return triple(glm::normalize(Vec3(x, y, z))); }

/// Column and row.
using Place = glm::ivec2;

/// A frame with every buffer, read by the pixel.
struct Picture {
  Frame frame;

  std::size_t index(Place place) const { return std::size_t{1} * place.y * frame.width + place.x; }
  Triple color(Place place) const;  ///< Linear and unclamped.
  Triple bytes(Place place) const;
  int alpha(Place place) const { return frame.color.at(4 * index(place) + 3); }
  float depth(Place place) const { return frame.depth.at(index(place)); }
  float range(Place place) const { return frame.range.at(index(place)); }
  Triple normal(Place place) const;
  int object(Place place) const { return frame.object_id.at(index(place)); }
  int face(Place place) const { return frame.face_id.at(index(place)); }

  std::vector<Place> places() const;

  /// How many pixels pass `test(place)`.
  template <class Test>
  int count(Test test) const {
    int passed = 0;
    for (const Place place : places()) passed += test(place) ? 1 : 0;
    return passed;
  }
  int covered() const;
  /// The columns and rows that hold an object: "22-41, 14-33".
  std::string covered_box() const;
};

/// Pixels in which a channel differs by more than `tolerance` levels.
int differing_pixels(const Picture& a, const Picture& b, int tolerance = 0);

/// Reads a scene's JSON members, given without the outer braces.
Scene scene_of(const std::string& members);

/// The chart is a parallel view down the z axis from z = 10, so V is +z and depth is 10 − z. Its
/// 21×21 pixels are one unit wide, with their centres at whole x and y from −10 to 10.
Scene chart(const std::string& members);
inline Place at(int x, int y) { return {10 + x, 10 - y}; }

/// The same pixels in perspective, from the origin down −z: at(x, y) looks along (x, y, −10).
Scene pinhole(const std::string& members);

/// A polygon that faces +z. `members` are further ones for the object.
std::string rectangle(Vec2 low, Vec2 high, double z, const std::string& members = "");
/// One that fills the chart.
std::string wall(double z, const std::string& members = "");
/// The `objects` member.
std::string objects(const std::vector<std::string>& list);

/// One of the two renderers, or the reference's version of it. The hand-derived pixels are asked
/// of both, which is what vouches for the reference.
struct Painter {
  Renderer renderer = Renderer::zbuffer;
  bool reference = false;

  bool traces() const { return renderer == Renderer::raytrace; }
  Picture draw(Scene scene) const;
};
std::ostream& operator<<(std::ostream& out, const Painter& painter);

// Each of these repeats the calling test for every painter that it stands for.
Painter each_painter();
Painter each_painter_of(Renderer renderer);
Painter each_real_renderer();

}  // namespace lambert::pictures
