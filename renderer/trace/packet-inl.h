// Rays that travel together, and their test against a box.
//
// Following Woop, Benthin and Wald ("Watertight Ray/Triangle Intersection", 2013), each ray shears
// space until it runs along z from the origin. Boxes are sheared by the very same operations as the
// corners of triangles, and rounding never reorders numbers, so a box is never missed by a ray that
// would hit a triangle inside it. No padding is needed.

#if defined(LAMBERT_TRACE_PACKET_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_PACKET_INL_H
#undef LAMBERT_TRACE_PACKET_INL_H
#else
#define LAMBERT_TRACE_PACKET_INL_H
#endif

#include "renderer/simd/vector-inl.h"
#include "renderer/trace/tree.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// One of six: the axis along which a ray mostly runs, which is called z here, and which way.
struct Heading {
  int x, y, z;
  float sign;
  /// The rows of a node that hold the sides where a ray enters and leaves along z.
  int near, far;

  explicit Heading(int code)
      : x((code / 2 + 1) % 3),
        y((code / 2 + 2) % 3),
        z(code / 2),
        sign(code % 2 == 0 ? 1 : -1),
        near(z + (sign > 0 ? Node::low : Node::high)),
        far(z + (sign > 0 ? Node::high : Node::low)) {}
};

HWY_INLINE Int heading_code(const Float3& direction) {
  const Float3 size = abs(direction);
  const Mask along_x = size.x >= max(size.y, size.z);
  const Mask along_y = size.y >= size.z;
  const Float main = select(along_x, direction.x, select(along_y, direction.y, direction.z));
  return select(along_x, 0, select(along_y, Int(2), 4)) + select(main < 0.0F, Int(1), 0);
}

/// A ray on its heading's axes, with z mirrored so that it grows along the ray.
struct ShearedRay {
  Float3 origin;
  Float slope_x;
  Float slope_y;
  Float reach;  ///< The z, from the origin, past which no hit can win. Negative once it is done.
};

/// On a heading's axes, like a ShearedRay.
struct BoxLanes {
  Float3 low;
  Float3 high;
};

struct BoxTest {
  Mask meets;
  Float entry;
};

HWY_INLINE BoxTest test_box(const ShearedRay& ray, const BoxLanes& box) {
  const Float3 low = box.low - ray.origin;
  const Float3 high = box.high - ray.origin;
  const Float enter = max(low.z, 0.0F);
  const Float leave = min(high.z, ray.reach);
  const auto gap = [&](Float slope, Float from, Float to) {
    const Float first = slope * enter;
    const Float last = slope * leave;
    return max(from - max(first, last), min(first, last) - to);
  };
  return {(enter <= leave) &
              (max(gap(ray.slope_x, low.x, high.x), gap(ray.slope_y, low.y, high.y)) <= 0.0F),
          enter};
}

/// `read` fetches a child's number from its row of a node: one for all lanes, or one for each.
template <class Read>
HWY_INLINE BoxLanes read_box(const Node& node, const Heading& h, Read read) {
  const auto* low = &node.bounds[Node::low];
  const auto* high = &node.bounds[Node::high];
  return {{read(low[h.x]), read(low[h.y]), read(node.bounds[h.near]) * h.sign},
          {read(high[h.x]), read(high[h.y]), read(node.bounds[h.far]) * h.sign}};
}

HWY_INLINE BoxLanes box_of_child(const Node& node, const Heading& heading, int child) {
  return read_box(node, heading, [child](const auto& row) { return Float(row[child]); });
}

HWY_INLINE BoxLanes boxes_from_child(const Node& node, const Heading& heading, int first) {
  return read_box(node, heading, [first](const auto& row) { return load(row[first]); });
}

/// Those rays of a batch that have one heading.
struct Packet {
  static constexpr float past_a_tie = 1 + 2 * tie_margin;
  static constexpr float done = -unlimited;  ///< As a reach.
  Heading heading;
  const Rays& rays;
  Hits& hits;
  SampleSet members;
  // The range of the members' origins along z.
  float first_z;
  float last_origin_z;
  Column<float> origin_x;
  Column<float> origin_y;
  Column<float> origin_z;
  Column<float> slope_x;
  Column<float> slope_y;
  Column<float> t_per_z;
  Column<float> reach;

  HWY_INLINE Packet(const Rays& all, Hits& all_hits, int code, const Column<std::int32_t>& codes)
      : heading(code), rays(all), hits(all_hits) {
    const Heading h = heading;
    Float first = unlimited;
    Float last = -unlimited;
    for (const int i : VectorsIn(all.blocks)) {
      const Mask member = equal(load(codes[i]), code);
      // Other rays get NaN, which passes through the sums, and which min and max then pass over.
      const Float stranger = select(member, Float(0.0F), std::numeric_limits<float>::quiet_NaN());
      const Float along = abs(load(all.direction[h.z][i]));
      const Float per_z = 1.0F / along;
      const Float z = load(all.origin[h.z][i]) * h.sign + stranger;
      store(load(all.origin[h.x][i]), origin_x[i]);
      store(load(all.origin[h.y][i]), origin_y[i]);
      store(z, origin_z[i]);
      store(load(all.direction[h.x][i]) * per_z, slope_x[i]);
      store(load(all.direction[h.y][i]) * per_z, slope_y[i]);
      store(per_z, t_per_z[i]);
      store(select(member, load(all_hits.distance[i]) * along * past_a_tie, done), reach[i]);
      members.add(i, bits_of(member));
      first = min(z, first);
      last = max(z, last);
    }
    first_z = lowest(first);
    last_origin_z = highest(last);
  }

  HWY_INLINE ShearedRay lanes_from(std::ptrdiff_t i) const {
    return {{load(origin_x[i]), load(origin_y[i]), load(origin_z[i])},
            load(slope_x[i]),
            load(slope_y[i]),
            load(reach[i])};
  }

  HWY_INLINE ShearedRay one_ray(int i) const {
    return {{origin_x[i], origin_y[i], origin_z[i]}, slope_x[i], slope_y[i], reach[i]};
  }

  /// Lets the `lanes` from sample `i` reach no farther than their hits at `z`. A shadow ray is then
  /// done.
  HWY_INLINE void shorten(int i, Mask lanes, Float z) {
    store_where(lanes, rays.kind == RayKind::shadow ? done : z * past_a_tie, reach[i]);
  }
};

/// How much of a packet is still on its way.
struct Company {
  Blocks blocks = 0;
  int rays = 0;
};

HWY_INLINE Company company_in_box(const Packet& packet, Blocks blocks, const BoxLanes& box) {
  Company inside;
  for (const int i : VectorsIn(blocks)) {
    const int rays = count(test_box(packet.lanes_from(i), box).meets);
    inside.blocks |= block_of(i) * static_cast<Blocks>(rays > 0);
    inside.rays += rays;
  }
  return inside;
}

/// Where the rays stay together, one block speaks for many.
HWY_INLINE Company estimate_company(const Packet& packet, Blocks blocks, const BoxLanes& box) {
  const int count = std::popcount(blocks);
  if (count >= 4) {
    const Blocks second = blocks & (blocks - 1);
    const int rays = company_in_box(packet, second & -second, box).rays;
    if (rays >= block_size / 2) return {blocks, rays * count};
  }
  return company_in_box(packet, blocks, box);
}

HWY_INLINE SampleSet rays_in_box(const Packet& packet, Blocks blocks, const BoxLanes& box) {
  SampleSet inside;
  for (const int i : VectorsIn(blocks))
    inside.add(i, bits_of(test_box(packet.lanes_from(i), box).meets));
  return inside;
}

/// Keeps the hits that win, and returns their lanes.
HWY_INLINE Mask record_hits(Hits& hits, int i, Mask lanes, Float distance, Int primitive) {
  const Float rival_distance = load(hits.distance[i]);
  const Int rival = load(hits.primitive[i]);
  lanes &= wins(distance, primitive, rival_distance, rival);
  store(select(lanes, distance, rival_distance), hits.distance[i]);
  store(select(lanes, primitive, rival), hits.primitive[i]);
  return lanes;
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
