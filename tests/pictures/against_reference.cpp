#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "renderer/render.h"
#include "tests/catch.h"
#include "tests/pictures/picture.h"
#include "tests/pictures/random_scene.h"
#include "tests/reference/reference.h"

namespace lambert::pictures {
namespace {

/// The Z-buffer snaps vertices to a grid, and floats round, so a pixel may be what the reference
/// has anywhere this near to its sample.
constexpr double leeway = 1.0 / 64;

/// A pixel's numbers, each over the error that is allowed in it.
using Readings = std::vector<double>;

Readings color_readings(const glm::dvec4& levels, const Vec3& linear) {
  constexpr double level = 0.55;  // Half a level of this is the rounding to a byte.
  constexpr double fine = 5e-4;
  return {levels.r / level, levels.g / level, levels.b / level, levels.a / level,
          linear.r / fine,  linear.g / fine,  linear.b / fine};
}

Readings geometry_readings(const reference::Geometry& seen) {
  const auto relative = [](double distance) { return std::log(std::min(distance, 1e30)) / 2e-5; };
  const Vec3 normal = seen.normal / 5e-4;
  return {relative(seen.depth),  relative(seen.range), normal.x, normal.y, normal.z,
          10.0 * seen.object_id, 10.0 * seen.face_id};
}

/// Whether each reading is within the range that `expected(shift)` takes round the sample.
template <class Expected>
bool is_explained(const Readings& actual, Expected expected) {
  Readings low = expected(Vec2(0));
  Readings high = low;
  const auto fits = [&] {
    for (std::size_t i = 0; i < actual.size(); ++i) {
      if (std::isnan(actual[i]) || actual[i] < low[i] - 1 || actual[i] > high[i] + 1) return false;
    }
    return true;
  };
  for (int step = 0; step < 81 && !fits(); ++step) {
    const Readings nearby = expected((Vec2(step % 9, step / 9) / 4.0 - 1.0) * leeway);
    std::ranges::transform(low, nearby, low.begin(), std::ranges::min);
    std::ranges::transform(high, nearby, high.begin(), std::ranges::max);
  }
  return fits();
}

bool color_is_right(const Scene& scene, const reference::Oracle& oracle, const Picture& picture,
                    Place place) {
  const Triple bytes = picture.bytes(place);
  const Triple linear = picture.color(place);
  const double lost = scene.conventions.quantize == Quantize::floor ? 0.5 : 0;
  const Readings actual = color_readings(
      {Vec3(bytes.x, bytes.y, bytes.z) + lost, scene.transparent ? picture.alpha(place) : 255},
      {linear.x, linear.y, linear.z});
  return is_explained(actual, [&](const Vec2& shift) {
    const reference::Pixel pixel = oracle.pixel(place.x, place.y, shift);
    return color_readings(pixel.levels, pixel.linear);
  });
}

/// The scene format numbers the faces of meshes and models only.
bool has_face_numbers(const Scene& scene, int object_id) {
  const auto object = std::ranges::find(scene.objects, object_id, &Object::id);
  return object == scene.objects.end() ||
         std::visit([](const auto& shape) { return requires { shape.get(); }; }, object->shape);
}

bool geometry_is_right(const Scene& scene, const reference::Oracle& oracle, const Picture& picture,
                       Place place) {
  const auto readings = [&](reference::Geometry seen) {
    if (!has_face_numbers(scene, seen.object_id)) seen.face_id = 0;
    return geometry_readings(seen);
  };
  const Triple normal = picture.normal(place);
  const Readings actual = readings({picture.depth(place),
                                    picture.range(place),
                                    {normal.x, normal.y, normal.z},
                                    picture.object(place),
                                    picture.face(place)});
  return is_explained(actual, [&](const Vec2& shift) {
    return readings(oracle.geometry(place.x, place.y, shift));
  });
}

void describe(std::ostream& text, const reference::Oracle& oracle, const Picture& picture,
              Place place) {
  const reference::Geometry seen = oracle.geometry(place.x, place.y);
  text << "at " << place.x << ',' << place.y << " object " << picture.object(place) << '/'
       << seen.object_id << " face " << picture.face(place) << '/' << seen.face_id << " depth "
       << picture.depth(place) << '/' << seen.depth << " normal " << picture.normal(place) << '/'
       << triple(seen.normal) << " colour " << picture.color(place) << '/'
       << triple(oracle.pixel(place.x, place.y).linear) << '\n';
}

/// Shifting the sample cannot explain a face that snapping has widened, nor a shadow ray that
/// grazes its own face. About one scene in twenty has such a pixel.
constexpr int most_strays = 2;

/// Empty, unless the reference leaves more pixels unexplained: then their values and its own.
std::string faults(const Scene& scene, const Picture& picture, const std::vector<Place>& places) {
  const reference::Oracle oracle(scene);
  std::ostringstream text;
  int found = 0;
  for (const Place place : places) {
    if (geometry_is_right(scene, oracle, picture, place) &&
        color_is_right(scene, oracle, picture, place)) {
      continue;
    }
    describe(text, oracle, picture, place);
    if (++found > most_strays) return text.str();
  }
  return "";
}

std::string faults(const Scene& scene, const Picture& picture) {
  return faults(scene, picture, picture.places());
}

/// LAMBERT_TEST_SCENES asks for a longer search.
int scene_count() {
  const char* asked = secure_getenv("LAMBERT_TEST_SCENES");
  return asked != nullptr ? std::stoi(asked) : 60;
}

TEST_CASE("Every pixel of a random scene is the reference's") {
  const Painter painter = each_real_renderer();
  CAPTURE(painter);
  const int seed = GENERATE(range(0, scene_count()));
  CAPTURE(seed);
  const Scene scene = random_scene(seed, painter.renderer);
  const std::string found = faults(scene, painter.draw(scene));
  INFO(found);
  CHECK(found.empty());
}

TEST_CASE("Large pictures of crowded scenes have the reference's pixels") {
  const Painter painter = each_real_renderer();
  const int seed = GENERATE(range(5000, 5000 + scene_count() / 10));
  CAPTURE(painter, seed);
  Dice dice(seed);
  Scene scene = random_scene(seed, painter.renderer);
  const auto size = dice.one_of<Place>({{701, 523}, {8192, 41}, {33, 4099}});
  scene.width = size.x;
  scene.height = size.y;
  scene.cameras[0].fov_axis = size.x > size.y ? FovAxis::x : FovAxis::y;
  scene.objects.push_back({.shape = std::make_shared<const Mesh>(lumpy_ball(dice, 50)), .id = 200});
  for (int id = 201; id < 500; ++id) {
    const Vec3 center = dice.in_cube(-2, 2);
    const auto shape = dice.one_of<Shape>({Sphere{center, 0.08}, Box{center, center + 0.1}});
    scene.objects.push_back({.shape = shape, .id = id});
  }

  std::vector<Place> places(600);
  for (Place& place : places) place = Place{dice.below(size.x), dice.below(size.y)};
  const std::string found = faults(scene, painter.draw(scene), places);
  INFO(found);
  CHECK(found.empty());
}

TEST_CASE("The comparison with the reference notices a small mistake") {
  const Scene scene = random_scene(1, Renderer::raytrace);
  Scene wrong = scene;
  SECTION("in the light") { wrong.ambient += 0.005F; }
  SECTION("in the view") { wrong.cameras[0].fov *= 1.002; }
  CHECK_FALSE(faults(scene, Painter{Renderer::raytrace}.draw(wrong)).empty());
}

TEST_CASE("The two renderers find the same depths") {
  const int seed = GENERATE(range(1000, 1000 + scene_count()));
  CAPTURE(seed);
  Scene scene = random_scene(seed, Renderer::zbuffer);
  scene.width *= 4;
  scene.height *= 4;
  // These would give the Z-buffer other shapes, and other holes.
  for (Object& object : scene.objects) object.shading = Shading::phong;
  scene.conventions.interpolation = Interpolation::perspective;

  const Frame drawn = render(scene, {.depth = true, .object_id = true, .face_id = true});
  scene.renderer = Renderer::raytrace;
  const Frame traced = render(scene, {.depth = true, .object_id = true, .face_id = true});
  std::size_t other_faces = 0;
  std::size_t other_depths = 0;
  for (std::size_t i = 0; i < drawn.depth.size(); ++i) {
    if (drawn.object_id[i] != traced.object_id[i] || drawn.face_id[i] != traced.face_id[i]) {
      ++other_faces;
    } else if (drawn.depth[i] != traced.depth[i]) {
      ++other_depths;
    }
  }
  // They may part only where a sample lies on an edge.
  CHECK(other_faces + other_depths <= 2 + traced.covered_pixels / 500);
}

}  // namespace
}  // namespace lambert::pictures
