#include "api/import/base/parsed_model.h"

#include <algorithm>

#include "renderer/base/parallel.h"
#include "renderer/base/portable_math.h"

namespace lambert::importer {

void ParsedModel::add(Shape shape, std::uint32_t material) {
  Placement& placement = placements.emplace_back();
  placement.shape = shapes.size();
  placement.part.material = material;
  shapes.push_back(std::move(shape));
}

Model finish_model(ParsedModel parsed, const Control& control) {
  std::vector<decltype(Model::Part::geometry)> geometries(parsed.shapes.size());
  parallel_tasks(geometries.size(), control, [&](std::size_t i) {
    ParsedModel::Shape shape = std::move(parsed.shapes[i]);
    if (const Mesh* mesh = std::get_if<Mesh>(&shape)) {
      geometries[i] = std::make_shared<const SharedMesh>(*mesh, control);
    } else {
      auto& strokes = std::get<Strokes>(shape);
      // A point of one pixel is spread faintly over four, and a model has no key for its size.
      if (strokes.segments.empty()) strokes.size = 2;
      geometries[i] = std::make_shared<const Strokes>(std::move(strokes));
    }
  });

  Model model;
  model.materials = std::move(parsed.materials);
  model.parts.reserve(parsed.placements.size());
  for (const ParsedModel::Placement& placement : parsed.placements) {
    model.parts.emplace_back(placement.part).geometry = geometries[placement.shape];
  }
  return model;
}

Material plain_material(bool has_vertex_colors) {
  return {.color = Color(has_vertex_colors ? 1 : 0.8F)};
}

void adopt_screen_colors(std::vector<Color>& colors, const Context& context) {
  const bool are_bytes = std::ranges::any_of(colors, [](Color c) { return largest(c) >= 2; });
  parallel_each(colors.size(), context.control, [&](std::size_t i) {
    Color& c = colors[i];
    c = c.r == no_color ? Color(1) : glm::clamp(are_bytes ? c / 255.0F : c, 0.0F, 1.0F);
    if (context.options.gamma == Gamma::srgb) {
      c = {srgb_to_linear(c.r), srgb_to_linear(c.g), srgb_to_linear(c.b)};
    }
  });
}

}  // namespace lambert::importer
