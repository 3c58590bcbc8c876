// Lone rays against spheres and cylinders, with another ray and another shape in each lane.

#if defined(LAMBERT_TRACE_SHAPE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef LAMBERT_TRACE_SHAPE_LANES_INL_H
#undef LAMBERT_TRACE_SHAPE_LANES_INL_H
#else
#define LAMBERT_TRACE_SHAPE_LANES_INL_H
#endif

#include "renderer/simd/gather-inl.h"
#include "renderer/trace/lone_rays-inl.h"
#include "renderer/trace/world_trees.h"
#include "renderer/world/crossings-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

/// Rays that have reached shapes of one kind.
struct ShapeQueue {
  int size = 0;
  std::array<std::int32_t, most_arrivals + lane_count> shapes;
  std::array<std::int32_t, most_arrivals + lane_count> samples;

  void add(const Arrival& arrival) {
    shapes[size] = static_cast<std::int32_t>(arrival.at.index());
    samples[size++] = arrival.sample;
  }
};

/// Three numbers of each lane's shape, from `first` in the first shape.
HWY_INLINE Float3 of_shapes(const float& first, Int shape) {
  return gather_three(
      reinterpret_cast<const std::array<float, sizeof(WorldTrees::Shape) / 4>*>(&first), shape);
}

HWY_INLINE Crossing cross_shapes(const WorldTrees& trees, WorldTrees::Shape::Kind kind, Int shape,
                                 const Ray& ray, Mask active, float start, Cull cull) {
  const WorldTrees::Shape& first = trees.shapes.front();
  const Corners inverse{of_shapes(first.inverse[0].x, shape), of_shapes(first.inverse[1].x, shape),
                        of_shapes(first.inverse[2].x, shape)};
  const auto turn = [&](const Float3& v) {
    return inverse[0] * v.x + inverse[1] * v.y + inverse[2] * v.z;
  };
  const Ray own{turn(ray.origin - of_shapes(first.origin.x, shape)), turn(ray.direction)};
  const auto [base_radius, top_radius, primitive] = of_shapes(first.base_radius, shape);

  NearestCrossing nearest(bits_as_int(primitive), active, start, cull);
  const auto offer = [&](Mask lanes, Float t, Mask front, CylinderPart part) {
    nearest.keep(nearest.wanted(lanes, t, front), t, part);
  };
  if (kind == WorldTrees::Shape::sphere) {
    cross_sphere(own, offer);
  } else {
    cross_cylinder({base_radius, top_radius, kind == WorldTrees::Shape::capped_tube}, own, offer);
  }
  return nearest.crossing;
}

HWY_INLINE void trace_queue(const WorldTrees& trees, WorldTrees::Shape::Kind kind,
                            const ShapeQueue& queue, Cull cull, Packet& packet) {
  const Rays& rays = packet.rays;
  for (int first = 0; first < queue.size; first += lane_count) {
    const Mask active = lane_index() < queue.size - first;
    const Int shape = select(active, load(queue.shapes[first]), 0);
    const Int sample = select(active, load(queue.samples[first]), 0);
    const Ray ray{gather(rays.origin, sample), gather(rays.direction, sample)};
    const Crossing crossing = cross_shapes(trees, kind, shape, ray, active, rays.start, cull);
    const auto distances = unpack(crossing.distance);
    const auto primitives = unpack(crossing.primitive);
    for (std::uint32_t found = bits_of(crossing.found); found != 0;) {
      const int k = take_lowest(found);
      const int hit = queue.samples[first + k];
      const int i = hit & -lane_count;
      packet.shorten(
          i, record_hits(packet.hits, i, mask_of(1U << (hit - i)), distances[k], primitives[k]),
          distances[k] / packet.t_per_z[hit]);
    }
  }
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
