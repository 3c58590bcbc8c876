#pragma once

#include <optional>
#include <vector>

#include "renderer/base/control.h"
#include "renderer/scene/scene.h"

// The working for one pixel. Every colour here comes from the renderers' own stages, run on that
// pixel alone. Places and directions are in world space.

namespace lambert {

/// As the `object_id` and `face_id` buffers have it.
struct FaceName {
  std::int32_t object = 0;
  std::int32_t face = 0;
};

struct LightTerms {
  Vec3 l{0};
  Vec3 r{0};
  Vec3 h{0};
  double distance = infinity;
  std::optional<FaceName> blocked_by{};
  Color diffuse{0};
  Color specular{0};
};

/// The terms of the illumination model at a point, which add up to `local`.
struct Illumination {
  Vec3 position{0};  ///< Where it is lit: under the Z-buffer's flat shading, the polygon's middle.
  Vec3 n{0};
  Vec3 v{0};
  Color emission{0};
  Color ambient{0};
  std::vector<LightTerms> lights{};
  std::optional<Color> clamped{};        ///< Gouraud: what clamping at the vertices took away.
  std::optional<Color> from_emitters{};  ///< Radiosity: straight from surfaces that shine.
  std::optional<Color> from_patches{};   ///< Radiosity: after one bounce or more.
  Color local{0};
};

struct RayHit {
  FaceName name;
  double distance = 0;
  Vec3 position{0};
  bool front = true;
  std::optional<double> distance_from_center{};  ///< Of the ray's line, for a sphere.
  Illumination illumination{};
};

/// color = local_share × local + Σ share × color, over its bounces.
struct RayTree {
  enum class Kind { camera, reflected, refracted };

  Kind kind = Kind::camera;
  Vec3 origin{0};
  Vec3 direction{0};
  Color share{1};
  bool abridged = false;  ///< The tree grew too large, so only this ray's colour is given.
  std::optional<RayHit> hit{};
  Color local_share{1};
  std::vector<RayTree> bounces{};
  Color color{0};
};

/// A face that covers a sample of the Z-buffer. A curved one has its tangent plane.
struct CoveringFace {
  enum class Fate { kept, hidden, culled, clipped, hole };

  FaceName name;
  Fate fate = Fate::hidden;
  glm::dvec4 plane{0};  ///< A·x + B·y + C·z + D = 0, with (A, B, C) the front's unit normal.
  double depth = 0;
  double depth_step = 0;  ///< To the same sample of the next pixel in the row.
  /// In perspective it is 1/depth that changes by the same step all along the row.
  std::optional<double> inverse_depth_step{};
};

/// A corner of the triangle that a sample sees.
struct TriangleCorner {
  Vec3 position{0};
  Vec3 normal{0};
  double weight = 0;
  double screen_weight = 0;                    ///< What affine interpolation uses instead.
  std::optional<Illumination> illumination{};  ///< Gouraud: before any texture.
};

struct PatchSummary {
  std::int32_t index = 0;
  FaceName name;
  Vec3 position{0};
  double area = 0;
  Color direct{0};  ///< Light received.
  Color indirect{0};
};

struct PatchSource {
  PatchSummary patch;
  double form_factor = 0;
  Color light{0};  ///< That arrives from it.
};

struct SampleWorking {
  Vec2 at{0};  ///< In pixels from the picture's top-left corner.
  RayTree ray{};
  std::vector<CoveringFace> faces{};  ///< Z-buffer: in the scene's order.
  std::size_t faces_left_out = 0;
  std::vector<TriangleCorner> corners{};
  std::optional<PatchSummary> patch{};
  std::vector<PatchSource> sources{};  ///< The brightest first.
  Color color{0};                      ///< The ray's, with any lines and points over it.
};

struct Explanation {
  int x = 0;
  int y = 0;
  Renderer renderer = Renderer::zbuffer;
  Conventions conventions{};
  std::vector<std::uint8_t> color{};
  Color linear_color{0};
  float depth = 0;
  FaceName name{};
  std::vector<SampleWorking> samples{};
};

/// The pixel must be in the picture. It costs the scene's preparation and one tile.
Explanation explain(const Scene& scene, const Camera& camera, int x, int y, const Control& control);

}  // namespace lambert
