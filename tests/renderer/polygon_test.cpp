#include "renderer/scene/polygon.h"

#include <rapidcheck.h>

#include <algorithm>
#include <numeric>

#include "renderer/base/portable_math.h"
#include "renderer/scene/tessellate.h"
#include "tests/catch.h"

namespace lambert {
namespace {

/// By the shoelace formula.
double signed_area(const std::vector<Vec3>& outline) {
  double sum = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    sum += glm::cross(outline[i], outline[(i + 1) % outline.size()]).z / 2;
  }
  return sum;
}

/// Triangles that overlap or stray outside add up to more than the polygon.
double area_of_pieces(const std::vector<Vec3>& outline, const Mat4& transform = Mat4(1)) {
  std::vector<Vec3> moved = outline;
  for (Vec3& vertex : moved) vertex = transform_point(transform, vertex);
  std::vector<std::uint32_t> face(outline.size());
  std::ranges::iota(face, 0);
  std::vector<glm::uvec3> triangles(face.size() - 2);
  cut_into_triangles(moved, face, triangles, Control());
  double sum = 0;
  for (const glm::uvec3& t : triangles) {
    sum += std::abs(signed_area({outline[t.x], outline[t.y], outline[t.z]}));
  }
  return sum;
}

TEST_CASE("Concave polygons are cut into triangles that tile them") {
  CHECK(rc::check("stars in any plane", [] {
    const int corners = *rc::gen::inRange(4, 60);
    std::vector<Vec3> star(corners);
    for (int i = 0; i < corners; ++i) {
      const double angle = 360.0 * i / corners;
      star[i] = Vec3(cos_degrees(angle), sin_degrees(angle), 0) * double(*rc::gen::inRange(1, 9));
    }
    const Mat4 turn = rotation({1, 2, 3}, *rc::gen::inRange(0, 360));
    RC_ASSERT(std::abs(area_of_pieces(star, turn) - signed_area(star)) < 1e-9);
  }));
  CHECK(rc::check("skylines, with repeated corners and corners on straight edges", [] {
    const int columns = *rc::gen::inRange(1, 20);
    std::vector<Vec3> skyline{{0, 0, 0}, {columns, 0, 0}};
    for (int x = columns; x > 0; --x) {
      const int height = *rc::gen::inRange(1, 4);
      skyline.insert(skyline.end(), {{x, height, 0}, {x - 1, height, 0}});
    }
    std::ranges::rotate(skyline, skyline.begin() + *rc::gen::inRange(0, 2 * columns));
    RC_ASSERT(area_of_pieces(skyline) == signed_area(skyline));
  }));
}

TEST_CASE("A hole that is bridged to the outline stays empty") {
  CHECK(area_of_pieces({{0, 0, 0},
                        {4, 0, 0},
                        {4, 4, 0},
                        {0, 4, 0},
                        {0, 0, 0},
                        {1, 1, 0},
                        {1, 3, 0},
                        {3, 3, 0},
                        {3, 1, 0},
                        {1, 1, 0}}) == 12);
}

TEST_CASE("Tessellated shapes are closed, face outward, and have the triangles announced") {
  const auto volume_of = [](const Mesh& mesh) {
    double volume = 0;
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      // Seen from a point outside, a gap would change the sum.
      const Vec3 from_afar = mesh.vertices[mesh.face(face)[0]] - Vec3(7, 8, 9);
      volume += glm::dot(from_afar, area_vector(mesh.vertices, mesh.face(face))) / 6;
    }
    return volume;
  };
  const Sphere octahedron{{1, 2, 3}, 1, 4};
  const Cylinder prism{{0, 0, 0}, {1, 2, 2}, 1, 1, true, 4};
  const Cylinder pyramid{{0, 0, 0}, {3, 0, 0}, 1, 0, true, 4};
  const Box box{{1, 1, 1}, {2, 3, 4}};
  for (const auto& [shape, mesh, volume] : std::vector<std::tuple<Shape, Mesh, double>>{
           {octahedron, tessellate(octahedron, 4), 4.0 / 3},
           {prism, tessellate(prism, 4), 6},
           {pyramid, tessellate(pyramid, 4), 2},
           {box, tessellate(box), 6}}) {
    CHECK(volume_of(mesh) == Approx(volume));
    CHECK(mesh.triangle_count() == primitive_count(Object{shape}, Scene{}));
  }
}

TEST_CASE("Tessellation stops when its job is cancelled") {
  Control control;
  control.cancel();
  CHECK_THROWS_AS(tessellate(Sphere{}, 4096, control), Stopped);
}

}  // namespace
}  // namespace lambert
