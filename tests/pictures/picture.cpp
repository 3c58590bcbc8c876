#include "tests/pictures/picture.h"

#include <sstream>

#include "api/job.h"
#include "renderer/render.h"
#include "tests/catch.h"
#include "tests/reference/reference.h"

namespace lambert::pictures {
namespace {

template <class T>
Triple three_from(const Buffer<T>& buffer, std::size_t first) {
  return triple(Vec3(buffer.at(first), buffer.at(first + 1), buffer.at(first + 2)));
}

void append_pixel(Frame& frame, const reference::Pixel& pixel, Quantize quantize) {
  // A level that is whole on paper must not be floored to the one below by a float's rounding.
  const double lift = quantize == Quantize::round ? 0.5 : 1e-4;
  for (int channel = 0; channel < frame.color_channels; ++channel) {
    frame.color.push_back(
        static_cast<std::uint8_t>(pixel.levels[channel] + (channel < 3 ? lift : 0.5)));
  }
  for (int i = 0; i < 3; ++i) frame.linear_color.push_back(static_cast<float>(pixel.linear[i]));
}

void append_geometry(Frame& frame, const reference::Geometry& geometry) {
  frame.depth.push_back(static_cast<float>(geometry.depth));
  frame.range.push_back(static_cast<float>(geometry.range));
  for (int i = 0; i < 3; ++i) frame.normal.push_back(static_cast<float>(geometry.normal[i]));
  frame.object_id.push_back(geometry.object_id);
  frame.face_id.push_back(geometry.face_id);
}

Picture draw_by_reference(const Scene& scene) {
  const reference::Oracle oracle(scene);
  Picture picture;
  picture.frame.width = scene.width;
  picture.frame.height = scene.height;
  picture.frame.color_channels = scene.transparent ? 4 : 3;
  for (const Place place : picture.places()) {
    append_pixel(picture.frame, oracle.pixel(place.x, place.y), scene.conventions.quantize);
    append_geometry(picture.frame, oracle.geometry(place.x, place.y));
  }
  return picture;
}

}  // namespace

bool Triple::operator==(const Triple& other) const {
  return glm::distance(Vec3(x, y, z), Vec3(other.x, other.y, other.z)) < 5e-5;
}

std::ostream& operator<<(std::ostream& out, const Triple& triple) {
  return out << '(' << triple.x << ", " << triple.y << ", " << triple.z << ')';
}

Triple Picture::color(Place place) const {
  return three_from(frame.linear_color, 3 * index(place));
}

Triple Picture::bytes(Place place) const {
  return three_from(frame.color, frame.color_channels * index(place));
}

Triple Picture::normal(Place place) const { return three_from(frame.normal, 3 * index(place)); }

std::vector<Place> Picture::places() const {
  std::vector<Place> all;
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) all.emplace_back(x, y);
  }
  return all;
}

int Picture::covered() const {
  return count([&](Place place) { return object(place) != 0; });
}

std::string Picture::covered_box() const {
  Place low(frame.width, frame.height);
  Place high(-1);
  for (const Place place : places()) {
    if (object(place) == 0) continue;
    low = glm::min(low, place);
    high = glm::max(high, place);
  }
  std::ostringstream text;
  text << low.x << '-' << high.x << ", " << low.y << '-' << high.y;
  return text.str();
}

int differing_pixels(const Picture& a, const Picture& b, int tolerance) {
  return a.count([&](Place place) {
    const Triple p = a.bytes(place);
    const Triple q = b.bytes(place);
    return largest(glm::abs(Vec3(p.x - q.x, p.y - q.y, p.z - q.z))) > tolerance;
  });
}

Scene scene_of(const std::string& members) {
  const std::string json = "{" + members + "}";
  return read_job({.bytes = json}, Control()).scene;
}

Scene chart(const std::string& members) {
  return scene_of(R"("width": 21, "height": 21,
      "camera": {"position": [0, 0, 10], "projection": "orthographic", "view_height": 21},)" +
                  members);
}

Scene pinhole(const std::string& members) {
  return scene_of(R"("width": 21, "height": 21,
      "camera": {"position": [0, 0, 0], "look_at": [0, 0, -10], "view_height": 21},)" +
                  members);
}

std::string rectangle(Vec2 low, Vec2 high, double z, const std::string& members) {
  std::ostringstream json;
  json.precision(12);
  const char* before = R"({"type": "polygon", "vertices": [)";
  for (const Vec2 corner : {low, Vec2(high.x, low.y), high, Vec2(low.x, high.y)}) {
    json << std::exchange(before, ", ") << '[' << corner.x << ", " << corner.y << ", " << z << ']';
  }
  json << (members.empty() ? "]" : "], ") << members << '}';
  return json.str();
}

std::string wall(double z, const std::string& members) {
  return rectangle({-12, -13}, {14, 11}, z, members);
}

std::string objects(const std::vector<std::string>& list) {
  std::string json;
  for (const std::string& object : list) json += (json.empty() ? "" : ", ") + object;
  return R"("objects": [)" + json + "]";
}

Picture Painter::draw(Scene scene) const {
  scene.renderer = renderer;
  return reference ? draw_by_reference(scene) : Picture{render(scene, all_channels)};
}

std::ostream& operator<<(std::ostream& out, const Painter& painter) {
  return out << (painter.reference ? "reference " : "")
             << (painter.traces() ? "ray tracer" : "Z-buffer");
}

Painter each_painter() { return each_painter_of(each_real_renderer().renderer); }

Painter each_painter_of(Renderer renderer) { return {renderer, GENERATE(0, 1) == 1}; }

Painter each_real_renderer() { return {GENERATE(Renderer::zbuffer, Renderer::raytrace), false}; }

}  // namespace lambert::pictures
