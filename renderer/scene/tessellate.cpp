#include "renderer/scene/tessellate.h"

#include <algorithm>

#include "renderer/base/portable_math.h"

namespace lambert {
namespace {

int bands_of(int segments) { return std::max(2, segments / 2); }

/// A circle of a surface of revolution, or a point where its radius is 0.
struct Ring {
  double radius;
  double height;
  Vec2 normal;  ///< Outward and upward.
  double v;
};

/// Builds a surface of revolution about y, with a meridian on +x. u runs counter-clockwise from −z
/// as seen from above, so that the middle of a texture faces +z.
class Lathe {
 public:
  Lathe(int segments, const Vec3& origin, const Mat3& axes)
      : segments_(segments), origin_(origin), axes_(axes) {
    for (int i = 0; i < segments; ++i) {
      const double degrees = 360.0 * i / segments;
      around_.emplace_back(cos_degrees(degrees), 0, -sin_degrees(degrees));
    }
  }

  /// From the bottom up.
  void add_side(const std::vector<Ring>& rings, const Control& control) {
    reserve_rings(rings.size());
    // The face that holds the seam runs past u = 1 instead of back to 0.
    const int after_seam = (segments_ + 3) / 4;
    const std::uint32_t first_vertex = mesh_.vertices.size();
    const std::uint32_t first_uv = mesh_.uvs.values.size();
    for (std::uint32_t top = 0; top < rings.size(); ++top) {
      control.check();
      add_ring(rings[top]);
      for (int k = 0; k <= segments_; ++k) {
        mesh_.uvs.values.emplace_back(static_cast<double>(after_seam + k) / segments_ - 0.25,
                                      rings[top].v);
      }
      for (int i = 0; top > 0 && i < segments_; ++i) {
        const int k = (i + segments_ - after_seam) % segments_;
        const auto corner = [&](std::uint32_t ring, int side) {
          add_corner(first_vertex + ring * segments_ + (i + side) % segments_,
                     first_uv + ring * (segments_ + 1) + k + side);
        };
        corner(top - 1, 0);
        if (rings[top - 1].radius > 0) corner(top - 1, 1);
        corner(top, 1);
        if (rings[top].radius > 0) corner(top, 0);
        mesh_.face_ends.push_back(mesh_.corners.size());
      }
    }
  }

  /// `facing` is 1 for up and −1 for down.
  void add_cap(double radius, double height, int facing) {
    const std::uint32_t first = add_ring({radius, height, Vec2(0, facing), 0});
    for (int step = 0; step < segments_; ++step) {
      const int i = facing > 0 ? step : segments_ - 1 - step;
      add_corner(first + i, mesh_.uvs.values.size());
      mesh_.uvs.values.emplace_back(Vec2(around_[i].x, -facing * around_[i].z) / 2.0 + 0.5);
    }
    mesh_.face_ends.push_back(mesh_.corners.size());
  }

  Mesh finish() && { return std::move(mesh_); }

 private:
  /// A vector that grows copies itself, and nothing can interrupt that.
  void reserve_rings(std::size_t rings) {
    const std::size_t points = rings * (segments_ + 1);
    mesh_.vertices.reserve(points);
    mesh_.normals.values.reserve(points);
    mesh_.uvs.values.reserve(points);
    mesh_.face_ends.reserve(points);
    mesh_.corners.reserve(4 * points);
    mesh_.uvs.indices.reserve(4 * points);
  }

  std::uint32_t add_ring(const Ring& ring) {
    const std::size_t first = mesh_.vertices.size();
    for (const Vec3& outward : around_) {
      mesh_.vertices.push_back(origin_ + axes_ * (outward * ring.radius + Vec3(0, ring.height, 0)));
      mesh_.normals.values.emplace_back(
          unit_or_zero(axes_ * (outward * ring.normal.x + Vec3(0, ring.normal.y, 0))));
    }
    return first;
  }

  void add_corner(std::uint32_t vertex, std::uint32_t uv) {
    mesh_.corners.push_back(vertex);
    mesh_.uvs.indices.push_back(uv);
  }

  int segments_;
  Vec3 origin_;
  Mat3 axes_;
  std::vector<Vec3> around_;
  Mesh mesh_;
};

}  // namespace

Mesh tessellate(const Sphere& sphere, int segments, const Control& control) {
  const int bands = bands_of(segments);
  std::vector<Ring> rings;
  for (int i = 0; i <= bands; ++i) {
    const double degrees = 180.0 * i / bands;
    const Vec2 normal(sin_degrees(degrees), -cos_degrees(degrees));
    rings.push_back({normal.x * sphere.radius, normal.y * sphere.radius, normal, degrees / 180});
  }
  Lathe lathe(segments, sphere.center, Mat3(1));
  lathe.add_side(rings, control);
  return std::move(lathe).finish();
}

Mesh tessellate(const Cylinder& cylinder, int segments, const Control& control) {
  const double height = glm::length(cylinder.top - cylinder.base);
  const Vec2 normal(height, cylinder.radius - cylinder.top_radius);
  Lathe lathe(segments, cylinder.base, basis_around((cylinder.top - cylinder.base) / height));
  lathe.add_side({{cylinder.radius, 0, normal, 0}, {cylinder.top_radius, height, normal, 1}},
                 control);
  if (cylinder.caps && cylinder.radius > 0) lathe.add_cap(cylinder.radius, 0, -1);
  if (cylinder.caps && cylinder.top_radius > 0) lathe.add_cap(cylinder.top_radius, height, 1);
  return std::move(lathe).finish();
}

Mesh tessellate(const Box& box) {
  // −x, +x, −y, +y, −z, +z, each from the corner that is its bottom left as seen from outside.
  Mesh mesh{.corners = {0, 4, 6, 2, 5, 1, 3, 7, 0, 1, 5, 4, 6, 7, 3, 2, 1, 0, 2, 3, 4, 5, 7, 6},
            .face_ends = {4, 8, 12, 16, 20, 24}};
  mesh.vertices.resize(8);
  for (int i = 0; i < 8; ++i) mesh.vertices[i] = Bounds{box.min, box.max}.corner(i);
  mesh.normals.values = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
  mesh.uvs.values = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  mesh.normals.indices.resize(24);
  mesh.uvs.indices.resize(24);
  for (std::uint32_t corner = 0; corner < 24; ++corner) {
    mesh.normals.indices[corner] = corner / 4;
    mesh.uvs.indices[corner] = corner % 4;
  }
  return mesh;
}

Mesh tessellate(const Plane& plane, const Vec3& center, double half_side) {
  const Mat3 axes = basis_around(unit_or_zero(plane.normal));
  const Vec3 middle = (center - plane.point) * axes;
  Mesh mesh{.corners = {0, 1, 2, 3}, .face_ends = {4}};
  for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
    const Vec2 uv = Vec2(middle.x, -middle.z) + corner * half_side;
    mesh.vertices.push_back(plane.point + axes * Vec3(uv.x, 0, -uv.y));
    mesh.uvs.values.emplace_back(uv);
  }
  return mesh;
}

int segments_used(int segments_asked, const Object& object, const Scene& scene) {
  const bool needs_vertices = scene.renderer == Renderer::radiosity ||
                              (scene.renderer == Renderer::zbuffer &&
                               object.shading.value_or(scene.shading) != Shading::phong);
  return segments_asked == 0 && needs_vertices ? default_segments : segments_asked;
}

std::uint64_t primitive_count(const Object& object, const Scene& scene) {
  const auto segments_of = [&](const auto& shape) -> std::uint64_t {
    return segments_used(shape.segments, object, scene);
  };
  return std::visit(Overloaded{
                        [&](const Sphere& sphere) -> std::uint64_t {
                          const std::uint64_t n = segments_of(sphere);
                          return n == 0 ? 1 : 2 * n * (bands_of(static_cast<int>(n)) - 1);
                        },
                        [&](const Cylinder& cylinder) -> std::uint64_t {
                          const std::uint64_t n = segments_of(cylinder);
                          const int rims =
                              (cylinder.radius > 0 ? 1 : 0) + (cylinder.top_radius > 0 ? 1 : 0);
                          return n == 0 ? 1 : rims * (cylinder.caps ? 2 * n - 2 : n);
                        },
                        [&](const Plane&) -> std::uint64_t {
                          return scene.renderer == Renderer::radiosity ? 2 : 1;
                        },
                        [](const Box&) -> std::uint64_t { return 12; },
                        [](const std::shared_ptr<const Strokes>& strokes) -> std::uint64_t {
                          return strokes->count();
                        },
                        [](const auto& mesh_or_model) -> std::uint64_t {
                          return mesh_or_model->triangle_count();
                        },
                    },
                    object.shape);
}

}  // namespace lambert
