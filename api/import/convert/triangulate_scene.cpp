#include "api/import/convert/triangulate_scene.h"

#include <algorithm>
#include <array>
#include <map>

#include "api/json/vocabulary.h"
#include "renderer/scene/layout.h"
#include "renderer/scene/tessellate.h"

namespace lambert {
namespace {

/// Triangles that the renderer has prepared, and where they go.
struct PlacedTriangles {
  const TriangleMesh& mesh;
  /// The mesh's own positions are floats. These, where there are any, are the exact ones.
  std::span<const Vec3> vertices;
  Mat4 to_world;
  Mat3 for_normals;
  bool reversed;
};

/// Gathers triangles into a mesh whose vertices each have one value of every attribute.
class PlainMeshBuilder {
 public:
  void add_triangle(const PlacedTriangles& source, std::size_t triangle) {
    for (const int corner : {0, source.reversed ? 2 : 1, source.reversed ? 1 : 2}) {
      add_corner(source, triangle, corner);
    }
  }
  std::shared_ptr<const Mesh> finish() { return std::make_shared<const Mesh>(std::move(mesh_)); }

 private:
  void add_corner(const PlacedTriangles& source, std::size_t triangle, int corner) {
    const TriangleMesh& from = source.mesh;
    const auto value = [&]<class T>(const CornerValues<T>& attribute) {
      return attribute.values.empty()
                 ? T(0)
                 : attribute.values[from.triangles_of(attribute)[triangle][corner]];
    };
    const std::uint32_t vertex = from.triangles[triangle][corner];
    const glm::vec3 normal = value(from.normals);
    const glm::vec2 uv = value(from.uvs);
    const Color color = value(from.colors);
    const auto [entry, is_new] = known_.try_emplace(
        {vertex, {normal.x, normal.y, normal.z, uv.x, uv.y, color.r, color.g, color.b}},
        mesh_.vertices.size());
    mesh_.corners.push_back(entry->second);
    if (!is_new) return;

    const Vec3 position =
        source.vertices.empty() ? Vec3(from.positions[vertex]) : source.vertices[vertex];
    mesh_.vertices.push_back(transform_point(source.to_world, position));
    mesh_.normals.values.emplace_back(unit_or_zero(source.for_normals * Vec3(normal)));
    if (!from.uvs.values.empty()) mesh_.uvs.values.push_back(uv);
    if (!from.colors.values.empty()) mesh_.colors.values.push_back(color);
  }

  Mesh mesh_;
  std::map<std::pair<std::uint32_t, std::array<float, 8>>, std::uint32_t> known_;
};

bool is_mirroring(const Mat4& transform) { return glm::determinant(Mat3(transform)) < 0; }

class SceneTriangulator {
 public:
  SceneTriangulator(const Scene& scene, const Control& control)
      : scene_(scene), control_(control), extent_(lay_out(scene, control).extent) {}

  Scene run(bool only_models, std::vector<std::string>& warnings) {
    Scene result = scene_;
    for (Camera& camera : result.cameras) fix_camera(camera);
    // The meshes that stay as they are keep the scene's convention, and the new ones follow it.
    if (!only_models) result.conventions.front_face = FrontFace::ccw;
    writes_clockwise_ = result.conventions.front_face == FrontFace::cw;

    for (const Object& object : scene_.objects) {
      control_.check();
      if (only_models && !std::holds_alternative<std::shared_ptr<const Model>>(object.shape)) {
        objects_.push_back(object);
      } else {
        std::visit([&](const auto& shape) { add(object, shape); }, object.shape);
      }
    }
    if (has_plane_) warnings.emplace_back("a plane has no edge, so it became a large square");
    if (one_sided_ != 0 && result.cull == Cull::none) {
      if (one_sided_ == objects_.size()) {
        result.cull = Cull::back;
      } else {
        warnings.emplace_back("a model has one-sided faces, which as meshes show both sides");
      }
    }
    result.objects = std::move(objects_);
    return result;
  }

 private:
  bool left_handed() const { return scene_.conventions.handedness == Handedness::left; }

  /// Framing depends on the kinds of shape, so the triangles would be framed differently.
  void fix_camera(Camera& camera) const {
    if (camera.position || camera.pose) return;
    const View view = resolve_camera(camera, scene_, extent_);
    camera.position = view.eye;
    if (!camera.look_at && !extent_.bounds.empty()) camera.look_at = extent_.bounds.center();
    camera.up = -view.axes[1];
  }

  void add_object(Object object, Shape shape) {
    object.shape = std::move(shape);
    object.transform = Mat4(1);
    objects_.push_back(std::move(object));
  }

  /// `clockwise` says how the front of a face runs, as the camera sees it.
  void add_mesh(const Object& object, const Mesh& mesh, bool clockwise) {
    // Near the origin, since only the normals and the cutting are wanted.
    const TriangleMesh triangles = triangulate(mesh, Mat4(Mat3(object.transform)), control_);
    // A normal that is found from the winding follows the right-hand rule.
    const bool faces_inward = mesh.normals.values.empty() && clockwise != left_handed();
    const PlacedTriangles source{triangles, mesh.vertices, object.transform,
                                 Mat3(faces_inward ? -1 : 1),
                                 clockwise != is_mirroring(object.transform)};
    PlainMeshBuilder builder;
    for (std::size_t i = 0; i < triangles.triangles.size(); ++i) builder.add_triangle(source, i);
    add_object(object, builder.finish());
  }

  void add(const Object& object, const std::shared_ptr<const Mesh>& mesh) {
    add_mesh(object, *mesh, scene_.conventions.front_face == FrontFace::cw);
  }

  /// Spheres and cylinders.
  template <class Round>
  void add(const Object& object, const Round& shape) {
    const int segments = shape.segments != 0 ? shape.segments : default_segments;
    add_mesh(object, tessellate(shape, segments, control_), left_handed());
  }

  void add(const Object& object, const Box& box) {
    add_mesh(object, tessellate(box), left_handed());
  }

  /// A square under the scene that reaches to within a pixel or so of the horizon.
  void add(const Object& object, const Plane& plane) {
    has_plane_ = true;
    const Mat4 frame = translation(plane.point) * Mat4(basis_around(unit_or_zero(plane.normal)));
    const Mat4 from_world = glm::inverse(object.transform * frame);
    Bounds seen = extent_.bounds;
    for (const Camera& camera : scene_.cameras) {
      seen.add(resolve_camera(camera, scene_, extent_).eye);
    }
    seen = transform_bounds(from_world, seen);
    const double size = std::max(largest(seen.size()), std::abs(seen.center().y));
    const double reach = std::min(500 * size, largest_number / 2);

    Mesh square{.corners = {0, 1, 2, 3}, .face_ends = {4}};
    for (const Vec2& side : {Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
      const Vec2 at = Vec2(seen.center().x, seen.center().z) + side * reach;
      square.vertices.push_back(transform_point(frame, {at.x, 0, at.y}));
      square.normals.values.emplace_back(plane.normal);
      square.uvs.values.emplace_back(at.x, -at.y);
    }
    add_mesh(object, square, left_handed());
  }

  void add(const Object& object, const std::shared_ptr<const Strokes>& strokes) {
    Strokes moved = *strokes;
    for (Vec3& vertex : moved.vertices) vertex = transform_point(object.transform, vertex);
    add_object(object, std::make_shared<const Strokes>(std::move(moved)));
  }

  void add(const Object& object, const std::shared_ptr<const Model>& model) {
    const auto piece = [&](const Model::Part& part, std::uint32_t offset) {
      Object result = object;
      result.transform *= part.transform;
      if (!object.material) result.material = {model, &model->materials[part.material + offset]};
      return result;
    };
    for (const Model::Part& part : model->parts) {
      const auto* shared = std::get_if<std::shared_ptr<const SharedMesh>>(&part.geometry);
      if (shared == nullptr) {
        add(piece(part, 0), std::get<std::shared_ptr<const Strokes>>(part.geometry));
        continue;
      }
      const TriangleMesh& mesh = (*shared)->triangles();
      const Mat4 to_world = object.transform * part.transform * (*shared)->to_source();
      // One-sided parts come from glTF, whose fronts are those of a right-handed space.
      const bool clockwise = left_handed() && part.one_sided;
      const PlacedTriangles source{mesh,
                                   {},
                                   to_world,
                                   glm::transpose(glm::inverse(Mat3(to_world))),
                                   (clockwise != writes_clockwise_) != is_mirroring(to_world)};
      std::map<std::uint32_t, PlainMeshBuilder> by_material;
      for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        by_material[mesh.materials.empty() ? 0 : mesh.materials[i]].add_triangle(source, i);
      }
      for (auto& [offset, builder] : by_material) add_object(piece(part, offset), builder.finish());
      if (part.one_sided) one_sided_ += by_material.size();
    }
  }

  const Scene& scene_;
  const Control& control_;
  Extent extent_;
  std::vector<Object> objects_;
  bool writes_clockwise_ = false;
  bool has_plane_ = false;
  std::size_t one_sided_ = 0;
};

}  // namespace

Scene triangulate_scene(const Scene& scene, const Control& control,
                        std::vector<std::string>& warnings) {
  return SceneTriangulator(scene, control).run(false, warnings);
}

Scene triangulate_models(const Scene& scene, const Control& control,
                         std::vector<std::string>& warnings) {
  const auto is_model = [](const Object& object) {
    return std::holds_alternative<std::shared_ptr<const Model>>(object.shape);
  };
  if (std::ranges::none_of(scene.objects, is_model)) return scene;
  return SceneTriangulator(scene, control).run(true, warnings);
}

}  // namespace lambert
