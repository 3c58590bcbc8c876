#include "bench/ospray/stage.h"

#include <ospray/version.h>

#include <stdexcept>

namespace lambert::bench {
namespace {

template <class Handle>
Handle committed(Handle handle) {
  ospCommit(handle);
  return handle;
}

}  // namespace

OsprayStage::OsprayStage(const Scene& scene, const char* renderer, OSPFrameBufferFormat format,
                         std::uint32_t channels)
    : width_(scene.width), height_(scene.height) {
  static const OSPError started = ospInit();
  if (started != OSP_NO_ERROR) throw std::runtime_error("OSPRay did not start");

  const Camera& camera = scene.cameras.front();
  const Vec3 eye = camera.position.value_or(Vec3(0));
  camera_ = own(ospNewCamera("perspective"));
  set_vector(camera_, "position", eye);
  set_vector(camera_, "direction", camera.look_at.value_or(Vec3(0)) - eye);
  set_vector(camera_, "up", camera.up);
  ospSetFloat(camera_, "fovy", static_cast<float>(camera.fov));
  ospSetFloat(camera_, "aspect", static_cast<float>(width_) / static_cast<float>(height_));
  ospCommit(camera_);

  renderer_ = own(ospNewRenderer(renderer));
  ospSetUInt(renderer_, "pixelFilter", OSP_PIXELFILTER_POINT);
  buffer_ = own(ospNewFrameBuffer(width_, height_, format, channels));
}

OsprayStage::~OsprayStage() {
  for (OSPObject object : owned_) ospRelease(object);
}

std::string OsprayStage::version() { return "OSPRay " OSPRAY_VERSION; }

template <class List>
void OsprayStage::set_list(OSPObject object, const char* name, OSPDataType type,
                           const List& values) {
  if (values.empty()) return;
  OSPData copy = own(ospNewData1D(type, values.size()));
  OSPData view = ospNewSharedData1D(static_cast<const void*>(values.data()), type, values.size());
  ospCopyData1D(view, copy, 0);
  ospRelease(view);
  ospSetObject(object, name, committed(copy));
}

void OsprayStage::add_mesh(const TriangleMesh& mesh, const Material& material) {
  OSPGeometry geometry = own(ospNewGeometry("mesh"));
  set_list(geometry, "vertex.position", OSP_VEC3F, mesh.positions);
  set_list(geometry, "vertex.normal", OSP_VEC3F, mesh.normals.values);
  set_list(geometry, "index", OSP_VEC3UI, mesh.triangles);
  OSPMaterial surface = own(ospNewMaterial("obj"));
  set_vector(surface, "kd", material.color * material.diffuse);
  // Its Blinn exponent is four times `ns`, and it makes a highlight brighter as it narrows.
  set_vector(surface, "ks", material.specular * 8.0F / (material.shininess + 2));
  ospSetFloat(surface, "ns", material.shininess / 4);
  OSPGeometricModel model = own(ospNewGeometricModel(committed(geometry)));
  ospSetObject(model, "material", committed(surface));
  models_.push_back(committed(model));
}

OSPLight OsprayStage::add_light(const char* type, const Color& color,
                                OSPIntensityQuantity quantity) {
  OSPLight light = lights_.emplace_back(own(ospNewLight(type)));
  set_vector(light, "color", color);
  ospSetUInt(light, "intensityQuantity", quantity);
  return light;
}

void OsprayStage::commit() {
  for (OSPLight light : lights_) ospCommit(light);
  OSPGroup group = own(ospNewGroup());
  set_list(group, "geometry", OSP_GEOMETRIC_MODEL, models_);
  world_ = own(ospNewWorld());
  set_list(world_, "instance", OSP_INSTANCE,
           std::vector{committed(own(ospNewInstance(committed(group))))});
  set_list(world_, "light", OSP_LIGHT, lights_);
  ospCommit(world_);
  ospCommit(renderer_);
}

}  // namespace lambert::bench
