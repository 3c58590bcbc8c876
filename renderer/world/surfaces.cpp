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
  Float3 true_normal;  ///< Like `normal`, of unit length and on the front.
  Float3 normal;
  Float3 tint;
  Int material;
  /// The size of the numbers that place the surface along its normal.
  Float magnitude;
};

/// The same bound for a triangle's plane. It is 0 for a floor at height 0, however wide, and grows
/// for a sliver, whose normal is the small difference of large products.
HWY_INLINE Float plane_magnitude(const Facet& facet) {
  const Float3 b = abs(facet.ab);
  const Float3 c = abs(facet.ac);
  const Float3 products(b.y * c.z + b.z * c.y, b.z * c.x + b.x * c.z, b.x * c.y + b.y * c.x);
  return dot(abs(facet.normal), abs(facet.a)) + dot(products, b + c) / facet.area * 0.25F;
}

class SurfaceFinder {
 public:
  SurfaceFinder(const World& world, const Rays& rays, const SurfaceOptions& options, Hits& hits,
                Surfaces& surfaces)
      : world_(world), rays_(rays), options_(options), hits_(hits), surfaces_(surfaces) {}

  HWY_INLINE void find(int i) {
    const Int primitive = select(load(rays_.reach[i]) > 0.0F, load(hits_.primitive[i]), no_hit);
    const Mask found = primitive < no_hit;
    store(primitive, hits_.primitive[i]);
    store_where(!found, std::numeric_limits<float>::infinity(), hits_.distance[i]);
    surfaces_.found.add(i, bits_of(found));

    bool first = true;
    for (Mask rest = found; any(rest); first = false) {
      const std::int32_t leader = first_of(rest, primitive);
      if (body_ == nullptr || !body_->holds(leader)) body_ = &world_.body_of(leader);
      const Mask lanes = rest & !(primitive < body_->first_primitive) &
                         (primitive < body_->first_primitive + body_->primitive_count);
      // The other lanes follow the leader, so that their look-ups are in range.
      const Int followed = select(lanes, primitive, leader);
      const Ray ray = load(rays_, i);
      keep(i, lanes, first, ray,
           body_->mesh != nullptr ? on_mesh(i, lanes, followed, ray)
                                  : on_shape(i, lanes, followed, ray));
      rest = rest ^ lanes;
    }
  }

 private:
  HWY_INLINE SurfacePoint on_shape(int i, Mask lanes, Int primitive, const Ray& ray) const {
    const Body& body = *body_;
    const Int part = primitive - body.first_primitive;
    const Float distance = load(hits_.distance[i]);
    const Float3 position = point_at(ray, distance);
    const Float3 own = transform(body.placement.inverse, position - body.placement.origin);
    const Float3 outward = outward_normal(body, own, part);
    const Float3 normal = placed_normal(body, outward);
    const Float3 true_normal =
        world_.scene().mistakes.normals_by_model_matrix
            ? normalize(transform_transposed(body.placement.inverse, outward))
            : normal;
    Float3 tint(1.0F);
    if (body.textured) {
      tint = texel_at(world_, body.material, lanes, natural_uv(body, own, part)).color;
    }
    return {distance, position, true_normal, normal, tint, body.material, body.magnitude};
  }

  HWY_INLINE SurfacePoint on_mesh(int i, Mask lanes, Int primitive, const Ray& ray) {
    const Body& body = *body_;
    const Int triangle = primitive - body.first_primitive;
    // Neighbouring blocks mostly see the same large triangle.
    if (!all(equal(primitive, loaded_))) load_mesh(primitive, triangle);
    const Facet& facet = triangles_.facet;

    Float distance = load(hits_.distance[i]);
    if (options_.view != nullptr) {
      // Clamping keeps an edge-on sliver in its place, and a wall that faces the camera exact.
      distance = clamp(dot(facet.a - ray.origin, facet.normal) / dot(ray.direction, facet.normal),
                       nearest_, farthest_);
    }
    const Float3 position = point_at(ray, distance);
    const Float3 weights = weights_at(facet, position);
    const Attributes<Float3> at =
        options_.interpolation == Interpolation::perspective
            ? interpolate(body, has_, triangles_.corners, weights)
            : interpolate_on_screen(body, triangle, triangles_, weights, ray, options_);

    Float3 tint = at.color;
    if (body.textured) {
      const Float3 texel = texel_at(world_, triangles_.material, lanes, at.uv).color;
      tint = at.gloss + (at.color - at.gloss) * texel;
    }
    if (has_.lit) surfaces_.prelit.add(i, bits_of(lanes));
    const Float3 normal =
        world_.scene().mistakes.unnormalized_normals ? at.normal : unit_normal(at.normal, facet);
    return {distance, position, facet.normal, normal, tint, triangles_.material, magnitude_};
  }

  HWY_NOINLINE void load_mesh(const Int& primitive, const Int& triangle) {
    loaded_ = primitive;
    has_ = Interpolated(*body_, options_);
    load_triangles(*body_, triangle, options_, triangles_);
    const Facet& facet = triangles_.facet;
    if (options_.for_more_rays) magnitude_ = plane_magnitude(facet) + body_->magnitude;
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
    store_where(lanes, point.distance, hits_.distance[i]);
    store(first ? point.material : select(lanes, point.material, load(surfaces_.material[i])),
          surfaces_.material[i]);
    put(point.position, surfaces_.position);
    put(point.normal * side, surfaces_.normal);
    put(point.tint, surfaces_.tint);
    if (!options_.for_more_rays) return;

    const Float of_ray =
        dot(abs(point.true_normal), abs(ray.origin) + abs(ray.direction) * point.distance);
    put(point.true_normal * (side * rounding_error * (point.magnitude + of_ray)), surfaces_.lift);
    surfaces_.from_front.add(i, bits_of(lanes & from_front));
  }

  const World& world_;
  const Rays& rays_;
  const SurfaceOptions options_;
  Hits& hits_;
  Surfaces& surfaces_;

  const Body* body_ = nullptr;
  Int loaded_ = no_hit;
  Interpolated has_{};
  Triangles triangles_;
  Float nearest_ = 0.0F;
  Float farthest_ = 0.0F;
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
