#include "tests/reference/polygon.h"

#include <algorithm>
#include <numeric>

namespace lambert::reference {
namespace {

/// Whether the triangle can be cut off: it turns the polygon's way and holds no other corner.
bool is_ear(const Face& face, const std::array<std::size_t, 3>& ear,
            const std::vector<std::size_t>& outline) {
  const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
    const Vec3& start = face.corners[a].position;
    return glm::dot(face.normal,
                    glm::cross(face.corners[b].position - start, face.corners[c].position - start));
  };
  const auto is_inside = [&](std::size_t other) {
    return !std::ranges::contains(ear, other) && turn(ear[0], ear[1], other) >= 0 &&
           turn(ear[1], ear[2], other) >= 0 && turn(ear[2], ear[0], other) >= 0;
  };
  return turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(outline, is_inside);
}

void cut_into_triangles(Face& face) {
  std::vector<std::size_t> outline(face.corners.size());
  std::ranges::iota(outline, 0);
  std::size_t tip = 1;
  while (outline.size() >= 3 && tip <= outline.size()) {
    const std::size_t count = outline.size();
    const std::array ear{outline[tip - 1], outline[tip % count], outline[(tip + 1) % count]};
    if (is_ear(face, ear, outline)) {
      face.triangles.push_back(ear);
      std::erase(outline, ear[1]);
      tip = 1;
    } else {
      ++tip;
    }
  }
}

}  // namespace

Face make_face(const std::vector<Point>& corners) {
  Face face{.corners = corners, .triangles = {}};
  Vec3 twice_area(0);
  for (std::size_t i = 2; i < corners.size(); ++i) {
    twice_area += glm::cross(corners[i - 1].position - corners[0].position,
                             corners[i].position - corners[0].position);
  }
  if (twice_area == Vec3(0)) return face;
  face.normal = glm::normalize(twice_area);
  cut_into_triangles(face);
  return face;
}

}  // namespace lambert::reference
