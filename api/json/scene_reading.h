#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include "api/import/asset_loader.h"
#include "api/job.h"
#include "api/json/fields.h"

// The steps of reading a JSON scene. Each notes its mistakes and carries on with a default.

namespace lambert {

/// What the steps share.
struct SceneReading {
  Job& job;  ///< Its settings and conventions are read first, since the other steps need them.
  const Limits& limits;
  AssetLoader& assets;
  std::unordered_map<std::string_view, std::shared_ptr<const Material>> materials{};
  std::uint64_t triangles = 0;

  Gamma gamma() const { return job.scene.conventions.gamma; }
  void warn(const Value& place, std::string_view text);
  /// Refuses the scene if `more` triangles would take it past the limit.
  void make_room(const Value& place, std::uint64_t more) const;
};

/// Runs `load` on the asset that `value` names, and notes its failure as a mistake there.
void load_asset(const Value& value, const std::function<void(std::string_view)>& load);

// settings.cpp

void read_conventions(const Value& value, Conventions& conventions);
/// The simple top-level keys. Returns whether both `width` and `height` were given.
bool read_settings(const std::function<Value(const char*)>& setting, Job& job);
void read_radiosity(const Value& value, RadiositySettings& settings);

// colors.cpp

/// From 0 to 1.
bool read_surface_color(const Value& value, Gamma gamma, Color& target);
/// From 0 up.
bool read_light_color(const Value& value, Gamma gamma, Color& target);

// transforms.cpp

/// Any vector but zero.
bool read_direction(const Value& value, Vec3& target);
/// An affine matrix, row by row; the last row may be left out.
bool read_matrix(const Value& value, Mat4& target);
Mat4 read_transform(const Value& value);

// cameras.cpp and lights.cpp

void read_cameras(Fields& scene, bool size_given, SceneReading& reading);
void read_lights(const Value& list, SceneReading& reading);

// materials.cpp

void read_named_materials(const Value& value, SceneReading& reading);
/// A name, or a material in place. Null if none is given.
std::shared_ptr<const Material> read_material_choice(const Value& value, SceneReading& reading);

// shapes.cpp and objects.cpp

enum class ObjectType { sphere, plane, box, cylinder, polygon, mesh, model, lines, points, group };

/// Nothing where there is nothing to draw.
std::optional<Shape> read_shape(ObjectType type, Fields& fields, bool has_material,
                                SceneReading& reading);
void read_objects(const Value& list, SceneReading& reading);

}  // namespace lambert
