#include <glm/gtc/type_ptr.hpp>
#include <numeric>

#include "api/json/scene_reading.h"

namespace lambert {
namespace {

Sphere read_sphere(Fields& fields) {
  Sphere sphere;
  fields["center"].read(sphere.center);
  fields["radius"].read(sphere.radius, allowed::positive);
  fields["segments"].read(sphere.segments, allowed::segments);
  return sphere;
}

Plane read_plane(Fields& fields) {
  Plane plane;
  fields.required("point").read(plane.point);
  read_direction(fields.required("normal"), plane.normal);
  return plane;
}

Box read_box(Fields& fields) {
  Box box;
  const bool has_min = fields.required("min").read(box.min);
  const Value max = fields.required("max");
  if (max.read(box.max) && has_min && largest(box.min - box.max) > 0) {
    max.fail(R"(must not be less than "min" on any axis)");
  }
  return box;
}

Cylinder read_cylinder(Fields& fields) {
  Cylinder cylinder;
  const bool has_base = fields.required("base").read(cylinder.base);
  const Value top = fields.required("top");
  if (top.read(cylinder.top) && has_base &&
      glm::distance(cylinder.base, cylinder.top) < smallest_number) {
    top.fail(R"(is the same point as "base")");
  }
  const Value radius = fields.required("radius");
  radius.read(cylinder.radius, allowed::not_negative);
  cylinder.top_radius = cylinder.radius;
  fields["top_radius"].read(cylinder.top_radius, allowed::not_negative);
  if (glm::max(cylinder.radius, cylinder.top_radius) < smallest_number) {
    radius.fail("must be above 0 at one end at least");
  }
  fields["caps"].read(cylinder.caps);
  fields["segments"].read(cylinder.segments, allowed::segments);
  return cylinder;
}

template <class Row>
std::vector<Row> read_vectors(const Value& list) {
  return list.rows<Row>({}, [](const Value& item) {
    glm::vec<Row::length(), double> numbers(0);
    item.read(std::span(glm::value_ptr(numbers), Row::length()));
    return Row(numbers);
  });
}

/// `list`, after a check that it has an item for each vertex.
Value per_vertex(const Value& list, const Value& vertices) {
  const bool are_lists = list.type() == Value::Type::list && vertices.type() == Value::Type::list;
  if (are_lists && list.size() != vertices.size()) {
    list.fail_expecting("one for each of the " + std::to_string(vertices.size()) + " vertices");
  }
  return list;
}

std::vector<Color> read_vertex_colors(const Value& list, Gamma gamma) {
  return list.rows<Color>(allowed::share, [gamma](const Value& item) {
    Color color(0);
    read_surface_color(item, gamma, color);
    return color;
  });
}

/// Where the vertices are wrong, no index is blamed for it.
std::size_t index_limit(const Value& vertices) {
  return vertices.type() == Value::Type::list ? vertices.size() : UINT32_MAX;
}

std::optional<Shape> read_mesh(Fields& fields, ObjectType type, SceneReading& reading) {
  auto mesh = std::make_shared<Mesh>();
  const Value vertices = fields.required("vertices");
  if (type == ObjectType::mesh) {
    const Value faces = fields.required("faces");
    reading.make_room(faces, faces.size());
    mesh->vertices = read_vectors<Vec3>(vertices);
    IndexLists lists = faces.index_lists(index_limit(vertices), 3, true);
    mesh->corners = std::move(lists.indices);
    mesh->face_ends = std::move(lists.ends);
    fields["crease_angle"].read(mesh->crease_angle, allowed::angle);
  } else if (vertices.type() == Value::Type::list && vertices.size() >= 3) {
    reading.make_room(vertices, vertices.size() - 2);
    mesh->vertices = read_vectors<Vec3>(vertices);
    mesh->corners.resize(vertices.size());
    std::ranges::iota(mesh->corners, 0);
    if (vertices.size() > 3) mesh->face_ends = {static_cast<std::uint32_t>(vertices.size())};
  } else if (vertices) {
    vertices.fail_expecting("a list of three or more vertices");
  }
  mesh->normals.values = read_vectors<glm::vec3>(per_vertex(fields["normals"], vertices));
  mesh->uvs.values = read_vectors<glm::vec2>(per_vertex(fields["uvs"], vertices));
  mesh->colors.values = read_vertex_colors(per_vertex(fields["colors"], vertices), reading.gamma());
  if (mesh->corners.empty()) return {};
  return mesh;
}

std::optional<Shape> read_strokes(Fields& fields, ObjectType type, SceneReading& reading) {
  auto strokes = std::make_shared<Strokes>();
  const Value vertices = fields.required("vertices");
  const Value drawn = type == ObjectType::lines ? fields.required("segments") : vertices;
  reading.make_room(drawn, drawn.size());
  strokes->vertices = read_vectors<Vec3>(vertices);
  if (type == ObjectType::lines) {
    const std::vector<std::uint32_t> ends =
        drawn.index_lists(index_limit(vertices), 2, false).indices;
    strokes->segments.reserve(ends.size() / 2);
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      strokes->segments.emplace_back(ends[i], ends[i + 1]);
    }
  }
  strokes->colors = read_vertex_colors(per_vertex(fields["colors"], vertices), reading.gamma());
  fields["size"].read(strokes->size, allowed::stroke_size);
  if (drawn.size() == 0) return {};
  return strokes;
}

std::optional<Shape> read_model(Fields& fields, bool has_material, SceneReading& reading) {
  ModelOptions options{.gamma = reading.gamma(), .own_materials = !has_material};
  const Value asset = fields.required("asset");
  fields["crease_angle"].read(options.crease_angle, allowed::angle);
  std::optional<Shape> model;
  load_asset(asset, [&](auto name) { model = reading.assets.load_model(name, options); });
  return model;
}

}  // namespace

std::optional<Shape> read_shape(ObjectType type, Fields& fields, bool has_material,
                                SceneReading& reading) {
  switch (type) {
    case ObjectType::sphere:
      return read_sphere(fields);
    case ObjectType::plane:
      return read_plane(fields);
    case ObjectType::box:
      return read_box(fields);
    case ObjectType::cylinder:
      return read_cylinder(fields);
    case ObjectType::polygon:
    case ObjectType::mesh:
      return read_mesh(fields, type, reading);
    case ObjectType::lines:
    case ObjectType::points:
      return read_strokes(fields, type, reading);
    case ObjectType::model:
      return read_model(fields, has_material, reading);
    case ObjectType::group:
      break;
  }
  return {};
}

}  // namespace lambert
