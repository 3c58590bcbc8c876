#include <fstream>
#include <numbers>
#include <sstream>

#include "bench/harness/command.h"
#include "bench/ospray/peers.h"
#include "tests/reference/surface.h"
#include "tests/server/support/temp_folder.h"

namespace lambert::bench {
namespace {

std::ostream& operator<<(std::ostream& out, const Vec3& v) {
  return out << '<' << v.x << ',' << v.y << ',' << v.z << '>';
}

/// POV-Ray has no emitting rectangle. A grid of spots with a cosine's spread, fading with the
/// square of the distance, gives the same light.
void write_light(std::ostream& out, const reference::Face& face, const Vec3& emission) {
  const Vec3 across = face.corners[1].position - face.corners[0].position;
  const Vec3 along = face.corners[3].position - face.corners[0].position;
  const Vec3 center = face.corners[0].position + (across + along) / 2.0 + face.normal * 1e-3;
  constexpr double fade_distance = 0.01;
  const double area = glm::length(glm::cross(across, along));
  out << "light_source { " << center << " rgb "
      << emission * (area / std::numbers::pi / (2 * fade_distance * fade_distance))
      << " area_light " << across * 0.8 << ',' << along * 0.8
      << ",5,5 adaptive 1 jitter area_illumination on"
      << " spotlight radius 89.9 falloff 90 tightness 1 point_at " << center + face.normal
      << " fade_power 2 fade_distance " << fade_distance << " }\n";
}

void write_scene(std::ostream& out, const Scene& scene) {
  const Camera& camera = scene.cameras.front();
  out << "#version 3.7;\nglobal_settings { assumed_gamma 1 radiosity { pretrace_start 0.08 "
         "pretrace_end 0.01"
         " count 200 nearest_count 10 error_bound 0.5 recursion_limit 5 } }\n"
      << "camera { location " << camera.position.value_or(Vec3(0)) << " right -x up y angle "
      << camera.fov << " look_at " << camera.look_at.value_or(Vec3(0)) << " }\n";
  for (const reference::Surface& surface : reference::list_surfaces(scene)) {
    const auto& face = std::get<reference::Face>(surface.shape);
    if (surface.material.emission != Color(0)) write_light(out, face, surface.material.emission);
    out << "polygon { " << face.corners.size() + 1;
    for (const reference::Point& corner : face.corners) out << ',' << corner.position;
    out << ',' << face.corners[0].position << " pigment { rgb "
        << Vec3(surface.material.color * surface.material.diffuse)
        << " } finish { diffuse 1 ambient 0 } }\n";
  }
}

}  // namespace

LinearImage povray_picture(const Scene& scene) {
  const testing::TempFolder folder;
  std::ostringstream text;
  write_scene(text, scene);
  run_command({"povray", "+I" + folder.write("box.pov", text.str()), "+O" + folder / "box.ppm",
               "+FP16", "File_Gamma=1", "-D", "-V", "-GA", "+W" + std::to_string(scene.width),
               "+H" + std::to_string(scene.height)});

  // The pixels end the file, as two bytes a channel.
  LinearImage image(static_cast<std::size_t>(scene.width) * scene.height);
  std::ifstream file(folder / "box.ppm", std::ios::binary);
  file.seekg(-6 * std::ssize(image), std::ios::end);
  for (Color& color : image) {
    for (int c = 0; c < 3; ++c) {
      const int high = file.get();
      color[c] = static_cast<float>(high * 256 + file.get()) / 65535;
    }
  }
  return image;
}

}  // namespace lambert::bench
