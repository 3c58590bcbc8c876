// Rays against the triangles in a tree's leaves.

#if defined(LAMBERT_TRACE_TRIANGLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_TRIANGLES_INL_H
#undef LAMBERT_TRACE_TRIANGLES_INL_H
#else
#define LAMBERT_TRACE_TRIANGLES_INL_H
#endif

#include "renderer/trace/packet-inl.h"
#include "renderer/trace/triangle_tree.h"
#include "renderer/world/facet-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

struct TriangleTest {
  Mask meets;
  Float z;
  Mask clockwise;  ///< As the ray sees the corners, if its heading mirrors nothing.
};

/// The lanes may hold many rays and one triangle, or one ray and many triangles.
///
/// A corner lands on the same spot for every triangle that shares it, and the sign of an edge's
/// test is never wrong for those spots, so no ray slips between neighbours.
HWY_INLINE TriangleTest test_triangle(const ShearedRay& ray, const Corners& corners, Mask lanes) {
  const auto shear = [&](const Float3& corner) {
    const Float3 p = corner - ray.origin;
    return Float3(p.x - ray.slope_x * p.z, p.y - ray.slope_y * p.z, p.z);
  };
  const Float3 a = shear(corners[0]);
  const Float3 b = shear(corners[1]);
  const Float3 c = shear(corners[2]);
  const Float u = b.x * c.y - b.y * c.x;
  const Float v = c.x * a.y - c.y * a.x;
  const Float w = a.x * b.y - a.y * b.x;
  const Mask positive = max(u, v, w) > 0.0F;
  lanes &= positive ^ (min(u, v, w) < 0.0F);
  if (none(lanes)) return {lanes, 0.0F, positive};

  // An edge's test can round to zero for a ray in the triangle's plane, but far beside it.
  lanes &= (max(min(a.x, b.x, c.x), min(a.y, b.y, c.y)) <= 0.0F) &
           (min(max(a.x, b.x, c.x), max(a.y, b.y, c.y)) >= 0.0F);
  // The plane gives the distance exactly enough to leave a wide floor from just above it.
  const Float3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Float z = dot(normal, corners[0] - ray.origin) /
                  (normal.x * ray.slope_x + normal.y * ray.slope_y + normal.z);
  return {lanes, clamp(z, min(a.z, b.z, c.z), max(a.z, b.z, c.z)), positive};
}

class TriangleLeaves {
 public:
  struct Rules {
    std::int32_t first_primitive;
    Cull cull;
    bool flipped;
    /// Whether some triangles have holes or cast no shadow, so that each hit must be looked up.
    bool choosy;
  };

  /// `world_rays` are the packets' rays in render space.
  TriangleLeaves(const World& world, const Rays& world_rays, const TriangleTree& tree,
                 const Rules& rules)
      : world_(world), world_rays_(world_rays), tree_(tree), rules_(rules) {}

  HWY_INLINE void visit(Packet& packet, Child child, const SampleSet& rays) const {
    const TriangleLeaf leaf = tree_.leaf(child);
    for (int k = 0; k < leaf.count(); ++k) {
      const Corners corners =
          read_corners(leaf, packet.heading, k, [](float x) { return Float(x); });
      const auto label = std::bit_cast<std::int32_t>(leaf.label(k));
      const std::int32_t primitive = rules_.first_primitive + label / 2;
      for (const int i : VectorsIn(rays.blocks)) {
        if (lane_count < block_size && (rays.from(i) & all_lanes) == 0) continue;
        const ShearedRay ray = packet.lanes_from(i);
        const TriangleTest test =
            test_triangle(ray, corners, mask_of(rays.from(i)) & (ray.reach >= 0.0F));
        if (none(test.meets)) continue;
        const Float t = test.z / load(packet.speed[i]);
        Mask lanes = admitted(packet, test, t, label);
        if (rules_.choosy) lanes = accepted(primitive, i, t, lanes);
        packet.shorten(i, record_hits(packet.hits, i, lanes, t, primitive));
      }
    }
  }

  HWY_INLINE void visit(Packet& packet, Child child, int sample) const {
    const TriangleLeaf leaf = tree_.leaf(child);
    const ShearedRay ray = packet.one_ray(sample);
    const int i = sample - sample % lane_count;
    const Mask own_lane = equal(lane_index(), sample - i);
    for (int first = 0; first < leaf.count(); first += lane_count) {
      const Corners corners =
          read_corners(leaf, packet.heading, first, [](const float& x) { return load(x); });
      const TriangleTest test = test_triangle(ray, corners, lane_index() < leaf.count() - first);
      if (none(test.meets)) continue;
      const Float t = test.z / packet.speed[sample];
      const Int label = bits_as_int(load(leaf.label(first)));
      for (std::uint32_t met = bits_of(admitted(packet, test, t, label)); met != 0;) {
        const int k = take_lowest(met);
        const std::int32_t primitive = rules_.first_primitive + unpack(label)[k] / 2;
        const Float distance = unpack(t)[k];
        const Mask lanes = rules_.choosy ? accepted(primitive, i, distance, own_lane) : own_lane;
        packet.shorten(i, record_hits(packet.hits, i, lanes, distance, primitive));
      }
    }
  }

 private:
  template <class Read>
  HWY_INLINE static Corners read_corners(const TriangleLeaf& leaf, const Heading& h, int triangle,
                                         Read read) {
    const auto corner = [&](int k) {
      return Float3(read(leaf.coordinate(k, h.x, triangle)),
                    read(leaf.coordinate(k, h.y, triangle)),
                    read(leaf.coordinate(k, h.z, triangle)) * h.sign);
    };
    return {corner(0), corner(1), corner(2)};
  }

  HWY_INLINE Mask admitted(const Packet& packet, const TriangleTest& test, Float t,
                           Int label) const {
    const Mask ahead = test.meets & (t > packet.rays.start);
    if (rules_.cull == Cull::none) return ahead;
    const Mask clockwise = test.clockwise ^ every_lane(packet.heading.sign < 0);
    const Mask front = clockwise ^ equal(label & 1, rules_.flipped ? 1 : 0);
    return ahead & survives(rules_.cull, front);
  }

  HWY_NOINLINE Mask accepted(std::int32_t primitive, int i, const Float& t,
                             const Mask& lanes) const {
    const Body& body = world_.body_of(primitive);
    if (world_rays_.kind == RayKind::shadow && !body.casts_shadows) return every_lane(false);
    if (!body.has_holes) return lanes;
    return solid_on_triangle(world_, body, primitive, point_at(load(world_rays_, i), t), lanes);
  }

  const World& world_;
  const Rays& world_rays_;
  const TriangleTree& tree_;
  Rules rules_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
