#include "renderer/world/surfaces.h"

#include <limits>
#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/world/surfaces.cpp"
#include <hwy/foreach_target.h>

#include "renderer/world/faces-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// A generous bound on the relative error of a handful of roundings.
constexpr float rounding_error = 0x1p-20F;

struct SurfacePoint {
  Float3 position;
  Float3 true_normal;  ///< On the front, like `normal`; of unit length only if rays go on.
  Float3 normal;
  Float3 tint;
  Int material;
  /// The size of the numbers that place the surface along its normal.
  Float magnitude;
};

/// How far the round shape stands out from a point on one of its faces, seen from outside. From out
/// there, the neighbouring faces cast no stair-stepped shadow (Hanika, "Hacking the Shadow
/// Terminator", 2021).
HWY_NOINLINE Float bulge(const Triangles& triangles, const Ray ray, const Float3 position) {
  const Facet& facet = triangles.facet;
  const Corners& normals = triangles.corners.normal;
  const Float3 to_a = facet.a - position;
  const Float3 below_corners(dot(to_a, normals[0]), dot(to_a + facet.ab, normals[1]),
                             dot(to_a + facet.ac, normals[2]));
  const Float height = 0.5F * dot(weights_at(facet, ray), below_corners);
  return select(dot(ray.direction, facet.normal) < 0.0F, max(height, 0.0F), 0.0F);
}

/// The lanes of the vector from sample `i` that see one body.
struct Sighting {
  int i;
  std::uint32_t lanes;
};

/// Works through the bodies that a batch sees, one by one.
class SurfaceFinder {
 public:
  SurfaceFinder(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                Surfaces& surfaces)
      : world_(world), rays_(rays), options_(options), hits_(hits), surfaces_(surfaces) {}

  HWY_INLINE void run() {
    std::array<Sighting, vectors_per_batch + 1> of_all;
    std::array<Sighting, vectors_per_batch + 1> of_one;
    std::span left(of_all.data(), list_hits(of_all.data()));
    while (!left.empty()) {
      const Body& body = world_.body_of(leader_of(left.front()));
      const std::span sightings =
          only_primitive_ ? std::exchange(left, {}) : take_sightings(body, left, of_one.data());
      if (body.mesh != nullptr) {
        find_on_mesh(body, sightings);
      } else if (!options_.distances_only) {
        for (const Sighting sighting : sightings) keep(sighting, on_shape(body, sighting));
      }
      first_body_ = false;
    }
    flush_textures();
  }

 private:
  static constexpr std::size_t vectors_per_batch = batch_size / lane_count;

  /// Lists the lanes that see anything, and returns the end of the list.
  HWY_INLINE Sighting* list_hits(Sighting* list) {
    const Column<float>& reach = rays_.reach;
    Hits& hits = hits_;
    SampleSet& found = surfaces_.found;
    Int least = no_hit;
    Int most = 0;
    for (const int i : VectorsIn(rays_.blocks)) {
      const Int primitive = select(load(reach[i]) > 0.0F, load(hits.primitive[i]), no_hit);
      const Mask hit = primitive < no_hit;
      store(primitive, hits.primitive[i]);
      store_where(!hit, std::numeric_limits<float>::infinity(), hits.distance[i]);
      least = min(least, primitive);
      most = select(hit, max(most, primitive), most);
      *list = {i, bits_of(hit)};
      list += static_cast<int>(any(hit));
      found.add(i, bits_of(hit));
    }
    const Int first = unpack(least)[0];
    only_primitive_ = all(equal(least, first) & equal(most, first));
    return list;
  }

  /// Moves one body's lanes from `left` to `list`.
  HWY_INLINE std::span<Sighting> take_sightings(const Body& body, std::span<Sighting>& left,
                                                Sighting* list) const {
    const Int before = body.first_primitive - 1;
    const Int end = body.first_primitive + body.primitive_count;
    std::size_t taken = 0;
    std::size_t kept = 0;
    for (const Sighting sighting : left) {
      const Int primitive = load(hits_.primitive[sighting.i]);
      const std::uint32_t lanes = bits_of((primitive > before) & (primitive < end));
      list[taken] = {sighting.i, lanes};
      left[kept] = {sighting.i, sighting.lanes ^ lanes};
      taken += static_cast<std::size_t>(lanes != 0);
      kept += static_cast<std::size_t>(lanes != sighting.lanes);
    }
    left = left.first(kept);
    return {list, taken};
  }

  HWY_INLINE std::int32_t leader_of(Sighting sighting) const {
    return hits_.primitive[sighting.i + __builtin_ctz(sighting.lanes)];
  }

  HWY_INLINE void find_on_mesh(const Body& body, std::span<const Sighting> sightings) {
    bool sharing = true;
    while (!sightings.empty()) {
      const std::int32_t leader = leader_of(sightings.front());
      const auto sees_other = [&](Sighting sighting) {
        return (sighting.lanes & ~bits_of(equal(load(hits_.primitive[sighting.i]), leader))) != 0;
      };
      std::array<Int, vectors_per_batch> places;
      Int primitives = leader;
      std::size_t count = only_primitive_ ? sightings.size() : 0;
      while (count < sightings.size() && !sees_other(sightings[count])) ++count;
      const bool picking = sharing && count < sightings.size();
      if (picking) {
        PrimitiveTable table(leader);
        for (std::size_t k = 0; k < count; ++k) places[k] = 0;
        while (count < sightings.size() && table.place(hits_.primitive[sightings[count].i],
                                                       sightings[count].lanes, places[count])) {
          ++count;
        }
        primitives = table.primitives();
        // Triangles so small that each vector fills the table are not worth sorting out.
        sharing = count > 2;
      } else if (count == 0) {
        count = 1;
        primitives =
            select(mask_of(sightings[0].lanes), load(hits_.primitive[sightings[0].i]), leader);
      }
      find_on_faces(body, primitives, sightings.first(count), picking ? places.data() : nullptr);
      sightings = sightings.subspan(count);
    }
  }

  /// Without `places`, each lane sees the primitive in its own lane.
  HWY_NOINLINE void find_on_faces(const Body& body, const Int& primitives,
                                  std::span<const Sighting> sightings, const Int* places) {
    Faces table;
    load_faces(body, primitives, options_, table);
    if (!options_.distances_only && options_.colors_only && table.triangles.has.lit &&
        options_.interpolation == Interpolation::perspective && !body.textured) {
      color_lit_faces(table, sightings, places);
      return;
    }
    if (places == nullptr && sightings.size() > 1 && !options_.distances_only &&
        is_plain(body, table.triangles)) {
      const Float3 normal = unit_normal(table.triangles.corners.normal[0], table.triangles.facet);
      for (const Sighting sighting : sightings) {
        SurfacePoint point = on_face(table, sighting);
        point.normal = normal;
        keep(sighting, point);
      }
      return;
    }
    Faces picked;
    const Faces& faces = places != nullptr ? picked : table;
    for (const Sighting sighting : sightings) {
      if (places != nullptr) pick(table, *places++, options_, picked);
      if (options_.distances_only) {
        distance_on(faces, sighting);
      } else {
        keep(sighting, on_varying_face(body, faces, sighting));
      }
    }
  }

  /// Flat and Gouraud shading have nothing left to do but to interpolate the corners' colours.
  HWY_INLINE void color_lit_faces(const Faces& table, std::span<const Sighting> sightings,
                                  const Int* places) {
    Faces picked;
    const Faces& faces = places != nullptr ? picked : table;
    for (const Sighting sighting : sightings) {
      const int i = sighting.i;
      if (places != nullptr) {
        pick_facet(table, *places, options_, picked);
        picked.triangles.corners.color = pick(table.triangles.corners.color, *places++);
      }
      distance_on(faces, sighting);
      const Float3 weights = weights_at(faces.triangles.facet, load(rays_, i));
      put(sighting, interpolate(faces.triangles.corners.color, weights), surfaces_.tint);
      surfaces_.prelit.add(i, sighting.lanes);
    }
  }

  /// Whether nothing varies across the triangles.
  HWY_INLINE bool is_plain(const Body& body, const Triangles& triangles) const {
    const Corners& normals = triangles.corners.normal;
    return !body.textured && !body.rounded && !triangles.has.color && !triangles.has.lit &&
           all(equal(normals[0], normals[1]) & equal(normals[0], normals[2])) &&
           options_.interpolation == Interpolation::perspective &&
           !world_.scene().mistakes.unnormalized_normals;
  }

  HWY_INLINE SurfacePoint on_shape(const Body& body, Sighting sighting) {
    const int i = sighting.i;
    const Int part = load(hits_.primitive[i]) - body.first_primitive;
    const Ray ray = load(rays_, i);
    const Float distance = load(hits_.distance[i]);
    const Float3 position = point_at(ray, distance);
    const Float3 own = transform(body.placement.inverse, position - body.placement.origin);
    const Float3 normal = placed_normal(body, outward_normal(body, own, part));
    if (body.textured) queue_texture(sighting, natural_uv(body, own, part), Float3(0.0F));
    return {position,     normal,        shading_normal(body, normal),
            Float3(1.0F), body.material, body.magnitude};
  }

  HWY_INLINE Float distance_on(const Faces& faces, Sighting sighting) {
    float& kept = hits_.distance[sighting.i];
    if (options_.view == nullptr) return load(kept);
    // Clamping keeps an edge-on sliver in its place, and a wall that faces the camera exact.
    const Float distance = clamp(distance_to(faces.triangles.facet, load(rays_, sighting.i)),
                                 faces.nearest, faces.farthest);
    store_where(mask_of(sighting.lanes), distance, kept);
    return distance;
  }

  /// All but the shading normal.
  HWY_INLINE SurfacePoint on_face(const Faces& faces, Sighting sighting) {
    const Ray ray = load(rays_, sighting.i);
    const Float3 position = point_at(ray, distance_on(faces, sighting));
    const Float3& normal = faces.triangles.facet.normal;
    const Int& material = faces.triangles.material;
    if (!options_.for_more_rays) return {position, normal, normal, Float3(1.0F), material, 0.0F};
    return {position, normal * faces.per_area, normal, Float3(1.0F), material, faces.magnitude};
  }

  HWY_INLINE SurfacePoint on_varying_face(const Body& body, const Faces& faces, Sighting sighting) {
    const int i = sighting.i;
    const Triangles& triangles = faces.triangles;
    const Attributes<Float3> at =
        attributes_at(body, faces.triangle, triangles, load(rays_, i), options_);
    SurfacePoint point = on_face(faces, sighting);
    point.tint = at.color;
    if (body.textured) queue_texture(sighting, at.uv, at.gloss);
    if (triangles.has.lit) surfaces_.prelit.add(i, sighting.lanes);
    point.normal = world_.scene().mistakes.unnormalized_normals
                       ? at.normal
                       : unit_normal(at.normal, triangles.facet);
    if (body.rounded) [[unlikely]]
      point.position += point.normal * bulge(triangles, load(rays_, i), point.position);
    return point;
  }

  /// The sighting must be kept before the next one is queued.
  HWY_INLINE void queue_texture(Sighting sighting, const Float3& uv, const Float3& under_black) {
    if (lookup_count_ == most_lookups) flush_textures();
    lookups_[lookup_count_++] = {sighting.i, sighting.lanes, uv, under_black};
  }

  HWY_INLINE void flush_textures() {
    if (lookup_count_ == 0) return;
    apply_textures(world_, std::span(lookups_.data(), std::exchange(lookup_count_, 0)), surfaces_);
  }

  HWY_INLINE void put(Sighting sighting, const Float3& value, Column3& columns) const {
    const int i = sighting.i;
    store(first_body_ ? value : select(mask_of(sighting.lanes), value, load(columns, i)), columns,
          i);
  }

  HWY_INLINE void keep(Sighting sighting, const SurfacePoint& point) {
    const int i = sighting.i;
    const Mask lanes = mask_of(sighting.lanes);
    const Ray ray = load(rays_, i);
    const Mask from_front = dot(ray.direction, point.true_normal) <= 0.0F;
    const Float side = select(from_front, Float(1.0F), -1.0F);
    store(first_body_ ? point.material : select(lanes, point.material, load(surfaces_.material[i])),
          surfaces_.material[i]);
    put(sighting, point.position, surfaces_.position);
    put(sighting, point.normal * side, surfaces_.normal);
    put(sighting, point.tint, surfaces_.tint);
    if (!options_.for_more_rays) return;

    const Float of_ray =
        dot(abs(point.true_normal), abs(ray.origin) + abs(ray.direction) * load(hits_.distance[i]));
    put(sighting, point.true_normal * (side * (rounding_error * (point.magnitude + of_ray))),
        surfaces_.lift);
    surfaces_.from_front.add(i, bits_of(lanes & from_front));
  }

  const World& world_;
  const Rays& rays_;
  const SurfaceOptions options_;
  Hits& hits_;
  Surfaces& surfaces_;

  bool only_primitive_ = false;  ///< As on a floor or a wall.
  bool first_body_ = true;       ///< There are no others' lanes to spare yet.
  std::size_t lookup_count_ = 0;
  std::array<TextureLookup, most_lookups> lookups_;
};

void find_in_batch(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                   Surfaces& surfaces) {
  surfaces.found = surfaces.prelit = surfaces.from_front = {};
  surfaces.extra_lift = static_cast<float>(world.scene().mistakes.ray_lift * world.layout().scale);
  SurfaceFinder(world, rays, options, hits, surfaces).run();
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

void find_surfaces(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                   Surfaces& surfaces) {
  LAMBERT_KERNEL(find_in_batch)(world, rays, options, hits, surfaces);
}

}  // namespace lambert
#endif
