#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bench/peers/embree_api.h"
#include "renderer/world/world.h"

namespace lambert::bench {

/// Embree, held to the instruction set that Lambert uses.
class EmbreeDevice {
 public:
  EmbreeDevice();

  RTCDevice handle() const { return device_.get(); }
  /// The most rays that it traces side by side: 16, 8 or 4.
  int packet_width() const;
  static std::string version() { return "Embree " RTC_VERSION_STRING; }

 private:
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_;
};

/// A World's meshes, instances and round spheres in Embree's trees. It reads the World's own
/// vertices, and uses Embree's fast triangle test, not its watertight one.
class EmbreeScene {
 public:
  EmbreeScene(const EmbreeDevice& device, const World& world, RTCBuildQuality quality);

  RTCScene handle() const { return top_.get(); }
  int packet_width() const { return device_.packet_width(); }
  bool has_instances() const { return !instanced_.empty(); }
  /// The World's number for the first primitive of each of Embree's geometries.
  const std::vector<std::int32_t>& first_primitives() const { return first_primitives_; }

 private:
  using SceneHandle = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

  SceneHandle new_scene() const;
  RTCGeometry triangles(const TriangleMesh& mesh) const;
  RTCGeometry spheres(std::span<const Body> bodies) const;
  RTCGeometry instance(const Body& body);

  const EmbreeDevice& device_;
  RTCBuildQuality quality_;
  std::map<const TriangleMesh*, SceneHandle> instanced_;
  SceneHandle top_;
  std::vector<std::int32_t> first_primitives_;
};

}  // namespace lambert::bench
