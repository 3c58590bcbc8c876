#include "renderer/world/surfaces.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/raster/vertex_lighting.cpp"
#include <hwy/foreach_target.h>

#include "renderer/world/corners-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

struct LitColors {
  Float3 under_white;
  Float3 under_black;
};

HWY_INLINE Float3 sight_to(const Viewport& view, const Float3& position) {
  return view.perspective ? position - view.eye : Float3(view.forward);
}

HWY_INLINE LitColors light_vertex(const SurfaceOptions& options, const Triangles& triangles,
                                  Float side, const Float3& position, const Float3& front_normal,
                                  const Float3& color) {
  const Lighting& lighting = *options.vertex_lighting;
  const LitPoint point{position, front_normal * side, sight_to(*options.view, position)};
  LitColors lit{color, color};
  for_each_paint(
      lighting.materials, unpack(triangles.material)[0], all_lanes,
      [&](Mask lanes, const Paint& paint) {
        const LightSums light =
            sum_lights(lighting, paint, point, lanes, [&](std::size_t) { return lanes; });
        lit.under_white = select(lanes, local_color(paint, color, light), lit.under_white);
        if (!triangles.has.gloss) return;
        lit.under_black = select(lanes, local_color(paint, Float3(0.0F), light), lit.under_black);
      });
  return lit;
}

}  // namespace

void light_corners(const Body& body, const Int& triangle, const SurfaceOptions& options,
                   Triangles& triangles) {
  const TriangleMesh& mesh = *body.mesh;
  const Facet& facet = triangles.facet;
  Attributes<Corners>& corners = triangles.corners;
  const Corners positions{facet.a, facet.a + facet.ab, facet.a + facet.ac};
  const bool colored = triangles.has.color;
  const Float side =
      select(dot(sight_to(*options.view, facet.a), facet.normal) <= 0.0F, Float(1.0F), -1.0F);

  if (body.shading == Shading::gouraud) {
    for (int k = 0; k < 3; ++k) {
      const LitColors lit = light_vertex(options, triangles, side, positions[k],
                                         unit_normal(corners.normal[k], facet),
                                         colored ? corners.color[k] : Float3(1.0F));
      corners.color[k] = saturate(lit.under_white);
      if (triangles.has.gloss) corners.gloss[k] = saturate(lit.under_black);
    }
    return;
  }

  const bool cut = !mesh.polygons.empty();
  const Float3 center =
      cut ? placed_point(body, of_polygon(mesh, triangle, &Polygon::center)) : mean(positions);
  Float3 color(1.0F);
  if (colored) color = cut ? of_polygon(mesh, triangle, &Polygon::color) : mean(corners.color);
  const LitColors lit =
      light_vertex(options, triangles, side, center, unit_normal(corners.normal[0], facet), color);
  corners.color = same_at_corners(lit.under_white);
  if (triangles.has.gloss) corners.gloss = same_at_corners(lit.under_black);
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
