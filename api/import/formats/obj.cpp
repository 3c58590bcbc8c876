// Joins an OBJ file's geometry to its materials.

#include <unordered_map>

#include "api/import/formats/mtl.h"
#include "api/import/formats/obj_geometry.h"
#include "api/import/formats/readers.h"

namespace lambert::importer {
namespace {

/// Geometry from one `usemtl` to the next.
struct MaterialRun {
  ObjGeometry::MaterialUse begin;
  ObjGeometry::MaterialUse end;
  std::uint32_t material = 0;
};

/// Material 0 is for geometry that has none.
struct ObjMaterials {
  std::vector<MtlMaterial> list;
  std::vector<std::uint32_t> of_use;
};

ObjMaterials read_obj_materials(const File& file, const ObjGeometry& geometry, Context& context) {
  ObjMaterials materials;
  materials.list = {{plain_material(!geometry.mesh.colors.values.empty())}};
  materials.of_use.resize(geometry.uses.size());
  if (!context.options.own_materials) return materials;

  TextureBatch textures(context);
  MtlLibraries libraries(file, context, textures);
  for (const std::string_view names : geometry.libraries) libraries.add(names);
  std::unordered_map<std::string_view, std::uint32_t> by_name;
  for (std::size_t use = 0; use < geometry.uses.size(); ++use) {
    context.control.check();
    const auto [entry, is_new] = by_name.emplace(geometry.uses[use].name, 0);
    if (is_new) {
      Place{file}.check_limit(by_name.size(), most_materials, "materials");
      if (std::optional<MtlMaterial> material = libraries.material(entry->first)) {
        entry->second = static_cast<std::uint32_t>(materials.list.size());
        materials.list.push_back(std::move(*material));
      }
    }
    materials.of_use[use] = entry->second;
  }
  textures.decode();
  return materials;
}

template <class Visit>
void for_each_run(const ObjGeometry& geometry, const ObjMaterials& materials, Visit visit) {
  MaterialRun run;
  for (std::size_t use = 0; use < geometry.uses.size(); ++use) {
    run.end = geometry.uses[use];
    visit(run);
    run = {run.end, {}, materials.of_use[use]};
  }
  run.end = {{},
             static_cast<std::uint32_t>(geometry.mesh.face_count()),
             static_cast<std::uint32_t>(geometry.segments.size()),
             static_cast<std::uint32_t>(geometry.points.size())};
  visit(run);
}

/// Returns the material of the whole mesh, or 0 once each face has been given its own.
std::uint32_t assign_face_materials(ObjGeometry& geometry, const ObjMaterials& materials) {
  Mesh& mesh = geometry.mesh;
  std::optional<std::uint32_t> only;
  bool several = false;
  for_each_run(geometry, materials, [&](const MaterialRun& run) {
    if (run.begin.faces == run.end.faces) return;
    several = several || only.value_or(run.material) != run.material;
    only = run.material;
  });
  if (!several) return only.value_or(0);
  mesh.face_materials.reserve(mesh.face_count());
  for_each_run(geometry, materials, [&](const MaterialRun& run) {
    mesh.face_materials.resize(run.end.faces, run.material);
  });
  return 0;
}

/// A material cannot scale or shift its texture, so its faces get coordinates of their own.
void move_textures(ObjGeometry& geometry, const ObjMaterials& materials) {
  Mesh& mesh = geometry.mesh;
  if (mesh.uvs.values.empty()) return;
  for_each_run(geometry, materials, [&](const MaterialRun& run) {
    const MtlMaterial& material = materials.list[run.material];
    if (material.uv_scale == glm::vec2(1) && material.uv_offset == glm::vec2(0)) return;
    const std::size_t end = mesh.first_corner(run.end.faces);
    for (std::size_t corner = mesh.first_corner(run.begin.faces); corner < end; ++corner) {
      std::uint32_t& index = mesh.uvs.indices[corner];
      const glm::vec2 uv = mesh.uvs.values[index] * material.uv_scale + material.uv_offset;
      index = static_cast<std::uint32_t>(mesh.uvs.values.size());
      mesh.uvs.values.emplace_back(usable_or_zero(uv.x), usable_or_zero(uv.y));
    }
  });
}

/// Drops indices that say nothing: they name no value, or repeat the vertices' own.
template <class T>
void simplify(Attribute<T>& attribute, const Mesh& mesh) {
  const auto is_none = [&](std::uint32_t index) { return index + 1 == attribute.values.size(); };
  if (std::ranges::all_of(attribute.indices, is_none)) {
    attribute = {};
  } else if (attribute.indices == mesh.corners) {
    attribute.indices = std::vector<std::uint32_t>();
    attribute.values.resize(mesh.vertices.size(), T(0));
  }
}

void add_obj_strokes(const ObjGeometry& geometry, const ObjMaterials& materials,
                     ParsedModel& model) {
  const Mesh& mesh = geometry.mesh;
  const auto add_vertex = [&](Strokes& strokes, std::uint32_t vertex) {
    strokes.vertices.push_back(mesh.vertices[vertex]);
    if (!mesh.colors.values.empty()) strokes.colors.push_back(mesh.colors.values[vertex]);
    return static_cast<std::uint32_t>(strokes.vertices.size() - 1);
  };
  std::map<std::uint32_t, Strokes> lines;
  std::map<std::uint32_t, Strokes> points;
  for_each_run(geometry, materials, [&](const MaterialRun& run) {
    for (std::size_t i = run.begin.segments; i < run.end.segments; ++i) {
      Strokes& strokes = lines[run.material];
      const glm::uvec2 ends = geometry.segments[i];
      const std::uint32_t from = add_vertex(strokes, ends.x);
      strokes.segments.emplace_back(from, add_vertex(strokes, ends.y));
    }
    for (std::size_t i = run.begin.points; i < run.end.points; ++i) {
      add_vertex(points[run.material], geometry.points[i]);
    }
  });
  for (auto& [material, strokes] : lines) model.add(std::move(strokes), material);
  for (auto& [material, strokes] : points) model.add(std::move(strokes), material);
}

}  // namespace

ParsedModel read_obj(const File& file, Context& context) {
  ObjGeometry geometry = read_obj_geometry(file, context);
  Mesh& mesh = geometry.mesh;
  adopt_screen_colors(mesh.colors.values, context);
  const ObjMaterials materials = read_obj_materials(file, geometry, context);

  ParsedModel model;
  for (const MtlMaterial& entry : materials.list) model.materials.push_back(entry.material);
  add_obj_strokes(geometry, materials, model);
  if (!mesh.corners.empty()) {
    const std::uint32_t material = assign_face_materials(geometry, materials);
    move_textures(geometry, materials);
    simplify(mesh.uvs, mesh);
    simplify(mesh.normals, mesh);
    mesh.crease_angle = context.options.crease_angle;
    model.add(std::move(mesh), material);
  } else if (model.shapes.empty() && !mesh.vertices.empty()) {
    model.add(Strokes{std::move(mesh.vertices), {}, std::move(mesh.colors.values)});
  }
  return model;
}

}  // namespace lambert::importer
