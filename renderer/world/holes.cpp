#include "renderer/world/world.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/world/holes.cpp"
#include <hwy/foreach_target.h>

#include "renderer/shading/texture-inl.h"
#include "renderer/world/facet-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {

Mask solid_on_triangle(const World& world, const Body& body, std::int32_t primitive,
                       const Float3& point, const Mask& lanes) {
  const TriangleMesh& mesh = *body.mesh;
  const std::int32_t triangle = primitive - body.first_primitive;
  const Int material = material_of(body, triangle);
  if (!world.materials()[unpack(material)[0]].has_holes()) return lanes;
  Float3 uv(0.0F);
  if (!mesh.uvs.values.empty()) {
    uv = interpolate(load_corners(mesh, mesh.uvs, triangle),
                     weights_at(load_facet(body, triangle), point));
  }
  return texel_at(world, material, lanes, uv).solid;
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
