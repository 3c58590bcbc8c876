// Large JSON scenes: from their text to a finished PNG, against nlohmann_json's parsing alone.

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "api/job.h"
#include "bench/harness/meshes.h"
#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"

namespace lambert::bench {
namespace {

/// A list of numbers as Python's json module writes it. Doubles get about 17 digits, floats 8.
template <class Vector>
std::string json_row(const Vector& v) {
  std::string row;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<char, 32> digits{};
    row.append(axis == 0 ? "[" : ", ");
    row.append(digits.begin(), std::to_chars(digits.begin(), digits.end(), v[axis]).ptr);
  }
  return row + ']';
}

template <class Item>
std::string json_list(std::size_t count, Item item) {
  std::string list = "[";
  for (std::size_t i = 0; i < count; ++i) list.append(i == 0 ? "" : ", ").append(item(i));
  return list + ']';
}

template <class Vector>
std::string json_mesh(std::size_t triangles) {
  const Mesh mesh = knot_mesh(triangles);
  const auto vertex = [&](std::size_t i) { return json_row(Vector(mesh.vertices[i])); };
  const auto face = [&](std::size_t i) { return json_row(mesh.face(i)); };
  return R"([{"type": "mesh", "vertices": )" + json_list(mesh.vertices.size(), vertex) +
         R"(, "faces": )" + json_list(mesh.face_count(), face) + "}]";
}

/// Objects in a cube of 50 × 50 × 50 cells, each with a colour of its own.
template <class ShapeAt>
std::string json_crowd(std::size_t count, ShapeAt shape_at) {
  return json_list(count, [&](std::size_t i) {
    const glm::vec3 cell(glm::uvec3(i % 50, i / 50 % 50, i / 2500));
    return '{' + shape_at(cell) + R"(, "material": {"color": )" + json_row(cell / 50.0F) + "}}";
  });
}

std::string json_spheres(std::size_t count) {
  return json_crowd(count, [](const glm::vec3& cell) {
    return R"("type": "sphere", "radius": 0.4, "center": )" + json_row(cell);
  });
}

std::string json_boxes(std::size_t count) {
  return json_crowd(count, [](const glm::vec3& cell) {
    return R"("type": "box", "min": [0, 0, 0], "max": [0.5, 0.5, 0.5], )"
           R"("transform": {"rotate": [10, 20, 30], "translate": )" +
           json_row(cell) + '}';
  });
}

void time_json_scene(const std::string& row, const std::string& objects, Table& table) {
  std::string text = R"({"width": 1920, "height": 1080, "objects": )" + objects + '}';
  text.reserve(text.size() + Request::useful_spare_bytes);
  const Request request{.bytes = text, .spare_bytes = text.capacity() - text.size()};

  double parsing = infinity;
  for (int run = 0; run < 2; ++run) {
    nlohmann::json document;  // It is freed outside the timing.
    parsing = std::min(parsing, time_ms([&] { document = nlohmann::json::parse(text); }));
  }
  const double reading = best_ms([&] { read_job(request, Control()); });
  Report report;
  const double whole = best_ms([&] {
    Control control;
    report = run_job(read_job(request, control), control, [](const auto&, const auto&) {});
  });

  const int covered = nlohmann::json::parse(report.json)["views"][0]["covered_pixels"];
  if (!check(report.warnings.empty() && covered > 50'000, row + ": the objects are in view"))
    return;
  table.add({row, figure(static_cast<double>(text.size()) / 1e6), figure(parsing), figure(reading),
             figure(whole), ratio(parsing, whole)});
}

void run_json(Selection& rows) {
  Table table("JSON scenes, 1920×1080 (ms)", {"scene", "MB", "nlohmann_json parses", "we read",
                                              "we read, draw and encode", "as fast"});
  const auto offer = [&](const std::string& row, std::string (*objects)(std::size_t),
                         std::size_t count) {
    if (rows.wants(row)) time_json_scene(row, objects(count), table);
  };
  offer("mesh-100k", json_mesh<Vec3>, 100'000);
  offer("mesh-1m", json_mesh<Vec3>, 1'000'000);
  offer("mesh-1m-floats", json_mesh<glm::vec3>, 1'000'000);
  offer("boxes-10k", json_boxes, 10'000);
  offer("spheres-100k", json_spheres, 100'000);
}

const Topic json_topic("json", "Large JSON scenes against nlohmann_json's parsing", run_json);

}  // namespace
}  // namespace lambert::bench
