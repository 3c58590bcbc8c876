#include "renderer/explain/faces.h"

#include <memory>

#include "renderer/explain/crossings.h"
#include "renderer/explain/rays.h"
#include "renderer/shading/illuminate.h"

namespace lambert {
namespace {

using Fate = CoveringFace::Fate;

constexpr std::size_t most_faces = 1000;

/// None for a face that would have won: snapping to the subsample grid took it off the sample.
std::optional<Fate> fate_of(const ViewContext& context, const Probe& probe,
                            const Passage& passage) {
  const Body& body = context.world.body_of(passage.primitive);
  const bool front = glm::dot(passage.normal, probe.direction()) <= 0;
  if (passage.primitive == probe.primitive() &&
      (body.mesh != nullptr || front == probe.sees_front())) {
    return Fate::kept;
  }
  if (body.cull == (front ? Cull::front : Cull::back)) return Fate::culled;
  if (passage.depth <= context.viewport.near || passage.depth > context.viewport.far) {
    return Fate::clipped;
  }
  const bool loses =
      context.world.scene().depth_test
          ? passage.depth >= probe.hits.distance[probe.lane] * (1 - 1e-4)
          : probe.found() && (passage.primitive < probe.primitive() || body.mesh == nullptr);
  if (loses) return Fate::hidden;
  return body.has_holes ? std::optional(Fate::hole) : std::nullopt;
}

CoveringFace describe_face(const ViewContext& context, const Probe& probe, const Passage& passage,
                           Fate fate) {
  const Viewport& view = context.viewport;
  const double scale = context.world.layout().scale;
  const Vec3& normal = passage.normal;
  const Vec3 point = probe.origin() + probe.direction() * passage.depth;

  const Vec3 across = Vec3(view.right) * (double{view.step.x} * view.antialias);
  const Vec3 next_origin = probe.origin() + (view.perspective ? Vec3(0) : across);
  const Vec3 next_direction = probe.direction() + (view.perspective ? across : Vec3(0));
  const double next = glm::dot(point - next_origin, normal) / glm::dot(next_direction, normal);

  CoveringFace face{
      .name = name_of(context.world, passage.primitive),
      .fate = fate,
      .plane = {normal, -glm::dot(normal, to_world(context.world, point))},
      .depth = (fate == Fate::kept ? probe.hits.distance[probe.lane] : passage.depth) / scale,
      .depth_step = (next - passage.depth) / scale};
  if (view.perspective) face.inverse_depth_step = (1 / next - 1 / passage.depth) * scale;
  return face;
}

void list_faces(const ViewContext& context, const Probe& probe, SampleWorking& working) {
  for (const Passage& passage : find_passages(context, probe)) {
    const std::optional<Fate> fate = fate_of(context, probe, passage);
    if (!fate) continue;
    if (working.faces.size() < most_faces || fate == Fate::kept) {
      working.faces.push_back(describe_face(context, probe, passage, *fate));
    } else {
      ++working.faces_left_out;
    }
  }
}

/// On the viewer's side, as shading has them.
std::array<Vec3, 3> normals_of(const Body& body, const Probe& probe) {
  const Vec3 shading = sample_of(probe.surfaces.normal, probe.lane);
  if (body.shading == Shading::flat) return {shading, shading, shading};
  const TriangleMesh& mesh = *body.mesh;
  const glm::uvec3& at = mesh.triangles_of(mesh.normals)[probe.primitive() - body.first_primitive];
  std::array<Vec3, 3> normals{};
  for (int k = 0; k < 3; ++k) {
    normals[k] = unit_or_zero(glm::transpose(body.placement.inverse) * mesh.normals.values[at[k]]);
  }
  if (glm::dot(normals[0] + normals[1] + normals[2], shading) >= 0) return normals;
  return {-normals[0], -normals[1], -normals[2]};
}

Illumination light_corner(const Body& body, const Probe& probe, int k, const Vec3& position,
                          const Vec3& normal, bool perspective, TermSplitter& terms) {
  const auto corner = std::make_unique<Probe>(probe);
  const TriangleMesh& mesh = *body.mesh;
  const glm::uvec3& at = mesh.triangles_of(mesh.colors)[probe.primitive() - body.first_primitive];
  corner->surfaces.prelit = {};
  set_sample(corner->surfaces.position, probe.lane, position);
  set_sample(corner->surfaces.normal, probe.lane, normal);
  set_sample(corner->surfaces.tint, probe.lane,
             mesh.colors.values.empty() ? Color(1) : mesh.colors.values[at[k]]);
  if (perspective) set_sample(corner->rays.direction, probe.lane, position - probe.origin());
  Illumination lit = terms.split(*corner, {}, {}, position);
  lit.local = sum_of(lit);
  return lit;
}

std::vector<TriangleCorner> list_corners(const ViewContext& context, const Body& body,
                                         const Probe& probe, TermSplitter& terms) {
  const Viewport& view = context.viewport;
  const std::array<Vec3, 3> positions = corners_of(body, probe.primitive());
  const std::array<Vec3, 3> normals = normals_of(body, probe);
  // A corner's weight is the volume between the ray and the opposite edge.
  Vec3 weights(0);
  Vec3 depths(1);
  for (int k = 0; k < 3; ++k) {
    weights[k] = glm::dot(probe.direction(), glm::cross(positions[(k + 1) % 3] - probe.origin(),
                                                        positions[(k + 2) % 3] - probe.origin()));
    if (view.perspective) depths[k] = glm::dot(positions[k] - probe.origin(), Vec3(view.forward));
  }
  std::vector<TriangleCorner> corners(3);
  for (int k = 0; k < 3; ++k) {
    corners[k] = {to_world(context.world, positions[k]), normals[k],
                  weights[k] / glm::dot(weights, Vec3(1)),
                  weights[k] * depths[k] / glm::dot(weights, depths)};
    if (body.shading != Shading::gouraud) continue;
    corners[k].illumination =
        light_corner(body, probe, k, positions[k], normals[k], view.perspective, terms);
  }
  return corners;
}

Vec3 middle_of_polygon(const Body& body, std::int32_t primitive) {
  const TriangleMesh& mesh = *body.mesh;
  if (!mesh.polygons.empty()) {
    return placed(body, mesh.polygons[mesh.polygon_of[primitive - body.first_primitive]].center);
  }
  const auto [a, b, c] = corners_of(body, primitive);
  return (a + b + c) / 3.0;
}

}  // namespace

SampleWorking explain_raster_sample(const ViewContext& context, const SurfaceOptions& options,
                                    const Probe& probe, TermSplitter& terms) {
  SampleWorking working{.ray = describe_ray(context.world, probe)};
  list_faces(context, probe, working);
  if (!working.ray.hit) return working;

  Column3 colors;
  illuminate(context.lighting, probe.rays, probe.surfaces, {}, colors);
  working.ray.color = sample_of(colors, probe.lane);

  const Body& body = context.world.body_of(probe.primitive());
  const Shading shading = body.mesh != nullptr ? body.shading : Shading::phong;
  const Vec3 lit_at =
      shading == Shading::flat ? middle_of_polygon(body, probe.primitive()) : probe.position();
  Illumination& lit = working.ray.hit->illumination = terms.split(probe, options, {}, lit_at);
  lit.local = working.ray.color;
  if (shading == Shading::gouraud) lit.clamped = lit.local - sum_of(lit);
  if (body.mesh != nullptr) working.corners = list_corners(context, body, probe, terms);
  return working;
}

}  // namespace lambert
