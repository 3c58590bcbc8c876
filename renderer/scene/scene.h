#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "renderer/scene/camera.h"
#include "renderer/scene/material.h"
#include "renderer/scene/mesh.h"
#include "renderer/scene/model.h"

// What to draw. The fields and their defaults are those of docs/scenes.md. The renderers trust
// them: whoever fills a Scene from a user's input checks it first.

namespace lambert {

enum class Renderer { zbuffer, raytrace, radiosity };
enum class Shading { phong, flat, gouraud };
enum class Cull { none, back, front };

enum class Handedness { right, left };
enum class FrontFace { ccw, cw };
enum class SpecularModel { phong, blinn };
enum class Gamma { none, srgb };
enum class Quantize { round, floor };
enum class Reflection { add, blend };
enum class Interpolation { perspective, affine, scanline };

struct Conventions {
  Handedness handedness = Handedness::right;
  FrontFace front_face = FrontFace::ccw;
  SpecularModel specular = SpecularModel::phong;
  /// Under `srgb` the renderer decodes texture images and encodes its bytes. All other colours in a
  /// Scene are linear already.
  Gamma gamma = Gamma::none;
  Quantize quantize = Quantize::round;
  double pixel_center = 0.5;
  Reflection reflection = Reflection::add;
  Interpolation interpolation = Interpolation::perspective;
};

struct RadiositySettings {
  int patches = 8000;
  double tolerance = 0.001;
  int max_passes = 10'000;  ///< Each pass is one more bounce.
};

/// Students' mistakes that no other setting can imitate. The grader draws a scene with them to find
/// out which one a submission has; no scene file can ask for them.
struct KernelMistakes {
  bool reversed_depth_test = false;      ///< In the Z-buffer the farthest surface wins.
  bool unclamped_cosine = false;         ///< A light behind a surface takes diffuse light away.
  bool unnormalized_normals = false;     ///< Interpolated normals stay short.
  bool normals_by_model_matrix = false;  ///< Instead of by its inverse transpose.
  bool shadow_past_light = false;        ///< Surfaces beyond a light cast shadows too.

  // No mistakes, but two ways in which right programs leave a surface. Both are in scene units.
  double ray_lift = 0;   ///< New rays start this much farther along the normal.
  double ray_start = 0;  ///< New rays ignore what they meet within about this distance.
};

enum class LightType { point, directional, spot };

struct Light {
  LightType type = LightType::point;
  Color color{1};  ///< Times the intensity.
  Vec3 position{0};
  Vec3 direction{0, -1, 0};   ///< The way the light travels; of any length but zero.
  Vec3 attenuation{1, 0, 0};  ///< Constant, linear and quadratic.
  double inner_angle = 45;
  double outer_angle = 45;
};

struct Sphere {
  Vec3 center{0};
  double radius = 1;
  int segments = 0;  ///< 0 is the exact shape.
};

struct Plane {
  Vec3 point{0};
  Vec3 normal{0, 1, 0};
};

struct Box {
  Vec3 min{0};
  Vec3 max{1};
};

struct Cylinder {
  Vec3 base{0};
  Vec3 top{0, 1, 0};
  double radius = 1;
  double top_radius = 1;
  bool caps = true;
  int segments = 0;  ///< 0 is the exact shape.
};

/// A polygon is a mesh of one face. The large shapes are shared, so a Scene is cheap to copy.
using Shape = std::variant<Sphere, Plane, Box, Cylinder, std::shared_ptr<const Mesh>,
                           std::shared_ptr<const Model>, std::shared_ptr<const Strokes>>;

/// For std::visit with a lambda for each kind of shape.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Groups are gone by now: what they pass down is in their members.
struct Object {
  Shape shape;
  Mat4 transform{1};  ///< Affine. Spheres, cylinders, planes and models need it invertible.
  /// Without one: a model's own, white under vertex colours, and otherwise grey.
  std::shared_ptr<const Material> material{};
  std::optional<Shading> shading{};
  std::int32_t id = 1;
  bool cast_shadows = true;
};

/// The most pixels across or down: beyond it the Z-buffer's integer edges would grow too coarse.
inline constexpr int max_image_side = 32768;

struct Scene {
  Renderer renderer = Renderer::zbuffer;
  int width = 640;
  int height = 480;
  int antialias = 1;
  Color background{0};
  bool transparent = false;  ///< Then `background` is black.
  std::vector<Camera> cameras{Camera{}};
  Color ambient{0.1F};
  std::optional<std::vector<Light>> lights{};  ///< Without a list: a light at each view's camera.
  Shading shading = Shading::phong;
  Cull cull = Cull::none;
  bool depth_test = true;
  bool shadows = true;
  int max_bounces = 5;
  RadiositySettings radiosity{};
  Conventions conventions{};
  std::vector<Object> objects{};
  KernelMistakes mistakes{};
};

}  // namespace lambert
