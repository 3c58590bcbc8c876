#include "tests/reference/screen_weights.h"

#include <algorithm>

namespace lambert::reference {
namespace {

/// Weights on the screen are those in space times the corners' depths, normalised.
void weigh_affinely(Hit& hit, const Viewpoint& viewpoint) {
  if (viewpoint.is_parallel()) return;
  for (auto& [corner, weight] : hit.shares) {
    weight *= viewpoint.depth_of(corner.position) / viewpoint.depth_of(hit.position);
  }
}

/// Where a row crosses one of a polygon's edges.
struct Crossing {
  double x;
  Share start;
  Share end;
};

std::vector<Crossing> crossings_of_row(const Face& face, const Viewpoint& viewpoint, double y) {
  std::vector<Crossing> crossings;
  for (std::size_t i = 0; i < face.corners.size(); ++i) {
    const Point& start = face.corners[i];
    const Point& end = face.corners[(i + 1) % face.corners.size()];
    const Vec2 a = viewpoint.project(start.position);
    const Vec2 b = viewpoint.project(end.position);
    if ((a.y <= y) == (b.y <= y)) continue;
    const double along = (y - a.y) / (b.y - a.y);
    crossings.push_back({glm::mix(a.x, b.x, along), {start, 1 - along}, {end, along}});
  }
  std::ranges::sort(crossings, {}, &Crossing::x);
  return crossings;
}

void weigh_by_scanline(Hit& hit, const Face& face, const Viewpoint& viewpoint) {
  const Vec2 sample = viewpoint.project(hit.position);
  const std::vector<Crossing> crossings = crossings_of_row(face, viewpoint, sample.y);
  const auto right = std::ranges::upper_bound(crossings, sample.x, {}, &Crossing::x);
  if (right == crossings.begin() || right == crossings.end()) {
    weigh_affinely(hit, viewpoint);  // On the outline, where the two agree.
    return;
  }

  const Crossing& left = *std::prev(right);
  const double across = (sample.x - left.x) / (right->x - left.x);
  hit.shares = {left.start, left.end, right->start, right->end};
  for (std::size_t i = 0; i < 4; ++i) hit.shares[i].weight *= i < 2 ? 1 - across : across;
  turn_corner_normals(hit);
}

}  // namespace

void interpolate_on_screen(Hit& hit, const Viewpoint& viewpoint, Interpolation interpolation) {
  const auto* face = std::get_if<Face>(&hit.surface->shape);
  if (face == nullptr) return;
  if (interpolation == Interpolation::affine) weigh_affinely(hit, viewpoint);
  if (interpolation == Interpolation::scanline) weigh_by_scanline(hit, *face, viewpoint);
}

}  // namespace lambert::reference
