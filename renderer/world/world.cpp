#include "renderer/world/world.h"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>

#include "renderer/base/parallel.h"
#include "renderer/scene/tessellate.h"
#include "renderer/world/place.h"

namespace lambert {
namespace {

/// A tree's leaves are addressed with this many bits.
constexpr std::uint64_t max_primitives = 1U << 27;

}  // namespace

class World::Builder {
 public:
  Builder(World& world, const Control& control)
      : world_(world), scene_(world.scene()), control_(control) {}

  void build() {
    world_.bodies_.reserve(scene_.objects.size());
    for (const Object& object : scene_.objects) {
      if (world_.bodies_.size() % 1024 == 0) control_.check();
      std::visit([&](const auto& shape) { add(object, shape); }, object.shape);
    }
    triangulate_meshes();
    index_bodies();
  }

 private:
  struct PendingMesh {
    const Object* object;
    std::size_t body;
  };

  Body begin(const Object& object, const Mat4& transform) const {
    Body body;
    body.object_id = object.id;
    body.shading = object.shading.value_or(scene_.shading);
    body.cull = scene_.cull;
    body.casts_shadows = object.cast_shadows;
    body.mirrored = glm::determinant(Mat3(transform)) < 0;
    if (scene_.mistakes.normals_by_model_matrix) {
      // M·Mᵀ takes the right normal, M⁻ᵀ·n, to M·n.
      const Mat3 model(object.transform);
      body.normal_mistake = &world_.normal_mistakes_.emplace_back(model * glm::transpose(model));
    }
    return body;
  }

  void finish(Body body, std::uint64_t primitives) {
    if (primitives == 0) return;
    if (world_.primitive_count_ + primitives > max_primitives) {
      throw std::length_error("a scene can hold at most 134,217,728 triangles");
    }
    body.first_primitive = world_.primitive_count_;
    body.primitive_count = static_cast<std::int32_t>(primitives);
    world_.primitive_count_ += body.primitive_count;
    world_.has_holes_ |= body.has_holes;
    world_.bodies_.push_back(body);
  }

  /// Instances share their materials, which are therefore found by address.
  void paint(Body& body, std::span<const Material> materials) {
    const auto [entry, is_new] = known_materials_.try_emplace(materials.data());
    Palette& palette = entry->second;
    if (is_new) {
      palette.first = static_cast<std::int32_t>(world_.materials_.size());
      for (const Material& material : materials) {
        const Paint& added = world_.materials_.emplace_back(material, scene_);
        palette.textured |= added.textured();
        palette.has_holes |= added.has_holes();
      }
    }
    body.material = palette.first;
    body.textured = palette.textured;
    body.has_holes = palette.has_holes;
  }

  void paint(Body& body, const Object& object, bool has_vertex_colors) {
    static const Material white;
    static const Material grey{.color = Color(0.8F)};
    const Material* fallback = has_vertex_colors ? &white : &grey;
    paint(body, {object.material ? object.material.get() : fallback, 1});
  }

  void add_mesh(const Object& object, bool clockwise, bool has_vertex_colors) {
    const std::uint64_t triangles = lambert::primitive_count(object, scene_);
    if (triangles == 0) return;
    Body body = begin(object, object.transform);
    body.clockwise = clockwise;
    paint(body, object, has_vertex_colors);
    pending_.push_back({&object, world_.bodies_.size()});
    finish(body, triangles);
  }

  template <class Exact>
  void add_exact(const Object& object, const Exact& shape) {
    Body body = begin(object, object.transform);
    place(body, world_.layout_.to_render(object.transform), shape);
    paint(body, object, false);
    finish(body, body.primitive_count);
  }

  void add_strokes(Body body, const Strokes& strokes, const Mat4& transform) {
    body.kind = BodyKind::strokes;
    body.strokes = &strokes;
    body.strokes_to_render =
        &world_.stroke_transforms_.emplace_back(world_.layout_.to_render(transform));
    finish(body, strokes.count());
  }

  bool left_handed() const { return scene_.conventions.handedness == Handedness::left; }

  void add(const Object& object, const Plane& plane) {
    if (scene_.renderer != Renderer::radiosity) {
      add_exact(object, plane);
      return;
    }
    // A room of planes must stay closed, so each is cut wide enough to reach the others.
    const Vec3 normal = unit_or_zero(plane.normal * glm::inverse(Mat3(object.transform)));
    const Vec3 offset = transform_point(object.transform, plane.point) - scene_center();
    plane_reach_ = std::max(plane_reach_, 1.1 * std::abs(glm::dot(normal, offset)));
    add_mesh(object, false, false);
  }

  Vec3 scene_center() const {
    const Bounds& bounds = world_.layout_.extent.bounds;
    return bounds.empty() ? world_.layout_.origin : bounds.center();
  }

  Mesh cut_plane(const Object& object, const Plane& plane) const {
    const Mat4 inverse = glm::inverse(object.transform);
    const double reach = std::max(3 * world_.layout_.extent.radius, plane_reach_);
    const Vec3 stretch(glm::length(inverse[0]), glm::length(inverse[1]), glm::length(inverse[2]));
    return tessellate(plane, transform_point(inverse, scene_center()),
                      (reach > 0 ? reach : 10) * largest(stretch));
  }

  void add(const Object& object, const Box& /*box*/) { add_mesh(object, false, false); }

  template <class SphereOrCylinder>
  void add(const Object& object, const SphereOrCylinder& shape) {
    if (segments_used(shape.segments, object, scene_) == 0) {
      add_exact(object, shape);
    } else {
      add_mesh(object, false, false);
      world_.bodies_.back().rounded = scene_.renderer == Renderer::radiosity && shape.segments == 0;
    }
  }

  void add(const Object& object, const std::shared_ptr<const Mesh>& mesh) {
    // A left-handed camera sees every winding reversed.
    const bool clockwise = (scene_.conventions.front_face == FrontFace::cw) != left_handed();
    add_mesh(object, clockwise, !mesh->colors.values.empty());
  }

  void add(const Object& object, const std::shared_ptr<const Strokes>& strokes) {
    Body body = begin(object, object.transform);
    paint(body, object, !strokes->colors.empty());
    add_strokes(body, *strokes, object.transform);
  }

  void add(const Object& object, const std::shared_ptr<const Model>& model) {
    for (const Model::Part& part : model->parts) {
      const Mat4 transform = object.transform * part.transform;
      Body body = begin(object, transform);
      body.first_face = part.first_face;
      body.own_materials = !object.material && !model->materials.empty();
      const auto* mesh = std::get_if<0>(&part.geometry);
      if (body.own_materials) {
        paint(body, model->materials);
        body.material += static_cast<std::int32_t>(part.material);
      } else {
        paint(body, object,
              mesh != nullptr ? !(*mesh)->triangles().colors.values.empty()
                              : !std::get<1>(part.geometry)->colors.empty());
      }
      if (mesh == nullptr) {
        add_strokes(body, *std::get<1>(part.geometry), transform);
      } else {
        if (part.one_sided && body.cull == Cull::none) body.cull = Cull::back;
        body.clockwise = left_handed() && !part.one_sided;
        add_instance(body, **mesh, transform);
      }
    }
  }

  void add_instance(Body body, const SharedMesh& mesh, const Mat4& transform) {
    // Files hide a node by scaling it to nothing.
    if (glm::determinant(Mat3(transform)) == 0) return;
    body.kind = BodyKind::instance;
    body.shared = &mesh;
    body.mesh = &mesh.triangles();
    place(body, world_.layout_.to_render(transform) * mesh.to_source(), mesh.bounds());
    finish(body, body.mesh->triangles.size());
  }

  TriangleMesh triangulate_object(const Object& object) const {
    const Mat4 to_render = world_.layout_.to_render(object.transform);
    const auto from_round = [&](const auto& shape) {
      const int segments = segments_used(shape.segments, object, scene_);
      return triangulate(tessellate(shape, segments, control_), to_render, control_);
    };
    if (const auto* sphere = std::get_if<Sphere>(&object.shape)) return from_round(*sphere);
    if (const auto* cylinder = std::get_if<Cylinder>(&object.shape)) return from_round(*cylinder);
    if (const auto* box = std::get_if<Box>(&object.shape)) {
      return triangulate(tessellate(*box), to_render, control_);
    }
    if (const auto* plane = std::get_if<Plane>(&object.shape)) {
      return triangulate(cut_plane(object, *plane), to_render, control_);
    }
    return triangulate(*std::get<std::shared_ptr<const Mesh>>(object.shape), to_render, control_);
  }

  void triangulate_meshes() {
    world_.meshes_.resize(pending_.size());
    parallel_ranges(pending_.size(), 1 + pending_.size() / 64, control_, [&](auto first, auto end) {
      for (std::size_t i = first; i < end; ++i) {
        world_.meshes_[i] = triangulate_object(*pending_[i].object);
        world_.bodies_[pending_[i].body].mesh = &world_.meshes_[i];
      }
    });
  }

  /// No entry may span more than a few bodies, even where tiny ones follow a huge one.
  void index_bodies() {
    const std::vector<Body>& bodies = world_.bodies_;
    world_.body_index_shift_ = bodies.size() <= 16 ? 30 : 3;
    if (bodies.size() > static_cast<std::size_t>(world_.primitive_count_) / 8) {
      world_.body_index_shift_ = 0;
    }
    std::uint32_t body = 0;
    for (std::int32_t primitive = 0; primitive < world_.primitive_count_;
         primitive += 1 << world_.body_index_shift_) {
      while (!bodies[body].holds(primitive)) ++body;
      world_.body_index_.push_back(body);
    }
  }

  struct Palette {
    std::int32_t first = 0;
    bool textured = false;
    bool has_holes = false;
  };

  World& world_;
  const Scene& scene_;
  const Control& control_;
  std::vector<PendingMesh> pending_;
  double plane_reach_ = 0;
  std::unordered_map<const Material*, Palette> known_materials_;
};

WorldTriangle World::triangle(std::int32_t primitive) const {
  const Body& body = body_of(primitive);
  const TriangleMesh& mesh = *body.mesh;
  const std::int32_t own = primitive - body.first_primitive;
  const bool by_face = body.own_materials && !mesh.materials.empty();
  WorldTriangle result{
      {}, body.material + static_cast<std::int32_t>(by_face ? mesh.materials[own] : 0)};
  for (int k = 0; k < 3; ++k) {
    const glm::vec3& position = mesh.positions[mesh.triangles[own][body.flipped() ? 2 - k : k]];
    result.corners[k] = body.kind == BodyKind::mesh
                            ? position
                            : body.placement.linear * position + body.placement.origin;
  }
  return result;
}

bool World::is_lit_from_camera() const {
  const auto emits = [](const Paint& paint) { return paint.emission != Color(0); };
  return !scene_->lights &&
         (scene_->renderer != Renderer::radiosity || std::ranges::none_of(materials_, emits));
}

World::World(const Scene& scene, const Control& control)
    : World(std::make_shared<const Scene>(scene), lay_out(scene, control), control) {}

World::World(std::shared_ptr<const Scene> scene, Layout layout, const Control& control)
    : scene_(std::move(scene)), layout_(std::move(layout)) {
  Builder(*this, control).build();
}

}  // namespace lambert
