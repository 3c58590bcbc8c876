#pragma once

#include "renderer/explain/explain.h"
#include "renderer/frame/algorithm.h"
#include "renderer/trace/tracing.h"

namespace lambert {

/// One sample, alone in its batch. No lane's result depends on another's, so the stages give it
/// just what they give it in a frame.
struct Probe {
  int lane = 0;
  Rays rays;
  Hits hits;
  Surfaces surfaces;

  bool found() const { return surfaces.found.has(lane); }
  bool sees_front() const { return surfaces.from_front.has(lane); }
  std::int32_t primitive() const { return hits.primitive[lane]; }
  Vec3 origin() const { return sample_of(rays.origin, lane); }
  Vec3 direction() const { return sample_of(rays.direction, lane); }
  Vec3 position() const { return sample_of(surfaces.position, lane); }
};

inline Vec3 to_world(const World& world, const Vec3& point) {
  return point / world.layout().scale + world.layout().origin;
}

inline FaceName name_of(const World& world, std::int32_t primitive) {
  const Body& body = world.body_of(primitive);
  return {body.object_id, body.face_of(primitive)};
}

/// In render space.
inline Vec3 placed(const Body& body, const Vec3& own_point) {
  return body.kind == BodyKind::mesh ? own_point
                                     : transform_point(body.placement.matrix(), own_point);
}

}  // namespace lambert
