// Our PNG encoder against stb_image_write as it comes, on frames that we drew.

#include "api/output/png.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>

#include "bench/harness/meshes.h"
#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "renderer/render.h"

namespace lambert::bench {
namespace {

enum class Backdrop { none, plain_floor, checkered_mirror };

Frame frame_to_encode(Backdrop backdrop, int width, int height) {
  Scene scene{.width = width, .height = height};
  scene.cameras = {{.position = Vec3(0, 1.5, 3)}};
  scene.lights = {{.position = {3, 4, 3}}};
  const Material glossy{.color = {0.8, 0.3, 0.2}, .specular = Color(0.5F)};
  scene.objects.push_back({.shape = std::make_shared<const Mesh>(knot_mesh(70'000)),
                           .material = std::make_shared<const Material>(glossy)});
  Material floor{.color = {0.7, 0.75, 0.8}};
  if (backdrop == Backdrop::checkered_mirror) {
    scene.renderer = Renderer::raytrace;
    scene.antialias = 2;
    floor.texture = Checker{.odd = Color(0.3F), .scale = 2};
    floor.reflectivity = Color(0.3F);
  }
  if (backdrop != Backdrop::none) {
    scene.objects.push_back({.shape = Plane{.point = {0, -1.1, 0}},
                             .material = std::make_shared<const Material>(floor)});
  }
  return render(scene);
}

std::size_t plain_stb_size(const Frame& frame) {
  std::size_t size = 0;
  const auto count = [](void* total, void* /*bytes*/, int more) {
    *static_cast<std::size_t*>(total) += more;
  };
  stbi_write_png_to_func(count, &size, frame.width, frame.height, 3, frame.color.data(), 0);
  return size;
}

bool decodes_to(const std::string& file, const Frame& frame) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                            static_cast<int>(file.size()), &width, &height, nullptr, 3),
      stbi_image_free);
  return pixels && width == frame.width && height == frame.height &&
         std::equal(frame.color.begin(), frame.color.end(), pixels.get());
}

void run_png(Selection& rows) {
  Table table("PNG encoding", {"picture", "stb_image_write (ms)", "Lambert (ms)", "as fast",
                               "stb_image_write (kB)", "Lambert (kB)"});
  const auto offer = [&](const std::string& row, Backdrop backdrop, int width, int height) {
    if (!rows.wants(row)) return;
    const Frame frame = frame_to_encode(backdrop, width, height);
    std::size_t their_size = 0;
    const double theirs = best_ms([&] { their_size = plain_stb_size(frame); });
    std::string file;
    const double ours =
        best_ms([&] { file = encode_png({frame.color.data(), width, height}, Control()); });
    if (!check(decodes_to(file, frame), row + ": the file holds the frame")) return;
    table.add({row, figure(theirs), figure(ours), ratio(theirs, ours),
               figure(static_cast<double>(their_size) / 1000),
               figure(static_cast<double>(file.size()) / 1000)});
  };
  offer("floor-64", Backdrop::plain_floor, 64, 64);
  offer("floor-480p", Backdrop::plain_floor, 640, 480);
  offer("floor-1080p", Backdrop::plain_floor, 1920, 1080);
  offer("alone-1080p", Backdrop::none, 1920, 1080);
  offer("mirror-1080p", Backdrop::checkered_mirror, 1920, 1080);
  offer("floor-4k", Backdrop::plain_floor, 3840, 2160);
}

const Topic png_topic("png", "PNG encoding against plain stb_image_write", run_png);

}  // namespace
}  // namespace lambert::bench
