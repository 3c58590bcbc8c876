#include "renderer/explain/crossings.h"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "renderer/base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/explain/crossings.cpp"
#include <hwy/foreach_target.h>

#include "renderer/world/facet-inl.h"
#include "renderer/world/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// A ray meets an exact shape's front at most once, and its back at most once.
void pass_shape(const World& world, const Body& body, const Probe& probe,
                std::vector<Passage>& passages) {
  const Ray ray{glm::vec3(probe.origin()), glm::vec3(probe.direction())};
  for (const Cull other_side : {Cull::back, Cull::front}) {
    const Crossing crossing = cross_shape(world, body, ray, every_lane(true), 0, other_side);
    if (none(crossing.found)) continue;
    const Float3 own = point_at(into_own_space(body.placement, ray), crossing.distance);
    const Float3 normal =
        placed_normal(body, outward_normal(body, own, crossing.primitive - body.first_primitive));
    passages.push_back({unpack(crossing.primitive)[0],
                        unpack(crossing.distance)[0],
                        {unpack(normal.x)[0], unpack(normal.y)[0], unpack(normal.z)[0]}});
  }
}

}  // namespace
}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lambert {

namespace {

/// Whether the line passes all three edges on the same side.
bool pierces(const Vec3& origin, const Vec3& direction, const TriangleMesh& mesh,
             std::size_t triangle) {
  const glm::uvec3& corners = mesh.triangles[triangle];
  const Vec3 a = Vec3(mesh.positions[corners[0]]) - origin;
  const Vec3 b = Vec3(mesh.positions[corners[1]]) - origin;
  const Vec3 c = Vec3(mesh.positions[corners[2]]) - origin;
  const Vec3 across_a = glm::cross(direction, a);
  const double side = glm::dot(across_a, b);
  return side * glm::dot(across_a, c) < 0 && side * glm::dot(glm::cross(direction, b), c) > 0;
}

Passage passage_through(const Body& body, std::int32_t primitive, const Probe& probe) {
  const auto [a, b, c] = corners_of(body, primitive);
  const Vec3 normal = unit_or_zero(glm::cross(b - a, c - a)) * (body.flipped() ? -1.0 : 1.0);
  const double depth = glm::dot(a - probe.origin(), normal) / glm::dot(probe.direction(), normal);
  return {primitive, depth, normal};
}

void pass_mesh(const ViewContext& context, const Body& body, const Probe& probe,
               std::vector<Passage>& passages) {
  // The top-left rule gives an edge's samples to the face that a step right and down would enter.
  const Viewport& view = context.viewport;
  const Vec3 nudge = Vec3(view.right * view.step.x * 0x1p-10F + view.down * view.step.y * 0x1p-13F);
  const Mat4 to_own = body.kind == BodyKind::mesh ? Mat4(1) : glm::inverse(body.placement.matrix());
  const Vec3 origin =
      transform_point(to_own, probe.origin() + (view.perspective ? Vec3(0) : nudge));
  const Vec3 direction = Mat3(to_own) * (probe.direction() + (view.perspective ? nudge : Vec3(0)));

  std::mutex adding;
  parallel_each(body.primitive_count, context.control, [&](std::size_t triangle) {
    const std::int32_t primitive = body.first_primitive + static_cast<std::int32_t>(triangle);
    const bool is_seen = primitive == probe.primitive();
    if (!is_seen && !pierces(origin, direction, *body.mesh, triangle)) return;
    const Passage passage = passage_through(body, primitive, probe);
    const std::scoped_lock lock(adding);
    if (is_seen || passage.depth > 0) passages.push_back(passage);
  });
}

}  // namespace

std::array<Vec3, 3> corners_of(const Body& body, std::int32_t primitive) {
  const glm::uvec3& corners = body.mesh->triangles[primitive - body.first_primitive];
  const auto corner = [&](int k) { return placed(body, body.mesh->positions[corners[k]]); };
  return {corner(0), corner(1), corner(2)};
}

std::vector<Passage> find_passages(const ViewContext& context, const Probe& probe) {
  std::vector<Passage> passages;
  for (const Body& body : context.world.bodies()) {
    if (body.mesh != nullptr) {
      pass_mesh(context, body, probe, passages);
    } else if (body.kind != BodyKind::strokes) {
      LAMBERT_KERNEL(pass_shape)(context.world, body, probe, passages);
    }
  }
  std::ranges::sort(passages, {},
                    [](const Passage& each) { return std::tuple(each.primitive, each.depth); });
  return passages;
}

}  // namespace lambert
#endif
