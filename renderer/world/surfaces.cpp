#include "renderer/world/surfaces.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/world/surfaces.cpp"
#include <hwy/foreach_target.h>

#include "renderer/world/corners-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// A generous bound on the relative error of a handful of roundings.
constexpr float rounding_error = 0x1p-20F;

struct SurfacePoint {
  Float distance;
  Float3 position;
  Float3 true_normal;  ///< On the front, like `normal`; of unit length only if rays go on.
  Float3 normal;
  Float3 tint;
  Int material;
  /// The size of the numbers that place the surface along its normal.
  Float magnitude;
};

/// The same bound for a triangle's plane. It is 0 for a floor at height 0, however wide, and grows
/// for a sliver, whose normal is the small difference of large products.
HWY_INLINE Float plane_magnitude(const Facet& facet, Float per_area) {
  const Float3 b = abs(facet.ab);
  const Float3 c = abs(facet.ac);
  const Float3 products(b.y * c.z + b.z * c.y, b.z * c.x + b.x * c.z, b.x * c.y + b.y * c.x);
  return (dot(abs(facet.normal), abs(facet.a)) + dot(products, b + c) * 0.25F) * per_area;
}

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

class SurfaceFinder {
 public:
  SurfaceFinder(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                Surfaces& surfaces)
      : world_(world), rays_(rays), options_(options), hits_(hits), surfaces_(surfaces) {}

  HWY_INLINE void find(int i) {
    const Int primitive = select(load(rays_.reach[i]) > 0.0F, load(hits_.primitive[i]), no_hit);
    // Most blocks see the same large triangle as the one before.
    if (all(equal(primitive, loaded_))) {
      surfaces_.found.add(i, all_lanes);
      const Ray ray = load(rays_, i);
      keep(i, every_lane(true), true, ray, on_loaded_mesh(i, every_lane(true), ray));
    } else {
      find_mixed(i, primitive);
    }
  }

 private:
  HWY_INLINE void find_mixed(int i, Int primitive) {
    const Mask hit = primitive < no_hit;
    const std::uint32_t found = bits_of(hit);
    store(primitive, hits_.primitive[i]);
    store_where(!hit, std::numeric_limits<float>::infinity(), hits_.distance[i]);
    surfaces_.found.add(i, found);
    for (std::uint32_t rest = found; rest != 0;) {
      const std::int32_t leader = hits_.primitive[i + __builtin_ctz(rest)];
      if (body_ == nullptr || !body_->holds(leader)) {
        body_ = &world_.body_of(leader);
        loaded_ = -1;
      }
      const Mask lanes = (primitive > body_->first_primitive - 1) &
                         (primitive < body_->first_primitive + body_->primitive_count);
      // The other lanes follow the leader, so that their look-ups are in range.
      const Int followed =
          rest == all_lanes && all(lanes) ? primitive : select(lanes, primitive, leader);
      const Ray ray = load(rays_, i);
      if (body_->mesh == nullptr) {
        keep(i, lanes, rest == found, ray, on_shape(i, lanes, followed, ray));
      } else {
        if (!all(equal(followed, loaded_))) load_mesh(followed);
        keep(i, lanes, rest == found, ray, on_loaded_mesh(i, lanes, ray));
      }
      rest ^= bits_of(lanes);
    }
  }
  HWY_INLINE SurfacePoint on_shape(int i, Mask lanes, Int primitive, const Ray& ray) const {
    const Body& body = *body_;
    const Int part = primitive - body.first_primitive;
    const Float distance = load(hits_.distance[i]);
    const Float3 position = point_at(ray, distance);
    const Float3 own = transform(body.placement.inverse, position - body.placement.origin);
    const Float3 normal = placed_normal(body, outward_normal(body, own, part));
    Float3 tint(1.0F);
    if (body.textured) {
      tint = texel_at(world_, body.material, lanes, natural_uv(body, own, part)).color;
    }
    return {distance, position,      normal,        shading_normal(body, normal),
            tint,     body.material, body.magnitude};
  }

  HWY_INLINE SurfacePoint on_loaded_mesh(int i, Mask lanes, const Ray& ray) {
    const Body& body = *body_;
    const Facet& facet = triangles_.facet;

    // Clamping keeps an edge-on sliver in its place, and a wall that faces the camera exact.
    const Float distance = options_.view != nullptr
                               ? clamp(distance_to(facet, ray), nearest_, farthest_)
                               : load(hits_.distance[i]);
    Float3 position = point_at(ray, distance);
    const Float3 true_normal = options_.for_more_rays ? facet.normal * per_area_ : facet.normal;
    if (plain_) {
      return {distance,  position, true_normal, plain_normal_, Float3(1.0F), triangles_.material,
              magnitude_};
    }
    const Attributes<Float3> at =
        attributes_at(body, loaded_ - body.first_primitive, triangles_, ray, options_);

    Float3 tint = at.color;
    if (body.textured) {
      const Float3 texel = texel_at(world_, triangles_.material, Mask(lanes), Float3(at.uv)).color;
      tint = at.gloss + (at.color - at.gloss) * texel;
    }
    if (triangles_.has.lit) surfaces_.prelit.add(i, bits_of(lanes));
    const Float3 normal =
        world_.scene().mistakes.unnormalized_normals ? at.normal : unit_normal(at.normal, facet);
    if (body.rounded) [[unlikely]]
      position += normal * bulge(triangles_, ray, position);
    return {distance, position, true_normal, normal, tint, triangles_.material, magnitude_};
  }

  HWY_INLINE void load_mesh(Int primitive) {
    loaded_ = primitive;
    load_triangles(*body_, primitive - body_->first_primitive, options_, triangles_);
    const Facet& facet = triangles_.facet;
    const Corners& normals = triangles_.corners.normal;
    plain_ = !body_->textured && !body_->rounded && !triangles_.has.color && !triangles_.has.lit &&
             all(equal(normals[0], normals[1])) && all(equal(normals[0], normals[2])) &&
             options_.interpolation == Interpolation::perspective &&
             !world_.scene().mistakes.unnormalized_normals;
    if (plain_) plain_normal_ = unit_normal(normals[0], facet);
    if (options_.for_more_rays) {
      per_area_ = 1.0F / sqrt(max(dot(facet.normal, facet.normal), 1e-37F));
      magnitude_ = plane_magnitude(facet, per_area_) + body_->magnitude;
    }
    if (const Viewport* view = options_.view) {
      const Float a = dot(facet.a - view->eye, view->forward);
      const Float b = dot(facet.ab, view->forward);
      const Float c = dot(facet.ac, view->forward);
      nearest_ = max(a + min(b, c, 0.0F), 0.0F);
      farthest_ = a + max(b, c, 0.0F);
    }
  }

  /// The `first` body of a vector has no other lanes to spare.
  HWY_INLINE void keep(int i, Mask lanes, bool first, const Ray& ray, const SurfacePoint& point) {
    const auto put = [&](const Float3& value, Column3& columns) {
      store(first ? value : select(lanes, value, load(columns, i)), columns, i);
    };
    const Mask from_front = dot(ray.direction, point.true_normal) <= 0.0F;
    const Float side = select(from_front, Float(1.0F), -1.0F);
    store(select(lanes, point.distance, load(hits_.distance[i])), hits_.distance[i]);
    store(first ? point.material : select(lanes, point.material, load(surfaces_.material[i])),
          surfaces_.material[i]);
    put(point.position, surfaces_.position);
    put(point.normal * side, surfaces_.normal);
    put(point.tint, surfaces_.tint);
    if (!options_.for_more_rays) return;

    const Float of_ray =
        dot(abs(point.true_normal), abs(ray.origin) + abs(ray.direction) * point.distance);
    const auto extra = static_cast<float>(world_.scene().mistakes.ray_lift * world_.layout().scale);
    put(point.true_normal * (side * (rounding_error * (point.magnitude + of_ray) + extra)),
        surfaces_.lift);
    surfaces_.from_front.add(i, bits_of(lanes & from_front));
  }

  const World& world_;
  const Rays& rays_;
  const SurfaceOptions options_;
  Hits& hits_;
  Surfaces& surfaces_;

  const Body* body_ = nullptr;
  Int loaded_ = -1;
  bool plain_ = false;  ///< Nothing varies across the loaded triangles.
  Float3 plain_normal_;
  Triangles triangles_;
  Float nearest_ = 0.0F;
  Float farthest_ = 0.0F;
  Float per_area_ = 0.0F;
  Float magnitude_ = 0.0F;
};

void find_in_batch(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                   Surfaces& surfaces) {
  surfaces.found = surfaces.prelit = surfaces.from_front = {};
  SurfaceFinder finder(world, rays, options, hits, surfaces);
  for (const int i : VectorsIn(rays.blocks)) finder.find(i);
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

HWY_EXPORT(find_in_batch);

void find_surfaces(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                   Surfaces& surfaces) {
  HWY_DYNAMIC_DISPATCH(find_in_batch)(world, rays, options, hits, surfaces);
}

}  // namespace lambert
#endif
