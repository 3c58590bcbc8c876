#include "bench/ospray/peers.h"
#include "bench/ospray/stage.h"
#include "tests/reference/surface.h"

namespace lambert::bench {
namespace {

constexpr int paths_per_frame = 8;

void add_face(OsprayStage& stage, const reference::Face& face, const Material& material,
              const Vec3& shift) {
  TriangleMesh mesh;
  for (const reference::Point& corner : face.corners) {
    mesh.positions.emplace_back(corner.position + shift);
  }
  for (const auto& [a, b, c] : face.triangles) mesh.triangles.emplace_back(a, b, c);
  stage.add_mesh(mesh, material);
}

void add_lamp(OsprayStage& stage, const reference::Face& face, const Color& emission) {
  OSPLight light = stage.add_light("quad", emission, OSP_INTENSITY_QUANTITY_RADIANCE);
  const Vec3 corner = face.corners[0].position;
  set_vector(light, "position", corner);
  set_vector(light, "edge1", face.corners[1].position - corner);
  set_vector(light, "edge2", face.corners[3].position - corner);
}

}  // namespace

OsprayPathTracer::OsprayPathTracer(const Scene& scene)
    : stage_(scene, "pathtracer", OSP_FB_RGBA32F, OSP_FB_COLOR | OSP_FB_ACCUM) {
  for (const reference::Surface& surface : reference::list_surfaces(scene)) {
    const auto& face = std::get<reference::Face>(surface.shape);
    const bool emits = surface.material.emission != Color(0);
    // A light has no body of its own here, so its polygon stands just behind it.
    add_face(stage_, face, surface.material, emits ? face.normal * -1e-3 : Vec3(0));
    if (emits) add_lamp(stage_, face, surface.material.emission);
  }
  ospSetInt(stage_.renderer(), "pixelSamples", paths_per_frame);
  stage_.commit();
}

LinearImage OsprayPathTracer::refine(int paths) {
  for (int done = 0; done < paths; done += paths_per_frame) stage_.draw();
  const std::vector<glm::vec4> pixels = stage_.pixels<glm::vec4>();
  return {pixels.begin(), pixels.end()};
}

}  // namespace lambert::bench
