#include "renderer/raster/setup.h"

#include "renderer/raster/clip.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/raster/setup.cpp"
#include <hwy/foreach_target.h>

#include "renderer/simd/gather-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// In the corners of a triangle on the screen, z is what ScreenTriangle calls the plane.
struct ScreenPlane {
  Float3 anchor;
  Float per_x;
  Float per_y;
};

/// From the corners before snapping, so that coplanar faces agree. They are put in one order first,
/// so that two faces on the same corners agree to the last bit.
HWY_INLINE ScreenPlane plane_through(Corners p) {
  const auto order = [](Float3& a, Float3& b) {
    const Mask swap = (b.y < a.y) | (equal(b.y, a.y) & (b.x < a.x));
    const Float3 first = select(swap, b, a);
    b = select(swap, a, b);
    a = first;
  };
  order(p[0], p[1]);
  order(p[1], p[2]);
  order(p[0], p[1]);
  const Float3 normal = cross(p[1] - p[0], p[2] - p[0]);
  const Float scale = -1.0F / normal.z;
  return {p[0], normal.x * scale, normal.y * scale};
}

/// Has the sign of ax·by − ay·bx exactly. Floats get it right when it is large, and when it is
/// small, so do integers that wrap around.
HWY_INLINE Float cross_sign(Int ax, Int ay, Int bx, Int by) {
  const Float rounded = to_float(ax) * to_float(by) - to_float(ay) * to_float(bx);
  return select(abs(rounded) < 0x1p29F, to_float(ax * by - ay * bx), rounded);
}

class TriangleSetup {
 public:
  TriangleSetup(const Viewport& view, const Body& body, Buffer<ScreenTriangle>& triangles)
      : view_(view),
        grid_(view),
        body_(body),
        triangles_(triangles),
        exact_projection_(body.kind == BodyKind::mesh ? view.projection
                                                      : view.projection * body.placement.matrix()),
        linear_(Mat3(exact_projection_)),
        offset_(Vec3(exact_projection_[3])) {}

  HWY_INLINE void add(Int triangle, Mask active) {
    const Corners projected = project(triangle);
    active &= !out_of_sight(projected);
    if (none(active)) return;

    Corners screen;
    Mask whole = active;
    for (int k = 0; k < 3; ++k) {
      screen[k] = divide(projected[k]);
      whole &= needs_no_clipping(screen[k]);
    }
    emit(screen, whole, triangle, nullptr);
    for (std::uint32_t rest = bits_of(active ^ whole); rest != 0;) {
      add_clipped(unpack(triangle)[take_lowest(rest)]);
    }
  }

 private:
  /// To (i·w, j·w, depth).
  HWY_INLINE Corners project(Int triangle) const {
    Corners corners = gather_corners(body_.mesh->positions, body_.mesh->triangles, triangle);
    for (Float3& corner : corners) corner = transform(linear_, corner) + offset_;
    return corners;
  }

  HWY_INLINE Float w_of(const Float3& corner) const { return view_.perspective ? corner.z : 1.0F; }

  HWY_INLINE Mask out_of_sight(const Corners& p) const {
    const auto all_corners = [&](auto outside) {
      return outside(p[0]) & outside(p[1]) & outside(p[2]);
    };
    const auto width = static_cast<float>(view_.width);
    const auto height = static_cast<float>(view_.height);
    return all_corners([&](const Float3& c) { return c.z <= 0.0F; }) |
           all_corners([&](const Float3& c) { return c.x < -w_of(c); }) |
           all_corners([&](const Float3& c) { return c.y < -w_of(c); }) |
           all_corners([&](const Float3& c) { return c.x > width * w_of(c); }) |
           all_corners([&](const Float3& c) { return c.y > height * w_of(c); });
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

  /// Rare, so it is done one triangle at a time, and in double precision for the sake of huge ones.
  HWY_NOINLINE void add_clipped(std::int32_t triangle) {
    std::array<glm::dvec4, 3> corners{};
    for (int k = 0; k < 3; ++k) {
      const glm::vec3& position = body_.mesh->positions[body_.mesh->triangles[triangle][k]];
      corners[k] = exact_projection_ * glm::dvec4(position, 1);
    }
    const ClippedTriangle clipped = clip(corners, grid_.clip_band, view_.perspective);
    const Corners projected = project(triangle);
    const auto corner = [&](int i) {
      const ClippedTriangle::Corner& from = clipped.corners[i];
      const Float3 exact(glm::vec3(from.at, from.plane));
      if (from.original < 0) return exact;
      // A corner must land exactly where it does for the neighbours that were not clipped.
      const Float3 shared = divide(projected[from.original]);
      return select(needs_no_clipping(shared), Float3(shared.x, shared.y, exact.z), exact);
    };
    const Vec3 middle(view_.width / 2, view_.height / 2, 1);
    const ScreenPlane plane{glm::vec3(middle.x, middle.y, glm::dot(clipped.plane, middle)),
                            static_cast<float>(clipped.plane.x),
                            static_cast<float>(clipped.plane.y)};
    for (int i = 2; i < clipped.count; ++i) {
      emit({corner(0), corner(i - 1), corner(i)}, mask_of(1), triangle, &plane);
    }
  }

  HWY_INLINE void emit(const Corners& screen, Mask active, Int triangle, const ScreenPlane* given) {
    const auto steps = static_cast<float>(1 << grid_.bits);
    const auto snap = [&](Float at) {
      return to_int(floor(select(active, at, 0.0F) * steps + 0.5F));
    };
    const std::array<Int, 3> x{snap(screen[0].x), snap(screen[1].x), snap(screen[2].x)};
    const std::array<Int, 3> y{snap(screen[0].y), snap(screen[1].y), snap(screen[2].y)};

    // With y pointing down, a positive area means clockwise.
    const Float area = cross_sign(x[1] - x[0], y[1] - y[0], x[2] - x[0], y[2] - y[0]);
    const Mask clockwise = area > 0.0F;
    const Mask front = body_.flipped() != view_.mirrored ? clockwise : !clockwise;
    active &= (abs(area) > 0.0F) & survives(body_.cull, front);

    // By the top-left rule, samples on a triangle's right or bottom bound are never its own.
    const auto ceiling = [&](Int at) { return (at + ((1 << grid_.bits) - 1)) >> grid_.bits; };
    const Int left = max(ceiling(min(min(x[0], x[1]), x[2])), 0);
    const Int top = max(ceiling(min(min(y[0], y[1]), y[2])), 0);
    const Int right = min(ceiling(max(max(x[0], x[1]), x[2])), view_.width);
    const Int bottom = min(ceiling(max(max(y[0], y[1]), y[2])), view_.height);
    active &= (left < right) & (top < bottom);
    if (none(active)) return;

    const ScreenPlane plane = given != nullptr ? *given : plane_through(screen);
    const Float at_box = plane.anchor.z + plane.per_x * (to_float(left) - plane.anchor.x) +
                         plane.per_y * (to_float(top) - plane.anchor.y);
    // The fields of a ScreenTriangle, in order.
    append_records<ScreenTriangle>(
        {left, top, right, bottom, x[0], select(clockwise, x[1], x[2]),
         select(clockwise, x[2], x[1]), y[0], select(clockwise, y[1], y[2]),
         select(clockwise, y[2], y[1]), bits_as_int(at_box), bits_as_int(plane.per_x),
         bits_as_int(plane.per_y), bits_as_int(min(screen[0].z, screen[1].z, screen[2].z)),
         bits_as_int(max(screen[0].z, screen[1].z, screen[2].z)), triangle + body_.first_primitive},
        active, triangles_);
  }

  const Viewport& view_;
  SubsampleGrid grid_;
  const Body& body_;
  Buffer<ScreenTriangle>& triangles_;
  Mat4 exact_projection_;
  glm::mat3 linear_;
  glm::vec3 offset_;
};

void set_up(const Viewport& view, const Body& body, int first, int end,
            Buffer<ScreenTriangle>& triangles) {
  TriangleSetup setup(view, body, triangles);
  for (int i = first; i < end; i += lane_count) {
    const Int triangle = lane_index() + i;
    setup.add(min(triangle, end - 1), triangle < end);
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

HWY_EXPORT(set_up);

void set_up_triangles(const Viewport& view, const Body& body, int first, int end,
                      Buffer<ScreenTriangle>& triangles) {
  HWY_DYNAMIC_DISPATCH(set_up)(view, body, first, end, triangles);
}

}  // namespace lambert
#endif
