#include "renderer/world/world.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/world/holes.cpp"
#include <hwy/foreach_target.h>

#include "renderer/shading/texture-inl.h"
#include "renderer/world/corners-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

Mask solid_on_triangle(const World& world, const Body& body, std::int32_t primitive, const Ray& ray,
                       const Mask& lanes, const SurfaceOptions& options) {
  const std::int32_t triangle = primitive - body.first_primitive;
  const Int material = material_of(body, triangle);
  if (none(lanes) || !world.materials()[unpack(material)[0]].has_holes()) return lanes;
  Triangles triangles;
  load_triangles(body, triangle, options, triangles);
  const Attributes<Float3> at = attributes_at(body, triangle, triangles, ray, options);
  return solid_at(world, material, lanes, at.uv);
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
