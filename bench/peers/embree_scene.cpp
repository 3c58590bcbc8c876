#include "bench/peers/embree_scene.h"

#include <algorithm>
#include <stdexcept>

#include "renderer/simd/instruction_set.h"

namespace lambert::bench {
namespace {

std::string device_settings() {
  const std::string_view ours = instruction_set_in_use();
  if (ours == "avx512") return "frequency_level=simd512";
  if (ours == "avx2") return "max_isa=avx2,frequency_level=simd256";
  return "max_isa=sse4.2";
}

void attach(RTCScene scene, RTCGeometry geometry) {
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

}  // namespace

EmbreeDevice::EmbreeDevice() : device_(rtcNewDevice(device_settings().c_str()), rtcReleaseDevice) {
  if (!device_) throw std::runtime_error("Embree did not start");
}

int EmbreeDevice::packet_width() const {
  if (rtcGetDeviceProperty(handle(), RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED) != 0) return 16;
  return rtcGetDeviceProperty(handle(), RTC_DEVICE_PROPERTY_NATIVE_RAY8_SUPPORTED) != 0 ? 8 : 4;
}

EmbreeScene::EmbreeScene(const EmbreeDevice& device, const World& world, RTCBuildQuality quality)
    : device_(device), quality_(quality), top_(new_scene()) {
  const auto is_sphere = [](const Body& body) { return body.kind == BodyKind::sphere; };
  for (auto body = world.bodies().begin(); body != world.bodies().end();) {
    first_primitives_.push_back(body->first_primitive);
    if (is_sphere(*body)) {
      const auto end = std::find_if_not(body, world.bodies().end(), is_sphere);
      attach(handle(), spheres({body, end}));
      body = end;
      continue;
    }
    if (body->mesh == nullptr) throw std::invalid_argument("Embree is not given this shape");
    attach(handle(), body->kind == BodyKind::instance ? instance(*body) : triangles(*body->mesh));
    ++body;
  }
  rtcCommitScene(handle());
  if (rtcGetDeviceError(device.handle()) != RTC_ERROR_NONE) {
    throw std::runtime_error("Embree failed to build its tree");
  }
}

EmbreeScene::SceneHandle EmbreeScene::new_scene() const {
  SceneHandle scene(rtcNewScene(device_.handle()), rtcReleaseScene);
  rtcSetSceneBuildQuality(scene.get(), quality_);
  return scene;
}

RTCGeometry EmbreeScene::triangles(const TriangleMesh& mesh) const {
  RTCGeometry geometry = rtcNewGeometry(device_.handle(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             mesh.positions.data(), 0, sizeof(glm::vec3), mesh.positions.size());
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                             mesh.triangles.data(), 0, sizeof(glm::uvec3), mesh.triangles.size());
  return geometry;
}

RTCGeometry EmbreeScene::spheres(std::span<const Body> bodies) const {
  RTCGeometry geometry = rtcNewGeometry(device_.handle(), RTC_GEOMETRY_TYPE_SPHERE_POINT);
  auto* balls = static_cast<glm::vec4*>(rtcSetNewGeometryBuffer(
      geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, sizeof(glm::vec4), bodies.size()));
  std::ranges::transform(bodies, balls, [](const Body& body) {
    return glm::vec4(body.placement.origin, glm::length(body.placement.linear[0]));
  });
  return geometry;
}

RTCGeometry EmbreeScene::instance(const Body& body) {
  if (!instanced_.contains(body.mesh)) {
    SceneHandle scene = new_scene();
    attach(scene.get(), triangles(*body.mesh));
    rtcCommitScene(scene.get());
    instanced_.emplace(body.mesh, std::move(scene));
  }
  RTCGeometry geometry = rtcNewGeometry(device_.handle(), RTC_GEOMETRY_TYPE_INSTANCE);
  rtcSetGeometryInstancedScene(geometry, instanced_.at(body.mesh).get());
  const glm::mat4 placement(body.placement.matrix());
  rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, &placement);
  return geometry;
}

}  // namespace lambert::bench
