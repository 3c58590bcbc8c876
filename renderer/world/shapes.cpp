#include "renderer/world/world.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/world/shapes.cpp"
#include <hwy/foreach_target.h>

#include "renderer/world/crossings-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

HWY_NOINLINE Mask is_solid(const World& world, const Body& body, const Float3& own_point,
                           CylinderPart part, const Mask& lanes) {
  return solid_at(world, body.material, lanes, natural_uv(body, own_point, part));
}

}  // namespace

Crossing cross_shape(const World& world, const Body& body, const Ray& ray, const Mask& active,
                     float start, Cull cull) {
  const Ray own = into_own_space(body.placement, ray);
  NearestCrossing nearest(body.first_primitive, active, start, cull);
  const auto offer = [&](Mask lanes, Float t, Mask front, CylinderPart part) {
    lanes = nearest.wanted(lanes, t, front);
    if (body.has_holes) lanes = is_solid(world, body, point_at(own, t), part, lanes);
    nearest.keep(lanes, t, part);
  };
  if (body.kind == BodyKind::sphere) {
    cross_sphere(own, offer);
  } else if (body.kind == BodyKind::plane) {
    cross_plane(own, offer);
  } else {
    cross_cylinder({body.base_radius, body.top_radius, body.caps}, own, offer);
  }
  return nearest.crossing;
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
