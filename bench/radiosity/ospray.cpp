#include <ospray/ospray.h>
#include <ospray/ospray_util.h>

#include <stdexcept>

#include "bench/radiosity/peers.h"
#include "tests/reference/surface.h"

namespace lambert::bench {

struct Ospray::Handles {
  Handles() = default;
  Handles(const Handles&) = delete;
  Handles& operator=(const Handles&) = delete;
  ~Handles() {
    for (OSPObject object : owned) ospRelease(object);
  }

  template <class Handle>
  Handle own(Handle handle) {
    owned.push_back(handle);
    return handle;
  }

  template <class Handle>
  static Handle committed(Handle handle) {
    ospCommit(handle);
    return handle;
  }

  static void set(OSPObject object, const char* name, const glm::vec3& v) {
    ospSetVec3f(object, name, v.x, v.y, v.z);
  }

  template <class T>
  void set_list(OSPObject object, const char* name, OSPDataType type,
                const std::vector<T>& values) {
    OSPData copy = own(ospNewData1D(type, values.size()));
    OSPData view = ospNewSharedData1D(static_cast<const void*>(values.data()), type, values.size());
    ospCopyData1D(view, copy, 0);
    ospRelease(view);
    ospSetObject(object, name, committed(copy));
  }

  OSPGeometricModel model_of(const reference::Face& face, const Material& material,
                             const Vec3& shift) {
    std::vector<glm::vec3> positions;
    std::vector<glm::uvec3> triangles;
    positions.reserve(face.corners.size());
    triangles.reserve(face.triangles.size());
    for (const reference::Point& corner : face.corners)
      positions.emplace_back(corner.position + shift);
    for (const auto& [a, b, c] : face.triangles) triangles.emplace_back(a, b, c);
    OSPGeometry mesh = own(ospNewGeometry("mesh"));
    set_list(mesh, "vertex.position", OSP_VEC3F, positions);
    set_list(mesh, "index", OSP_VEC3UI, triangles);
    OSPMaterial matte = own(ospNewMaterial("obj"));
    set(matte, "kd", material.color * material.diffuse);
    OSPGeometricModel model = own(ospNewGeometricModel(committed(mesh)));
    ospSetObject(model, "material", committed(matte));
    return committed(model);
  }

  OSPLight light_of(const reference::Face& face, const Color& emission) {
    OSPLight light = own(ospNewLight("quad"));
    const Vec3 corner = face.corners[0].position;
    set(light, "position", corner);
    set(light, "edge1", face.corners[1].position - corner);
    set(light, "edge2", face.corners[3].position - corner);
    set(light, "color", emission);
    ospSetUInt(light, "intensityQuantity", OSP_INTENSITY_QUANTITY_RADIANCE);
    return committed(light);
  }

  void build_world(const Scene& scene) {
    std::vector<OSPGeometricModel> models;
    std::vector<OSPLight> lights;
    for (const reference::Surface& surface : reference::list_surfaces(scene)) {
      const auto& face = std::get<reference::Face>(surface.shape);
      const bool emits = surface.material.emission != Color(0);
      // A light has no body of its own here, so its polygon stands just behind it.
      models.push_back(model_of(face, surface.material, emits ? face.normal * -1e-3 : Vec3(0)));
      if (emits) lights.push_back(light_of(face, surface.material.emission));
    }
    OSPGroup group = own(ospNewGroup());
    set_list(group, "geometry", OSP_GEOMETRIC_MODEL, models);
    world = own(ospNewWorld());
    set_list(world, "instance", OSP_INSTANCE,
             std::vector{committed(own(ospNewInstance(committed(group))))});
    set_list(world, "light", OSP_LIGHT, lights);
    ospCommit(world);
  }

  std::vector<OSPObject> owned;
  int width = 0;
  int height = 0;
  OSPWorld world = nullptr;
  OSPCamera camera = nullptr;
  OSPRenderer renderer = nullptr;
  OSPFrameBuffer buffer = nullptr;
};

Ospray::Ospray(const Scene& scene) : handles_(std::make_unique<Handles>()) {
  static const OSPError started = ospInit();
  if (started != OSP_NO_ERROR) throw std::runtime_error("OSPRay did not start");
  Handles& h = *handles_;
  h.width = scene.width;
  h.height = scene.height;
  h.build_world(scene);

  const Camera& camera = scene.cameras.front();
  const Vec3 eye = camera.position.value_or(Vec3(0));
  h.camera = h.own(ospNewCamera("perspective"));
  Handles::set(h.camera, "position", eye);
  Handles::set(h.camera, "direction", camera.look_at.value_or(Vec3(0)) - eye);
  Handles::set(h.camera, "up", camera.up);
  ospSetFloat(h.camera, "fovy", static_cast<float>(camera.fov));
  ospSetFloat(h.camera, "aspect", static_cast<float>(h.width) / static_cast<float>(h.height));
  ospCommit(h.camera);

  h.renderer = h.own(ospNewRenderer("pathtracer"));
  ospSetUInt(h.renderer, "pixelFilter", OSP_PIXELFILTER_POINT);
  ospSetInt(h.renderer, "pixelSamples", 8);
  ospCommit(h.renderer);
  h.buffer =
      h.own(ospNewFrameBuffer(h.width, h.height, OSP_FB_RGBA32F, OSP_FB_COLOR | OSP_FB_ACCUM));
}

Ospray::~Ospray() = default;

LinearImage Ospray::refine(int paths) {
  const Handles& h = *handles_;
  for (int done = 0; done < paths; done += 8)
    ospRenderFrameBlocking(h.buffer, h.renderer, h.camera, h.world);
  const auto* pixels = static_cast<const glm::vec4*>(ospMapFrameBuffer(h.buffer, OSP_FB_COLOR));
  LinearImage image;
  for (int row = h.height - 1; row >= 0; --row) {
    for (int x = 0; x < h.width; ++x) image.emplace_back(pixels[row * h.width + x]);
  }
  ospUnmapFrameBuffer(pixels, h.buffer);
  return image;
}

}  // namespace lambert::bench
