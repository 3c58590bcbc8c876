#include "tests/reference/surface.h"

#include <cmath>
#include <stdexcept>

#include "tests/reference/polygon.h"
#include "tests/reference/solids.h"

namespace lambert::reference {
namespace {

template <class T>
T value_at(const Attribute<T>& attribute, const Mesh& mesh, std::size_t corner, const T& fallback) {
  if (attribute.values.empty()) return fallback;
  return attribute
      .values[attribute.indices.empty() ? mesh.corners[corner] : attribute.indices[corner]];
}

/// The corners keep the normals that the mesh gives, which may be zero.
std::vector<Face> faces_as_given(const Mesh& mesh) {
  std::vector<Face> faces;
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    std::vector<Point> corners;
    for (std::size_t i = mesh.first_corner(face); i < mesh.first_corner(face + 1); ++i) {
      corners.push_back({mesh.vertices[mesh.corners[i]], value_at(mesh.normals, mesh, i, {}),
                         value_at(mesh.colors, mesh, i, Color(1)),
                         value_at(mesh.uvs, mesh, i, {})});
    }
    faces.push_back(make_face(corners));
  }
  return faces;
}

std::vector<Face> faces_of(const Mesh& mesh) {
  std::vector<Face> faces = faces_as_given(mesh);
  std::vector<std::vector<Vec3>> normals_around(mesh.vertices.size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    for (const std::uint32_t vertex : mesh.face(i))
      normals_around[vertex].push_back(faces[i].normal);
  }

  const double least_cosine = std::cos(glm::radians(mesh.crease_angle)) - 1e-12;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    for (std::size_t k = 0; k < faces[i].corners.size(); ++k) {
      Vec3& normal = faces[i].corners[k].normal;
      if (normal != Vec3(0)) continue;
      for (const Vec3& neighbour : normals_around[mesh.face(i)[k]]) {
        if (glm::dot(neighbour, faces[i].normal) >= least_cosine) normal += neighbour;
      }
    }
  }
  return faces;
}

/// A model holds triangles only, so each becomes a face.
Face face_of(const TriangleMesh& mesh, std::size_t triangle) {
  std::vector<Point> corners(3);
  for (int k = 0; k < 3; ++k) {
    const auto value = [&](const auto& attribute) {
      return attribute.values[mesh.triangles_of(attribute)[triangle][k]];
    };
    corners[k].position = mesh.positions[mesh.triangles[triangle][k]];
    corners[k].normal = value(mesh.normals);
    if (!mesh.colors.values.empty()) corners[k].color = value(mesh.colors);
    if (!mesh.uvs.values.empty()) corners[k].uv = value(mesh.uvs);
  }
  return make_face(corners);
}

/// Normals go by the inverse transpose, which also keeps a mirrored face's front outside.
Face moved(Face face, const Mat4& transform) {
  const Mat3 for_normals = glm::transpose(glm::inverse(Mat3(transform)));
  face.normal = glm::normalize(for_normals * face.normal);
  for (Point& corner : face.corners) {
    corner.position = transform * glm::dvec4(corner.position, 1);
    corner.normal = glm::normalize(for_normals * corner.normal);
  }
  return face;
}

/// Turns one object into surfaces.
class Lister {
 public:
  Lister(const Scene& scene, const Object& object, std::vector<Surface>& surfaces)
      : scene_(scene), object_(object), surfaces_(surfaces) {
    next_.material = object.material ? *object.material : Material{.color = Color(0.8F)};
    next_.shading = object.shading.value_or(scene.shading);
    next_.object_id = object.id;
    next_.model_matrix = Mat3(object.transform);
    next_.cast_shadows = object.cast_shadows;
  }

  void operator()(const Plane& plane) { add_exact(plane); }
  void operator()(const Box& box) { add_faces(box_faces(box)); }
  void operator()(const Sphere& sphere) { add_round(sphere); }
  void operator()(const Cylinder& cylinder) { add_round(cylinder); }

  void operator()(const std::shared_ptr<const Mesh>& mesh) {
    if (!object_.material && !mesh->colors.values.empty()) next_.material.color = Color(1);
    std::vector<Face> faces = faces_of(*mesh);
    const bool clockwise = scene_.conventions.front_face == FrontFace::cw;
    for (Face& face : faces) face.normal *= clockwise != left_handed() ? -1 : 1;
    add_faces(faces);
  }

  void operator()(const std::shared_ptr<const Model>& model) {
    for (const Model::Part& part : model->parts) add_part(*model, part);
  }

  void operator()(const std::shared_ptr<const Strokes>& /*strokes*/) {
    throw std::invalid_argument("the reference renderer draws no lines or points");
  }

 private:
  bool left_handed() const { return scene_.conventions.handedness == Handedness::left; }

  template <class Form>
  void add_exact(const Form& form) {
    next_.shape = Placed<Form>{form, glm::inverse(object_.transform)};
    surfaces_.push_back(next_);
  }

  template <class Form>
  void add_round(const Form& form) {
    const bool needs_vertices =
        scene_.renderer == Renderer::zbuffer && next_.shading != Shading::phong;
    if (form.segments > 0 || needs_vertices) {
      add_faces(round_faces(form, form.segments > 0 ? form.segments : 32));
    } else {
      add_exact(form);
    }
  }

  void add_faces(const std::vector<Face>& faces) {
    for (const Face& face : faces) {
      next_.shape = moved(face, object_.transform);
      surfaces_.push_back(next_);
      ++next_.face_id;
    }
  }

  void add_part(const Model& model, const Model::Part& part) {
    const SharedMesh& shared = *std::get<std::shared_ptr<const SharedMesh>>(part.geometry);
    const TriangleMesh& mesh = shared.triangles();
    next_.one_sided = part.one_sided;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
      Face face = moved(face_of(mesh, i), object_.transform * part.transform * shared.to_source());
      // A model that hides its backs still shows its outside to a left-handed camera.
      if (left_handed() && !part.one_sided) face.normal = -face.normal;
      const std::size_t material = part.material + (mesh.materials.empty() ? 0 : mesh.materials[i]);
      if (!object_.material) next_.material = model.materials[material];
      next_.face_id =
          static_cast<int>(part.first_face + (mesh.polygon_of.empty() ? i : mesh.polygon_of[i]));
      next_.shape = face;
      surfaces_.push_back(next_);
    }
  }

  const Scene& scene_;
  const Object& object_;
  std::vector<Surface>& surfaces_;
  Surface next_;
};

}  // namespace

std::vector<Surface> list_surfaces(const Scene& scene) {
  std::vector<Surface> surfaces;
  for (const Object& object : scene.objects)
    std::visit(Lister(scene, object, surfaces), object.shape);
  return surfaces;
}

}  // namespace lambert::reference
