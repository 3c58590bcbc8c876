#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <cstring>

#include "renderer/render.h"
#include "renderer/simd/instruction_set.h"
#include "tests/catch.h"
#include "tests/pictures/picture.h"
#include "tests/pictures/random_scene.h"

namespace lambert::pictures {
namespace {

template <class T>
bool same_bits(const Buffer<T>& a, const Buffer<T>& b) {
  return a.size() == b.size() &&
         (a.empty() || std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0);
}

/// Each buffer that `frame` has must be bit for bit that of `whole`.
void check_same_buffers(const Frame& frame, const Frame& whole) {
  const auto compare = [&](auto buffer, const char* name) {
    CAPTURE(name);
    if (!(frame.*buffer).empty()) CHECK(same_bits(frame.*buffer, whole.*buffer));
  };
  compare(&Frame::color, "color");
  compare(&Frame::linear_color, "linear_color");
  compare(&Frame::depth, "depth");
  compare(&Frame::range, "range");
  compare(&Frame::normal, "normal");
  compare(&Frame::object_id, "object_id");
  compare(&Frame::face_id, "face_id");
}

Strokes random_strokes(Dice& dice, bool lines) {
  Strokes strokes{.size = static_cast<float>(dice.between(0.5, 4))};
  for (std::uint32_t i = 0; i < 20; ++i) {
    strokes.vertices.push_back(dice.in_cube(-3, 3));
    strokes.colors.emplace_back(dice.in_cube(0, 1));
    if (lines && i > 0) strokes.segments.emplace_back(i - 1, i);
  }
  return strokes;
}

/// A random scene of several tiles, with what the reference cannot judge as well: strokes,
/// automatic framing, bounces off smooth meshes, and meshes large enough to be split among threads.
Scene busy_scene(std::uint32_t seed, Renderer renderer) {
  Dice dice(seed);
  Scene scene = random_scene(seed, renderer);
  scene.width *= 3;
  scene.height *= 3;
  scene.antialias = dice.one_of({1, 1, 2, 3});
  scene.depth_test = !dice.one_in(6);
  if (dice.one_in(4)) scene.cameras = {Camera{}};
  if (dice.one_in(6)) scene.lights.reset();
  for (const bool lines : {false, true}) {
    scene.objects.push_back(
        {.shape = std::make_shared<const Strokes>(random_strokes(dice, lines))});
  }
  const Material glassy{.reflectivity = Color(0.3F), .transparency = Color(0.3F)};
  if (renderer == Renderer::radiosity) {
    scene.antialias = 1;
    scene.width /= 2;
    scene.height /= 2;
    scene.radiosity.patches = 300;
    scene.objects.push_back(
        {.shape = Box{{-1, 3, -1}, {0, 3.2, 1}},
         .material = std::make_shared<Material>(Material{.emission = Color(4)})});
  }
  const Mesh ball = lumpy_ball(dice, seed % 8 == 0 ? 160 : 20);
  scene.objects.push_back({.shape = std::make_shared<const Mesh>(ball),
                           .transform = scaling(Vec3(0.6)),
                           .material = std::make_shared<Material>(glassy)});
  return scene;
}

Frame render_with(std::string_view instruction_set, int threads, std::uint32_t seed,
                  Renderer renderer) {
  const std::string_view before = instruction_set_in_use();
  cap_instruction_set(instruction_set);
  CHECK(instruction_set_in_use() == instruction_set);
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
  // A model's meshes are prepared as the scene is made, so that happens in here too.
  Frame frame = tbb::task_arena(threads).execute(
      [&] { return render(busy_scene(seed, renderer), all_channels); });
  cap_instruction_set(before);
  return frame;
}

TEST_CASE("Every buffer has the same bits on every instruction set and number of threads") {
  const Renderer renderer = GENERATE(Renderer::zbuffer, Renderer::raytrace, Renderer::radiosity);
  const int seed = GENERATE_COPY(range(2000, renderer == Renderer::radiosity ? 2004 : 2016));
  CAPTURE(renderer);
  const Frame plain = render_with("scalar", 1, seed, renderer);
  REQUIRE(plain.covered_pixels > 0);
  int threads = 1;
  for (const std::string_view instruction_set : available_instruction_sets()) {
    ++threads;
    CAPTURE(seed, instruction_set, threads);
    const Frame frame = render_with(instruction_set, threads, seed, renderer);
    check_same_buffers(frame, plain);
    CHECK(frame.covered_pixels == plain.covered_pixels);
    CHECK(frame.rays.shadow == plain.rays.shadow);
    CHECK(frame.rays.reflection == plain.rays.reflection);
  }
}

TEST_CASE("A buffer is the same alone as with the others") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const int seed = GENERATE(range(3001, 3008));
  CAPTURE(seed);
  const Scene scene = busy_scene(seed, painter.renderer);
  const Frame whole = render(scene, all_channels);
  for (const auto channel :
       {&Channels::color, &Channels::linear_color, &Channels::depth, &Channels::range,
        &Channels::normal, &Channels::object_id, &Channels::face_id}) {
    Channels alone;
    alone.*channel = true;
    check_same_buffers(render(scene, alone), whole);
  }
}

TEST_CASE("A view is the same alone as after others of a prepared scene") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  Scene scene = busy_scene(4001, painter.renderer);
  const Frame alone = render(scene, all_channels);
  scene.cameras.insert(scene.cameras.begin(), Camera{.position = Vec3(500, 20, -3)});

  const Control control;
  const PreparedScene prepared(scene, control);
  prepared.render(scene.cameras[0], all_channels, control);
  check_same_buffers(alone, prepared.render(scene.cameras[1], all_channels, control));
}

}  // namespace
}  // namespace lambert::pictures
