#include "renderer/world/place.h"

#include <algorithm>

namespace lambert {
namespace {

Placement placement_of(const Mat4& to_render) {
  return {Mat3(to_render), Vec3(to_render[3]), glm::inverse(Mat3(to_render))};
}

}  // namespace

void place(Body& body, const Mat4& to_render, const Bounds& own_bounds) {
  body.placement = placement_of(to_render);
  body.bounds = transform_bounds(to_render, own_bounds);
  body.magnitude = static_cast<float>(largest(glm::max(-body.bounds.min, body.bounds.max)));
}

void place(Body& body, const Mat4& to_render, const Sphere& sphere) {
  body.kind = BodyKind::sphere;
  place(body, to_render * translation(sphere.center) * scaling(Vec3(sphere.radius)),
        Bounds{Vec3(-1), Vec3(1)});
}

void place(Body& body, const Mat4& to_render, const Cylinder& cylinder) {
  const double height = glm::length(cylinder.top - cylinder.base);
  const double radius = std::max(cylinder.radius, cylinder.top_radius);
  const Mat4 axes(basis_around((cylinder.top - cylinder.base) / height));
  body.kind = BodyKind::cylinder;
  body.primitive_count = cylinder_parts;
  body.base_radius = static_cast<float>(cylinder.radius / radius);
  body.top_radius = static_cast<float>(cylinder.top_radius / radius);
  body.caps = cylinder.caps;
  place(body, to_render * translation(cylinder.base) * axes * scaling({radius, height, radius}),
        Bounds{Vec3(-1, 0, -1), Vec3(1)});
}

void place(Body& body, const Mat4& to_render, const Plane& plane) {
  const Mat4 axes(basis_around(unit_or_zero(plane.normal)));
  const Mat4 given = to_render * translation(plane.point) * axes;
  // The given point may be far away; the one by the scene's origin is kinder to floats.
  const Vec3 scene_origin = glm::inverse(Mat3(given)) * -Vec3(given[3]);
  body.kind = BodyKind::plane;
  body.placement = placement_of(given * translation({scene_origin.x, 0, scene_origin.z}));
  body.uv_origin = {scene_origin.x, -scene_origin.z};
  body.magnitude = largest(glm::abs(body.placement.origin));
}

}  // namespace lambert
