#include "renderer/scene/layout.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

/// An eye may be this many times farther from the origin than from an object. Rounding then moves
/// the object by 2⁻¹⁴ of its distance, which is a fraction of a pixel.
constexpr double most_remoteness = 1024;

/// How far a box reaches from a point, along any axis.
double reach_of(const Bounds& box, const Vec3& from) {
  return largest(glm::max(box.max - from, from - box.min));
}

Vec3 on_grid(const Vec3& point, double step) { return glm::round(point / step) * step; }

/// An upper bound on how much a matrix lengthens any vector (Gershgorin's, on MᵀM). It is exact
/// for a rotation after a scaling.
double greatest_stretch(const Mat3& m) {
  const Mat3 gram = glm::transpose(m) * m;
  return std::sqrt(largest(glm::abs(gram[0]) + glm::abs(gram[1]) + glm::abs(gram[2])));
}

/// Calls `ball(center, radius, bounds)` for balls that together hold a finite object.
template <class Visit>
void for_each_ball(const Object& object, Visit ball) {
  const Mat4& transform = object.transform;
  const auto point = [&](const Mat4& matrix, const Vec3& local) {
    const Vec3 world = transform_point(matrix, local);
    ball(world, 0.0, Bounds{world, world});
  };
  // The unit ball or disc under `axes`: its reach along each world axis is that row's length.
  const auto round = [&](const Vec3& center, const Mat3& axes) {
    const Vec3 world = transform_point(transform, center);
    const Mat3 moved = Mat3(transform) * axes;
    const Vec3 half = glm::sqrt(moved[0] * moved[0] + moved[1] * moved[1] + moved[2] * moved[2]);
    ball(world, greatest_stretch(moved), Bounds{world - half, world + half});
  };
  const auto strokes = [&](const Mat4& matrix, const Strokes& shape) {
    for (const Vec3& vertex : shape.vertices) point(matrix, vertex);
  };
  const auto model_part = [&](const Model::Part& part) {
    const auto* mesh = std::get_if<0>(&part.geometry);
    if (mesh == nullptr) return strokes(transform * part.transform, *std::get<1>(part.geometry));
    const Bounds& bounds = (*mesh)->bounds();
    if (bounds.empty()) return;
    const Mat4 matrix = transform * part.transform * (*mesh)->to_source();
    ball(transform_point(matrix, bounds.center()), (*mesh)->radius() * greatest_stretch(matrix),
         transform_bounds(matrix, bounds));
  };
  std::visit(Overloaded{
                 [](const Plane&) {},
                 [&](const Sphere& sphere) { round(sphere.center, Mat3(sphere.radius)); },
                 [&](const Box& box) {
                   for (int i = 0; i < 8; ++i) point(transform, Bounds{box.min, box.max}.corner(i));
                 },
                 [&](const Cylinder& cylinder) {
                   Mat3 disc = basis_around(unit_or_zero(cylinder.top - cylinder.base));
                   disc[1] = Vec3(0);
                   round(cylinder.base, disc * cylinder.radius);
                   round(cylinder.top, disc * cylinder.top_radius);
                 },
                 [&](const std::shared_ptr<const Mesh>& mesh) {
                   std::vector<bool> seen(mesh->vertices.size());
                   for (const std::uint32_t vertex : mesh->corners) {
                     if (!seen[vertex]) point(transform, mesh->vertices[vertex]);
                     seen[vertex] = true;
                   }
                 },
                 [&](const std::shared_ptr<const Model>& model) {
                   std::ranges::for_each(model->parts, model_part);
                 },
                 [&](const std::shared_ptr<const Strokes>& shape) { strokes(transform, *shape); },
             },
             object.shape);
}

template <class Key>
double median(std::vector<Bounds>& boxes, Key key) {
  const auto middle = boxes.begin() + std::ssize(boxes) / 2;
  std::ranges::nth_element(boxes, middle, {}, key);
  return key(*middle);
}

/// Near the typical object, so that a huge floor or a far moon does not draw it away. It lies on a
/// coarse grid, which leaves an ordinary scene exactly where it is.
Vec3 origin_among(std::vector<Bounds> boxes) {
  const auto size_of = [](const Bounds& box) { return largest(box.size()); };
  // Of an even number, the largest object abstains.
  if (boxes.size() % 2 == 0) boxes.erase(std::ranges::max_element(boxes, {}, size_of));
  Vec3 center;
  for (int axis = 0; axis < 3; ++axis) {
    center[axis] = median(boxes, [axis](const Bounds& box) { return box.center()[axis]; });
  }
  const double spread = median(boxes, [&](const Bounds& box) { return reach_of(box, center); });
  return on_grid(center, 4 * power_of_two_above(spread));
}

Vec3 origin_on_a_plane(const Scene& scene) {
  for (const Object& object : scene.objects) {
    if (const auto* plane = std::get_if<Plane>(&object.shape)) {
      return transform_point(object.transform, plane->point);
    }
  }
  return Vec3(0);
}

}  // namespace

Layout lay_out(const Scene& scene, const Control& control) {
  std::vector<Bounds> boxes(scene.objects.size());
  const auto for_each_object = [&](auto body) {
    parallel_ranges(boxes.size(), 1 + boxes.size() / 64, control, [&](auto begin, auto end) {
      for (std::size_t i = begin; i < end; ++i) body(i);
    });
  };
  for_each_object([&](std::size_t i) {
    Bounds all;
    for_each_ball(scene.objects[i], [&](const Vec3&, double, const Bounds& box) { all.add(box); });
    boxes[i] = all;
  });
  Layout layout;
  Extent& extent = layout.extent;
  for (const Bounds& box : boxes) extent.bounds.add(box);
  if (extent.bounds.empty()) return {.extent = {}, .origin = origin_on_a_plane(scene)};

  const Vec3 center = extent.bounds.center();
  std::vector<double> radii(boxes.size());
  for_each_object([&](std::size_t i) {
    double farthest = 0;
    for_each_ball(scene.objects[i], [&](const Vec3& at, double radius, const Bounds&) {
      farthest = std::max(farthest, glm::length(at - center) + radius);
    });
    radii[i] = farthest;
  });
  extent.radius = std::min(std::ranges::max(radii), glm::length(extent.bounds.size()) / 2);

  std::erase_if(boxes, [](const Bounds& box) { return box.empty(); });
  layout.origin = origin_among(boxes);
  // A box reaches at least half its size from any eye.
  std::ranges::copy_if(boxes, std::back_inserter(layout.outliers), [&](const Bounds& box) {
    return reach_of(box, layout.origin) > most_remoteness * largest(box.size()) / 2;
  });
  // About a thousand units across leaves the most room for the squared areas of tiny triangles.
  layout.scale = 1024 / power_of_two_above(extent.radius);
  return layout;
}

Layout layout_for(const Camera& camera, const Scene& scene, const Layout& typical) {
  const Vec3 eye = resolve_camera(camera, scene, typical.extent).eye;
  double nearest = infinity;
  for (const Bounds& box : typical.outliers) nearest = std::min(nearest, reach_of(box, eye));
  const bool remote = largest(glm::abs(eye - typical.origin)) > most_remoteness * nearest;
  // The grid lets the views around one outlier share their origin.
  return {.extent = typical.extent,
          .origin = remote ? on_grid(eye, 16 * power_of_two_above(nearest)) : typical.origin,
          .scale = typical.scale};
}

}  // namespace lambert
