#include "renderer/scene/polygon.h"

#include <algorithm>

namespace lambert {
namespace {

/// Positive where a → b → c turns left.
double turn(const Vec2& a, const Vec2& b, const Vec2& c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool is_convex(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
               const Vec3& normal) {
  // Repeated corners make empty edges, which would hide the turn between their neighbours.
  Vec3 last_edge(0);
  for (std::size_t i = 0; i < 2 * face.size(); ++i) {
    const Vec3 edge = vertices[face[(i + 1) % face.size()]] - vertices[face[i % face.size()]];
    if (edge == Vec3(0)) continue;
    const double noise =
        1e-12 * largest(glm::abs(normal)) * largest(glm::abs(last_edge)) * largest(glm::abs(edge));
    if (glm::dot(glm::cross(last_edge, edge), normal) < -noise) return false;
    if (i >= face.size()) break;
    last_edge = edge;
  }
  return true;
}

/// Ear clipping (Meisters, "Polygons have ears", 1975): a corner that turns left and has no other
/// corner inside its triangle can be cut off.
class EarClipper {
 public:
  EarClipper(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
             const Vec3& normal) {
    // Dropping the normal's main axis is exact, so points on a line stay on it.
    const Vec3 size = glm::abs(normal);
    int axis = size.x > size.y ? 0 : 1;
    if (size.z > size[axis]) axis = 2;
    const auto count = static_cast<std::uint32_t>(face.size());
    for (std::uint32_t i = 0; i < count; ++i) {
      const Vec3& vertex = vertices[face[i]];
      const Vec2 point(vertex[(axis + 1) % 3], vertex[(axis + 2) % 3] * glm::sign(normal[axis]));
      corners_.push_back({point, (i + count - 1) % count, (i + 1) % count});
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      if (turn_at(i) <= 0) dents_.push_back(i);
    }
    std::ranges::sort(dents_, {}, [this](std::uint32_t i) { return corners_[i].point.x; });
  }

  void cut(std::span<glm::uvec3> triangles, const Control& control) {
    std::uint32_t at = 1;
    std::size_t tries = 0;
    for (std::size_t done = 0; done < triangles.size(); ++done) {
      // A polygon that crosses itself can run out of ears; then any corner has to do.
      for (std::size_t left = triangles.size() - done + 2; left > 0 && !is_ear(at); --left) {
        if (++tries % 256 == 0) control.check();
        at = corners_[at].next;
      }
      if (done % 256 == 255) control.check();
      Corner& ear = corners_[at];
      triangles[done] = {ear.previous, at, ear.next};
      corners_[ear.previous].next = ear.next;
      corners_[ear.next].previous = ear.previous;
      ear.cut = true;
      // Skipping a corner gives fatter triangles than fanning out from one.
      at = corners_[ear.next].next;
    }
  }

 private:
  struct Corner {
    Vec2 point;
    std::uint32_t previous;
    std::uint32_t next;
    bool cut = false;
  };

  double turn_at(std::uint32_t i) const {
    const Corner& corner = corners_[i];
    return turn(corners_[corner.previous].point, corner.point, corners_[corner.next].point);
  }

  bool is_ear(std::uint32_t i) const {
    const Vec2 a = corners_[corners_[i].previous].point;
    const Vec2 b = corners_[i].point;
    const Vec2 c = corners_[corners_[i].next].point;
    // A spike or a repeated corner encloses nothing. A corner on a straight edge must stay, since
    // a neighbouring face may meet it.
    if (turn(a, b, c) <= 0) return turn(a, b, c) == 0 && glm::dot(b - a, c - b) <= 0;

    const auto x_of = [this](std::uint32_t dent) { return corners_[dent].point.x; };
    const auto first = std::ranges::lower_bound(dents_, std::min({a.x, b.x, c.x}), {}, x_of);
    const auto last = std::ranges::upper_bound(dents_, std::max({a.x, b.x, c.x}), {}, x_of);
    return std::none_of(first, last, [&](std::uint32_t dent) {
      const Vec2 p = corners_[dent].point;
      // The bridge to a hole visits its two ends twice.
      if (corners_[dent].cut || p == a || p == b || p == c) return false;
      return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    });
  }

  std::vector<Corner> corners_;
  std::vector<std::uint32_t>
      dents_;  ///< The corners that can lie inside an ear, from left to right.
};

}  // namespace

Vec3 area_vector(std::span<const Vec3> vertices, std::span<const std::uint32_t> face) {
  const Vec3& first = vertices[face[0]];
  Vec3 sum(0);
  for (std::size_t i = 2; i < face.size(); ++i) {
    sum += glm::cross(vertices[face[i - 1]] - first, vertices[face[i]] - first);
  }
  return sum;
}

void cut_into_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> face,
                        std::span<glm::uvec3> triangles, const Control& control) {
  if (face.size() > 3) {
    const Vec3 normal = area_vector(vertices, face);
    if (!is_convex(vertices, face, normal)) {
      EarClipper(vertices, face, normal).cut(triangles, control);
      return;
    }
  }
  for (std::uint32_t i = 0; i < triangles.size(); ++i) triangles[i] = {0, i + 1, i + 2};
}

}  // namespace lambert
