// Neighbouring samples mostly see the same few triangles. Each is loaded once, into one lane of a
// table, from which the samples then pick theirs.

#if defined(LAMBERT_WORLD_FACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_WORLD_FACES_INL_H
#undef LAMBERT_WORLD_FACES_INL_H
#else
#define LAMBERT_WORLD_FACES_INL_H
#endif

#include "renderer/simd/shuffle-inl.h"
#include "renderer/world/corners-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Gives each distinct primitive a lane.
class PrimitiveTable {
 public:
  /// The lanes left over repeat `first`, so that all can be looked up.
  HWY_INLINE explicit PrimitiveTable(std::int32_t first) : primitives_(first) {}

  /// Finds or makes a place for the `lanes` from `first`. If they do not all fit, it returns false.
  HWY_INLINE bool place(const std::int32_t& first, std::uint32_t lanes, Int& places) {
    places = 0;
    while (lanes != 0) {
      const Int primitive = (&first)[__builtin_ctz(lanes)];
      const int place = __builtin_ctz(bits_of(equal(primitives_, primitive)) | 1U << size_);
      if (place == lane_count) return false;
      size_ = std::max(size_, place + 1);
      primitives_ = select(equal(lane_index(), place), primitive, primitives_);
      const Mask same = equal(load(first), primitive);
      places = select(same, place, places);
      lanes &= ~bits_of(same);
    }
    return true;
  }

  HWY_INLINE Int primitives() const { return primitives_; }

 private:
  Int primitives_;
  int size_ = 1;
};

/// A triangle of one body in each lane, and what is the same all over it.
struct Faces {
  Int triangle;
  Triangles triangles;
  Float nearest;  ///< The range of its depths in the view.
  Float farthest;
  // Only where rays go on.
  Float per_area;
  Float magnitude;
};

/// The size of the numbers that place a triangle's plane. It is 0 for a floor at height 0, however
/// wide, and grows for a sliver, whose normal is the small difference of large products.
HWY_INLINE Float plane_magnitude(const Facet& facet, Float per_area) {
  const Float3 b = abs(facet.ab);
  const Float3 c = abs(facet.ac);
  const Float3 products(b.y * c.z + b.z * c.y, b.z * c.x + b.x * c.z, b.x * c.y + b.y * c.x);
  return (dot(abs(facet.normal), abs(facet.a)) + dot(products, b + c) * 0.25F) * per_area;
}

HWY_INLINE void load_faces(const Body& body, Int primitive, const SurfaceOptions& options,
                           Faces& faces) {
  faces.triangle = primitive - body.first_primitive;
  load_triangles(body, faces.triangle, options, faces.triangles);
  const Facet& facet = faces.triangles.facet;
  if (const Viewport* view = options.view) {
    const Float a = dot(facet.a - view->eye, view->forward);
    const Float b = dot(facet.ab, view->forward);
    const Float c = dot(facet.ac, view->forward);
    faces.nearest = max(a + min(b, c, 0.0F), 0.0F);
    faces.farthest = a + max(b, c, 0.0F);
  }
  if (options.for_more_rays) {
    faces.per_area = 1.0F / sqrt(max(dot(facet.normal, facet.normal), 1e-37F));
    faces.magnitude = plane_magnitude(facet, faces.per_area) + body.magnitude;
  }
}

HWY_INLINE Corners pick(const Corners& corners, Int from) {
  return {pick(corners[0], from), pick(corners[1], from), pick(corners[2], from)};
}

HWY_INLINE void pick_facet(const Faces& table, Int from, const SurfaceOptions& options,
                           Faces& picked) {
  const Facet& all = table.triangles.facet;
  picked.triangles.facet = {pick(all.a, from), pick(all.ab, from), pick(all.ac, from),
                            pick(all.normal, from), all.winding};
  if (options.view == nullptr) return;
  picked.nearest = pick(table.nearest, from);
  picked.farthest = pick(table.farthest, from);
}

/// Sets in `picked` just what `load_faces` set in `table`.
HWY_INLINE void pick(const Faces& table, Int from, const SurfaceOptions& options, Faces& picked) {
  const Triangles& all = table.triangles;
  Triangles& own = picked.triangles;
  pick_facet(table, from, options, picked);
  if (options.distances_only) return;
  picked.triangle = pick(table.triangle, from);
  own.has = all.has;
  own.material = pick(all.material, from);
  own.corners.normal = pick(all.corners.normal, from);
  if (all.has.uv) own.corners.uv = pick(all.corners.uv, from);
  if (all.has.color || all.has.lit) own.corners.color = pick(all.corners.color, from);
  if (all.has.gloss) own.corners.gloss = pick(all.corners.gloss, from);
  if (options.for_more_rays) {
    picked.per_area = pick(table.per_area, from);
    picked.magnitude = pick(table.magnitude, from);
  }
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
