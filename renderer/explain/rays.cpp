#include "renderer/explain/rays.h"

#include <memory>

#include "renderer/shading/illuminate.h"
#include "renderer/trace/bounces.h"
#include "renderer/trace/shadows.h"

namespace lambert {
namespace {

/// Stands in front of an intersector, and keeps what stopped one lane's shadow ray.
class BlockerWatch : public Intersector {
 public:
  BlockerWatch(const Tracing& tracing, int lane) : tracing_(tracing), lane_(lane) {}

  void intersect(const Rays& rays, Hits& hits) const override {
    tracing_.intersector.intersect(rays, hits);
    blocker_ = hits.primitive[lane_];
    if (blocker_ == no_hit) return;
    // A shadow ray stops at any blocker, and a reader expects the nearest.
    Rays again = rays;
    again.kind = RayKind::bounce;
    Hits nearest;
    tracing_.intersector.intersect(again, nearest);
    const std::int32_t first = nearest.primitive[lane_];
    if (first != no_hit && tracing_.world.body_of(first).casts_shadows) blocker_ = first;
  }

  std::int32_t blocker() const { return blocker_; }

 private:
  const Tracing& tracing_;
  int lane_;
  mutable std::int32_t blocker_ = no_hit;
};

}  // namespace

RayTree describe_ray(const World& world, const Probe& probe) {
  RayTree ray{.origin = to_world(world, probe.origin()),
              .direction = unit_or_zero(probe.direction()),
              .color = world.scene().background};
  if (!probe.found()) return ray;
  const double scale = world.layout().scale;
  ray.hit = {.name = name_of(world, probe.primitive()),
             .distance = glm::distance(probe.origin(), probe.position()) / scale,
             .position = to_world(world, probe.position()),
             .front = probe.sees_front()};
  if (const Body& body = world.body_of(probe.primitive()); body.kind == BodyKind::sphere) {
    const Vec3 to_center = Vec3(body.placement.origin) - probe.origin();
    ray.hit->distance_from_center = glm::length(glm::cross(to_center, ray.direction)) / scale;
  }
  return ray;
}

RayTree RayFollower::follow(const Probe& probe, const Column<float>* weight, int bounces_left) {
  tracing_.control.check();
  RayTree ray = describe_ray(tracing_.world, probe);
  if (!ray.hit) return ray;

  const Lighting& lighting = tracing_.lighting;
  const std::vector<SampleSet> reached = cast_shadows(probe);
  Column3 colors;
  illuminate(lighting, probe.rays, probe.surfaces, reached, colors);

  room_ -= 1 + std::ssize(lighting.lamps);
  ray.abridged = room_ < 0 && probe.rays.kind != RayKind::camera;
  if (ray.abridged) {
    ray.hit.reset();
  } else {
    Illumination& terms = ray.hit->illumination =
        terms_.split(probe, {}, reached, probe.position());
    terms.local = sample_of(colors, probe.lane);
    for (std::size_t k = 0; k < terms.lights.size() && !reached.empty(); ++k) {
      terms.lights[k].blocked_by = find_blocker(probe, lighting.lamps[k]);
    }
  }

  if (bounces_left > 0) {
    const auto bounces = std::make_unique<std::array<Bounce, 2>>();
    make_bounces(lighting, probe.rays, probe.surfaces, weight, colors, bounces->front(),
                 bounces->back());
    ray.local_share = lighting.materials[probe.surfaces.material[probe.lane]].local_share;
    for (const Bounce& bounce : *bounces) {
      if (bounce.rays.blocks == 0) continue;
      const auto next = std::make_unique<Probe>();
      next->lane = probe.lane;
      next->rays = bounce.rays;
      tracing_.intersector.intersect(next->rays, next->hits);
      find_surfaces(tracing_.world, next->rays, {.for_more_rays = true}, next->hits,
                    next->surfaces);

      RayTree branch = follow(*next, &bounce.weight, bounces_left - 1);
      branch.kind =
          &bounce == bounces->data() ? RayTree::Kind::reflected : RayTree::Kind::refracted;
      branch.share = sample_of(bounce.share, probe.lane);
      set_sample(colors, probe.lane, sample_of(colors, probe.lane) + branch.share * branch.color);
      if (!ray.abridged) ray.bounces.push_back(std::move(branch));
    }
  }
  ray.color = sample_of(colors, probe.lane);
  return ray;
}

std::vector<SampleSet> RayFollower::cast_shadows(const Probe& probe) const {
  const Scene& scene = tracing_.world.scene();
  if (scene.renderer == Renderer::raytrace && !scene.shadows) return {};
  std::uint64_t uncounted = 0;
  return trace_shadows(tracing_, probe.rays, probe.surfaces, uncounted);
}

std::optional<FaceName> RayFollower::find_blocker(const Probe& probe, const Lamp& lamp) const {
  Lighting one_lamp = tracing_.lighting;
  one_lamp.lamps = {lamp};
  const BlockerWatch watch(tracing_, probe.lane);
  std::uint64_t uncounted = 0;
  trace_shadows({tracing_.world, one_lamp, watch, tracing_.control}, probe.rays, probe.surfaces,
                uncounted);
  if (watch.blocker() == no_hit) return {};
  return name_of(tracing_.world, watch.blocker());
}

}  // namespace lambert
