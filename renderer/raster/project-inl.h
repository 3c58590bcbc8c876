// The Z-buffer's geometry stage, for a triangle in each lane: transform, clip, snap and cull.
//
// It runs twice for a triangle: once to find its tiles, and again within each of them. That costs
// less than storing the result and reading it back, and takes no memory.

#if defined(LAMBERT_RASTER_PROJECT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_RASTER_PROJECT_INL_H
#undef LAMBERT_RASTER_PROJECT_INL_H
#else
#define LAMBERT_RASTER_PROJECT_INL_H
#endif

#include <algorithm>
#include <bit>

#include "renderer/frame/viewport.h"
#include "renderer/raster/clip.h"
#include "renderer/simd/gather-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Corners snap to a grid finer than the samples, on which the edge tests are exact.
///
/// Coordinates stay within ±2²¹ steps, so an edge's two slopes add up to at most 2²³ steps, and its
/// function changes by at most 2²⁹ across a tile: 32-bit lanes suffice there.
struct SubsampleGrid {
  explicit SubsampleGrid(const Viewport& view)
      : bits(std::min(
            8, std::countl_zero(static_cast<std::uint32_t>(std::max(view.width, view.height) - 1)) -
                   12)),
        clip_band(static_cast<float>(1 << (21 - bits))) {}

  int bits;
  float clip_band;  ///< In samples: triangles are clipped to ± this, twice the picture or more.

  /// A triangle within ± this needs no clipping. It is well inside `clip_band`, so that an edge
  /// which is drawn whole for one triangle is never cut for its neighbour.
  float guard_band() const { return 0.75F * clip_band; }
};

/// a·b + c·d, exactly where that is within ±2³⁰, and ±2³⁰ beyond. Integers that wrap around get
/// the low bits right, and floats tell whether there are any others.
HWY_INLINE Int capped_sum_of_products(Int a, Int b, Int c, Int d) {
  const Float rounded = to_float(a) * to_float(b) + to_float(c) * to_float(d);
  return select(abs(rounded) < 0x1p30F, a * b + c * d,
                select(rounded > 0.0F, Int(1 << 30), -(1 << 30)));
}

struct ScreenTriangles {
  Mask drawn;
  /// x and y in samples; z is what is linear on the screen: 1/depth, or in a parallel view depth.
  Corners corners;
  // Snapped, in steps of the SubsampleGrid, and put in clockwise order.
  std::array<Int, 3> x;
  std::array<Int, 3> y;
  // The samples that it may cover, without those at `right` and `bottom`.
  Int left, top, right, bottom;
};

/// The z of ScreenTriangles::corners, anywhere on the screen.
struct ScreenPlane {
  Float3 anchor;
  Float per_x;
  Float per_y;
};

HWY_INLINE void put_in_order(Float3& a, Float3& b) {
  const Mask swap = (b.y < a.y) | (equal(b.y, a.y) & (b.x < a.x));
  const Float3 first = select(swap, b, a);
  b = select(swap, a, b);
  a = first;
}

/// From the corners before snapping, so that coplanar faces agree. They are put in one order first,
/// so that two faces on the same corners agree to the last bit.
HWY_INLINE ScreenPlane plane_through(const Corners& corners) {
  Corners p = corners;
  put_in_order(p[0], p[1]);
  put_in_order(p[1], p[2]);
  put_in_order(p[0], p[1]);
  const Float3 normal = cross(p[1] - p[0], p[2] - p[0]);
  const Float scale = -1.0F / normal.z;
  return {p[0], normal.x * scale, normal.y * scale};
}

/// Takes one body's triangles to the screen.
class Projector {
 public:
  Projector(const Viewport& view, const Body& body)
      : view_(view),
        grid_(view),
        body_(body),
        exact_projection_(body.kind == BodyKind::mesh ? view.projection
                                                      : view.projection * body.placement.matrix()),
        linear_(Mat3(exact_projection_)),
        offset_(Vec3(exact_projection_[3])) {}

  /// Those of the `active` triangles that need clipping are not drawn, but marked in `to_clip`.
  HWY_INLINE ScreenTriangles project(Int triangle, Mask active, Mask& to_clip) const {
    const Corners p = transform_corners(triangle);
    const Corners screen{divide(p[0]), divide(p[1]), divide(p[2])};
    const Mask whole =
        needs_no_clipping(screen[0]) & needs_no_clipping(screen[1]) & needs_no_clipping(screen[2]);
    to_clip = active & (!whole);
    if (any(to_clip)) [[unlikely]]
      to_clip &= !out_of_sight(p);
    return snap_and_cull(screen, active & whole);
  }

  /// Calls `visit(piece, plane)` for each piece of one clipped triangle, which is in the first
  /// lane. This is rare, and done in double precision for the sake of huge triangles.
  template <class Visit>
  HWY_INLINE void project_clipped(std::int32_t triangle, Visit visit) const {
    std::array<glm::dvec4, 3> corners{};
    for (int k = 0; k < 3; ++k) {
      const glm::vec3& position = body_.mesh->positions[body_.mesh->triangles[triangle][k]];
      corners[k] = exact_projection_ * glm::dvec4(position, 1);
    }
    const ClippedTriangle clipped = clip(corners, grid_.clip_band, view_.perspective);
    const Corners transformed = transform_corners(triangle);
    const auto corner = [&](int i) {
      const ClippedTriangle::Corner& from = clipped.corners[i];
      const Float3 exact(glm::vec3(from.at, from.plane));
      if (from.original < 0) return exact;
      // A corner must land exactly where it does for the neighbours that were not clipped.
      const Float3 shared = divide(transformed[from.original]);
      return select(needs_no_clipping(shared), Float3(shared.x, shared.y, exact.z), exact);
    };
    const Vec3 middle(view_.width / 2, view_.height / 2, 1);
    const ScreenPlane plane{glm::vec3(middle.x, middle.y, glm::dot(clipped.plane, middle)),
                            static_cast<float>(clipped.plane.x),
                            static_cast<float>(clipped.plane.y)};
    for (int i = 2; i < clipped.count; ++i) {
      const ScreenTriangles piece =
          snap_and_cull({corner(0), corner(i - 1), corner(i)}, mask_of(1));
      if (any(piece.drawn)) visit(piece, plane);
    }
  }

 private:
  /// To (i·w, j·w, depth).
  HWY_INLINE Corners transform_corners(Int triangle) const {
    const Corners p =
        gather_corners(body_.mesh->positions, gather_indices(body_.mesh->triangles, triangle));
    return {transform(linear_, p[0]) + offset_, transform(linear_, p[1]) + offset_,
            transform(linear_, p[2]) + offset_};
  }

  HWY_INLINE Float3 divide(const Float3& corner) const {
    if (!view_.perspective) return corner;
    const Float per_depth = 1.0F / corner.z;
    return {corner.x * per_depth, corner.y * per_depth, per_depth};
  }

  HWY_INLINE Mask needs_no_clipping(const Float3& corner) const {
    const Mask within = (abs(corner.x) < grid_.guard_band()) & (abs(corner.y) < grid_.guard_band());
    return view_.perspective ? within & (corner.z > 0.0F) : within;
  }

  /// A bit for each side of the view that a corner is beyond.
  HWY_INLINE Int outcode(const Float3& c) const {
    const Float w = view_.perspective ? c.z : 1.0F;
    return select(c.z <= 0.0F, Int(1), 0) | select(c.x < -w, Int(2), 0) |
           select(c.y < -w, Int(4), 0) |
           select(c.x > static_cast<float>(view_.width) * w, Int(8), 0) |
           select(c.y > static_cast<float>(view_.height) * w, Int(16), 0);
  }

  HWY_INLINE Mask out_of_sight(const Corners& p) const {
    return (outcode(p[0]) & outcode(p[1]) & outcode(p[2])) > 0;
  }

  HWY_INLINE Int snap(Mask active, Float at) const {
    return to_int(floor(select(active, at, 0.0F) * static_cast<float>(1 << grid_.bits) + 0.5F));
  }

  /// The first sample that is not before a snapped coordinate.
  HWY_INLINE Int ceiling(Int at) const { return (at + ((1 << grid_.bits) - 1)) >> grid_.bits; }

  HWY_INLINE ScreenTriangles snap_and_cull(const Corners& p, Mask active) const {
    const std::array x{snap(active, p[0].x), snap(active, p[1].x), snap(active, p[2].x)};
    const std::array y{snap(active, p[0].y), snap(active, p[1].y), snap(active, p[2].y)};

    // With y pointing down, a positive area means clockwise.
    const Int area = capped_sum_of_products(x[1] - x[0], y[2] - y[0], y[0] - y[1], x[2] - x[0]);
    const Mask clockwise = area > 0;
    const Mask front = body_.flipped() != view_.mirrored ? clockwise : !clockwise;
    active &= (clockwise | (area < 0)) & survives(body_.cull, front);

    // By the top-left rule, samples on a triangle's right or bottom bound are never its own.
    const Int left = max(ceiling(min(min(x[0], x[1]), x[2])), 0);
    const Int top = max(ceiling(min(min(y[0], y[1]), y[2])), 0);
    const Int right = min(ceiling(max(max(x[0], x[1]), x[2])), view_.width);
    const Int bottom = min(ceiling(max(max(y[0], y[1]), y[2])), view_.height);
    return {active & (left < right) & (top < bottom),
            p,
            {x[0], select(clockwise, x[1], x[2]), select(clockwise, x[2], x[1])},
            {y[0], select(clockwise, y[1], y[2]), select(clockwise, y[2], y[1])},
            left,
            top,
            right,
            bottom};
  }

  const Viewport& view_;
  SubsampleGrid grid_;
  const Body& body_;
  Mat4 exact_projection_;
  glm::mat3 linear_;
  glm::vec3 offset_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
