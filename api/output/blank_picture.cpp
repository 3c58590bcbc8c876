#include "api/output/blank_picture.h"

#include <algorithm>

#include "api/wording.h"

namespace lambert {
namespace {

std::string point_text(const Vec3& point) {
  return '[' + number_text(point.x) + ", " + number_text(point.y) + ", " + number_text(point.z) +
         ']';
}

/// Where a box that is wholly in front of the camera falls in the image.
Bounds box_on_image(const Bounds& in_camera, const View& view) {
  const Intrinsics& k = view.intrinsics;
  Bounds pixels;
  for (int corner = 0; corner < 8; ++corner) {
    Vec3 point = in_camera.corner(corner);
    if (view.projection == Projection::perspective) point /= point.z;
    pixels.add(Vec3(k.fx * point.x + k.cx, k.fy * point.y + k.cy, 0));
  }
  return pixels;
}

std::string why_empty(const Frame& frame, const Scene& scene, const Bounds& bounds) {
  const View& view = frame.view;
  if (scene.objects.empty()) return "the scene has nothing to draw";
  if (!bounds.empty()) {
    const Bounds seen = transform_bounds(view.world_to_camera(), bounds);
    if (seen.max.z <= 0) return "the objects are behind the camera";
    if (seen.max.z < view.near) return R"(the objects are closer than "near")";
    if (seen.min.z > view.far) return R"(the objects are beyond "far")";
    if (seen.min.z > 0) {
      const Bounds pixels = box_on_image(seen, view);
      if (pixels.max.x < 0 || pixels.max.y < 0 || pixels.min.x > frame.width ||
          pixels.min.y > frame.height) {
        return "the objects are outside the field of view";
      }
      if (largest(pixels.size()) < 2) return "the objects are smaller than a pixel from here";
    }
  }
  if (scene.cull != Cull::none) return R"("cull" may hide every face; check their winding)";
  return "the camera misses the objects, or sees them edge-on";
}

std::string why_black(const Scene& scene) {
  const auto is_black = [](const Object& object) {
    const Material* material = object.material.get();
    return material != nullptr &&
           largest(material->color * (material->diffuse + material->ambient)) == 0;
  };
  const auto is_dark = [](const Light& light) { return largest(light.color) == 0; };
  if (std::ranges::all_of(scene.objects, is_black)) return "the materials are black";
  if (!scene.lights && scene.renderer == Renderer::radiosity) {
    return "the materials in view are black, or no emitter shines on them: a scene with an emitter "
           "has no default light, and only a face's front emits";
  }
  if (!scene.lights) return "the materials in view are black, or mirror a black background";
  if (std::ranges::all_of(*scene.lights, is_dark)) {
    return R"(the scene has no light, and too little "ambient")";
  }
  return "no light reaches what is in view: the lights may be behind or inside the objects, point "
         "away, or fade too fast";
}

}  // namespace

std::optional<std::string> explain_blank(const Frame& frame, const Scene& scene,
                                         const Bounds& bounds) {
  const bool is_empty = frame.covered_pixels == 0;
  if (!is_empty && !frame.objects_are_black) return {};
  std::string text = is_empty ? "the picture is empty: " + why_empty(frame, scene, bounds)
                              : "every object in view is black: " + why_black(scene);
  text += ". The camera is at " + point_text(frame.view.eye);
  if (bounds.empty()) return text + ", and no object has bounds";
  return text + ", and the scene's bounds are " + point_text(bounds.min) + " to " +
         point_text(bounds.max);
}

}  // namespace lambert
