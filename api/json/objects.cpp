#include "api/import/base/problems.h"
#include "api/json/scene_reading.h"
#include "renderer/scene/tessellate.h"

namespace lambert {
namespace {

bool is_invertible(const Mat3& matrix) {
  const Vec3 lengths(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
  if (glm::min(lengths.x, glm::min(lengths.y, lengths.z)) < smallest_number) return false;
  // Against the largest volume that columns of these lengths could span, so that scale is no
  // matter.
  return glm::abs(glm::determinant(matrix)) > 1e-14 * lengths.x * lengths.y * lengths.z;
}

/// The others are made of vertices, and can be pressed flat.
bool needs_inverse(ObjectType type) {
  return type == ObjectType::sphere || type == ObjectType::plane || type == ObjectType::cylinder ||
         type == ObjectType::model;
}

bool has_texture_without_uvs(const Object& object) {
  const auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&object.shape);
  return mesh != nullptr && (*mesh)->uvs.values.empty() && object.material != nullptr &&
         !std::holds_alternative<std::monostate>(object.material->texture);
}

/// Flattens the tree of groups into the scene's list of objects.
class ObjectReader {
 public:
  explicit ObjectReader(SceneReading& reading) : reading_(&reading) {}

  void read_top_level(const Value& list) {
    if (!list.expect(Value::Type::list, "a list")) return;
    reading_->make_room(list, list.size());
    reading_->job.scene.objects.reserve(list.size());
    uses_its_place_.resize(list.size() + 1);
    list.for_each_item([&](const Value& item) {
      read_object(item, {.shape = {}, .id = static_cast<std::int32_t>(item.index() + 1)}, false);
    });
    warn_of_id_clash(list);
  }

 private:
  /// `object` starts with what its groups pass down.
  void read_object(const Value& value, Object object, bool id_given) {
    Fields fields(value);
    ObjectType type{};
    if (!fields.required("type").read_word(type, allowed::object_types)) return;
    if (auto own = read_material_choice(fields["material"], *reading_)) {
      object.material = std::move(own);
    }
    if (Shading shading{}; fields["shading"].read_word(shading, allowed::shadings)) {
      object.shading = shading;
    }
    id_given |= fields["id"].read(object.id, allowed::from_one);
    fields["cast_shadows"].read(object.cast_shadows);
    const Value transform = fields["transform"];
    if (transform) object.transform = compose(object.transform, transform);

    if (type == ObjectType::group) {
      const Value members = fields.required("objects");
      fields.finish();
      members.for_each_item([&](const Value& member) { read_object(member, object, id_given); });
      return;
    }
    std::optional<Shape> shape = read_shape(type, fields, object.material != nullptr, *reading_);
    fields.finish();
    if (needs_inverse(type) && !is_invertible(Mat3(object.transform))) {
      (transform ? transform : value)
          .fail(
              "the transform, with those of the groups around it, flattens the shape; "
              "is a scale 0?");
    }
    if (!shape) return;
    object.shape = std::move(*shape);
    add(value, std::move(object), id_given);
  }

  static Mat4 compose(const Mat4& outer, const Value& transform) {
    const Mat4 both = outer * read_transform(transform);
    if (importer::is_usable(both)) return both;
    transform.fail("with those of the groups around it, this scales or moves by more than 1e+15");
    return outer;
  }

  void add(const Value& place, Object object, bool id_given) {
    const std::uint64_t triangles = primitive_count(object, reading_->job.scene);
    reading_->make_room(place, triangles);
    reading_->triangles += triangles;
    if (has_texture_without_uvs(object)) {
      reading_->warn(place, R"(has a texture but no "uvs", so it shows one colour of it)");
    }
    if (id_given) {
      given_ids_.push_back(object.id);
    } else {
      uses_its_place_[object.id] = true;
    }
    reading_->job.scene.objects.push_back(std::move(object));
  }

  void warn_of_id_clash(const Value& list) {
    for (const std::size_t id : given_ids_) {
      if (id >= uses_its_place_.size() || !uses_its_place_[id]) continue;
      reading_->warn(list, "the id " + std::to_string(id) +
                               " is given to one object, and is also " +
                               "the default id of /objects/" + std::to_string(id - 1) +
                               "; object_id cannot tell them apart");
      return;
    }
  }

  SceneReading* reading_;
  std::vector<std::int32_t> given_ids_;
  std::vector<bool> uses_its_place_;  ///< By id: whether a drawn object has it by default.
};

}  // namespace

void read_objects(const Value& list, SceneReading& reading) {
  ObjectReader(reading).read_top_level(list);
}

}  // namespace lambert
