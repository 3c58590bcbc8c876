#pragma once

#include <ospray/ospray.h>
#include <ospray/ospray_util.h>

#include <string>
#include <vector>

#include "renderer/scene/scene.h"
#include "renderer/scene/triangle_mesh.h"

namespace lambert::bench {

inline void set_vector(OSPObject object, const char* name, const glm::vec3& v) {
  ospSetVec3f(object, name, v.x, v.y, v.z);
}

/// One of OSPRay's renderers with a scene's size and first camera, sampling each pixel's centre.
/// Add meshes and lights, commit, and draw.
class OsprayStage {
 public:
  OsprayStage(const Scene& scene, const char* renderer, OSPFrameBufferFormat format,
              std::uint32_t channels);
  OsprayStage(const OsprayStage&) = delete;
  OsprayStage& operator=(const OsprayStage&) = delete;
  ~OsprayStage();

  static std::string version();
  OSPRenderer renderer() const { return renderer_; }

  void add_mesh(const TriangleMesh& mesh, const Material& material);
  OSPLight add_light(const char* type, const Color& color, OSPIntensityQuantity quantity);
  void commit();

  void draw() const { ospRenderFrameBlocking(buffer_, renderer_, camera_, world_); }

  /// Row by row from the top.
  template <class Pixel>
  std::vector<Pixel> pixels() const {
    const auto* mapped = static_cast<const Pixel*>(ospMapFrameBuffer(buffer_, OSP_FB_COLOR));
    std::vector<Pixel> image;
    for (std::ptrdiff_t row = height_ - 1; row >= 0; --row) {
      image.insert(image.end(), mapped + row * width_, mapped + (row + 1) * width_);
    }
    ospUnmapFrameBuffer(mapped, buffer_);
    return image;
  }

 private:
  template <class Handle>
  Handle own(Handle handle) {
    owned_.push_back(handle);
    return handle;
  }
  template <class List>
  void set_list(OSPObject object, const char* name, OSPDataType type, const List& values);

  int width_;
  int height_;
  std::vector<OSPObject> owned_;
  std::vector<OSPGeometricModel> models_;
  std::vector<OSPLight> lights_;
  OSPWorld world_ = nullptr;
  OSPCamera camera_ = nullptr;
  OSPRenderer renderer_ = nullptr;
  OSPFrameBuffer buffer_ = nullptr;
};

}  // namespace lambert::bench
