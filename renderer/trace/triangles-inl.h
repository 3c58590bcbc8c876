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

/// A triangle as a ray sees it, looking along z from the origin. The lanes may hold many rays and
/// one triangle, or one ray and many triangles.
///
/// A corner lands on the same spot for every triangle that shares it, and the sign of an edge's
/// test is never wrong for those spots, so no ray slips between neighbours.
class ShearedTriangle {
 public:
  HWY_INLINE ShearedTriangle(const ShearedRay& ray, const Corners& corners)
      : a_(shear(ray, corners[0])),
        b_(shear(ray, corners[1])),
        c_(shear(ray, corners[2])),
        u_(b_.x * c_.y - b_.y * c_.x),
        v_(c_.x * a_.y - c_.y * a_.x),
        w_(a_.x * b_.y - a_.y * b_.x) {}

  /// The ray passes all three edges on the same side.
  HWY_INLINE Mask within_edges() const { return clockwise() ^ (min(u_, v_, w_) < 0.0F); }
  /// An edge's test can round to zero for a ray in the triangle's plane, but far beside it.
  HWY_INLINE Mask within_box() const {
    return (max(min(a_.x, b_.x, c_.x), min(a_.y, b_.y, c_.y)) <= 0.0F) &
           (min(max(a_.x, b_.x, c_.x), max(a_.y, b_.y, c_.y)) >= 0.0F);
  }
  /// As the ray sees the corners, if its heading mirrors nothing.
  HWY_INLINE Mask clockwise() const { return max(u_, v_, w_) > 0.0F; }

  /// From the plane, which is exact enough to leave a wide floor from just above it.
  HWY_INLINE Float z(const ShearedRay& ray, const Corners& corners) const {
    const Float3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Float z = dot(normal, corners[0] - ray.origin) /
                    (normal.x * ray.slope_x + normal.y * ray.slope_y + normal.z);
    return clamp(z, min(a_.z, b_.z, c_.z), max(a_.z, b_.z, c_.z));
  }

 private:
  HWY_INLINE static Float3 shear(const ShearedRay& ray, const Float3& corner) {
    const Float3 p = corner - ray.origin;
    return {p.x - ray.slope_x * p.z, p.y - ray.slope_y * p.z, p.z};
  }

  Float3 a_, b_, c_;
  Float u_, v_, w_;
};

class TriangleLeaves {
 public:
  static constexpr bool costly = false;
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

  /// Whether a test passes is close to a coin toss, so nothing branches on it: each of three loops
  /// lists the work for the next.
  HWY_NOINLINE void visit_together(Packet& packet, const Node& node, std::uint32_t children,
                                   Blocks blocks) const {
    constexpr std::size_t most_tasks = std::size_t{node_width} * batch_size / lane_count;
    const Heading heading = packet.heading;

    std::array<Task, most_tasks> in_box;
    Task* in_box_end = in_box.data();
    while (children != 0) {
      const int child = take_lowest(children);
      tree_.leaf(node.children[child]).prefetch();
      const BoxLanes box = box_of_child(node, heading, child);
      for (const int i : VectorsIn(blocks)) {
        const std::uint32_t lanes = bits_of(test_box(packet.lanes_from(i), box).meets);
        *in_box_end = {node.children[child], static_cast<std::uint16_t>(lanes),
                       static_cast<std::uint8_t>(i), 0};
        in_box_end += lanes != 0 ? 1 : 0;
      }
    }

    std::array<Task, most_tasks * TriangleLeaf::capacity> pierced;
    Task* pierced_end = pierced.data();
    for (const Task task : std::span(in_box.data(), in_box_end)) {
      const TriangleLeaf leaf = tree_.leaf(task.leaf);
      const ShearedRay ray = packet.lanes_from(task.sample);
      for (int k = 0; k < leaf.count(); ++k) {
        const std::uint32_t lanes =
            task.lanes &
            bits_of(ShearedTriangle(ray, one_triangle(leaf, heading, k)).within_edges());
        *pierced_end = {task.leaf, static_cast<std::uint16_t>(lanes), task.sample,
                        static_cast<std::uint8_t>(k)};
        pierced_end += lanes != 0 ? 1 : 0;
      }
    }

    for (const Task task : std::span(pierced.data(), pierced_end)) {
      const TriangleLeaf leaf = tree_.leaf(task.leaf);
      const ShearedRay ray = packet.lanes_from(task.sample);
      const Corners corners = one_triangle(leaf, heading, task.triangle);
      const ShearedTriangle triangle(ray, corners);
      const auto label = std::bit_cast<std::int32_t>(leaf.label(task.triangle));
      const Float z = triangle.z(ray, corners);
      const Float t = z * load(packet.t_per_z[task.sample]);
      record(packet, task.sample, mask_of(task.lanes) & admitted(packet, triangle, t, label), z, t,
             label);
    }
  }

  HWY_INLINE void visit(Packet& packet, Child child, int sample) const {
    const TriangleLeaf leaf = tree_.leaf(child);
    const ShearedRay ray = packet.one_ray(sample);
    const int i = sample & -lane_count;
    for (int first = 0; first < leaf.count(); first += lane_count) {
      const Corners corners =
          read_corners(leaf, packet.heading, first, [](const float& x) { return load(x); });
      const ShearedTriangle triangles(ray, corners);
      const Mask pierced = triangles.within_edges() & (lane_index() < leaf.count() - first);
      if (none(pierced)) continue;
      const Float z = triangles.z(ray, corners);
      const Float t = z * packet.t_per_z[sample];
      const Int labels = bits_as_int(load(leaf.label(first)));
      for (std::uint32_t met = bits_of(pierced & admitted(packet, triangles, t, labels));
           met != 0;) {
        const int k = take_lowest(met);
        record(packet, i, mask_of(1U << (sample - i)), unpack(z)[k], unpack(t)[k],
               unpack(labels)[k]);
      }
    }
  }

 private:
  /// Some lanes from a sample, and the leaf or the one of its triangles that they may hit.
  struct Task {
    Child leaf;
    std::uint16_t lanes;
    std::uint8_t sample;
    std::uint8_t triangle;
  };

  HWY_INLINE static Corners one_triangle(const TriangleLeaf& leaf, const Heading& heading,
                                         int triangle) {
    return read_corners(leaf, heading, triangle, [](float x) { return Float(x); });
  }

  HWY_INLINE void record(Packet& packet, int i, Mask lanes, Float z, Float t,
                         std::int32_t label) const {
    const std::int32_t primitive = rules_.first_primitive + (label >> 1);
    if (rules_.choosy) [[unlikely]]
      lanes = accepted(primitive, i, Mask(lanes));
    packet.shorten(i, record_hits(packet.hits, i, lanes, t, primitive), z);
  }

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

  HWY_INLINE Mask admitted(const Packet& packet, const ShearedTriangle& triangle, Float t,
                           Int label) const {
    const Mask ahead = triangle.within_box() & (t > packet.rays.start);
    if (rules_.cull == Cull::none) return ahead;
    const Mask clockwise = triangle.clockwise() ^ every_lane(packet.heading.sign < 0);
    const Mask front = clockwise ^ equal(label & 1, rules_.flipped ? 1 : 0);
    return ahead & survives(rules_.cull, front);
  }

  HWY_NOINLINE Mask accepted(std::int32_t primitive, int i, const Mask& lanes) const {
    const Body& body = world_.body_of(primitive);
    if (world_rays_.kind == RayKind::shadow && !body.casts_shadows) return every_lane(false);
    if (!body.has_holes) return lanes;
    return solid_on_triangle(world_, body, primitive, load(world_rays_, i), lanes, {});
  }

  const World& world_;
  const Rays& world_rays_;
  const TriangleTree& tree_;
  Rules rules_;
};

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
