#include "renderer/world/surfaces.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/raster/screen_interpolation.cpp"
#include <hwy/foreach_target.h>

#include "renderer/world/corners-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lambert::HWY_NAMESPACE {
namespace {

/// On the screen, a corner weighs more the deeper it lies. A corner behind the eye has no place
/// on the screen, so its triangle keeps the true weights.
HWY_INLINE Float3 affine_weights(const Viewport& view, const Facet& facet, const Float3& weights) {
  if (!view.perspective) return weights;
  const Float first = dot(facet.a - view.eye, view.forward);
  const Float3 depths(first, first + dot(facet.ab, view.forward),
                      first + dot(facet.ac, view.forward));
  return select(min(depths.x, depths.y, depths.z) > 0.0F,
                weights * depths * (1.0F / dot(weights, depths)), weights);
}

/// x and y on the image plane, and z the depth.
HWY_INLINE Float3 on_screen(const Viewport& view, const Float3& from_eye) {
  const Float depth = view.perspective ? dot(from_eye, view.forward) : 1.0F;
  return {dot(from_eye, view.right) / depth, dot(from_eye, view.down) / depth, depth};
}

/// Where a sample's row leaves its polygon, on one side.
struct RowEnd {
  Float gap;  ///< From the sample.
  Int triangle;
  Float3 weights;
};

struct Row {
  RowEnd left;
  RowEnd right;
};

HWY_INLINE void keep_nearer(RowEnd& end, Mask lanes, const RowEnd& candidate) {
  lanes &= (candidate.gap >= 0.0F) & (candidate.gap < end.gap);
  end = {select(lanes, candidate.gap, end.gap), select(lanes, candidate.triangle, end.triangle),
         select(lanes, candidate.weights, end.weights)};
}

/// Crosses the rows of the `lanes` that see one polygon with each edge of its outline.
void scan_polygon(const Body& body, const Polygon& polygon, const Viewport& view,
                  const Float3& sample, Mask lanes, Row& row) {
  const TriangleMesh& mesh = *body.mesh;
  for (std::uint32_t n = 0; n < polygon.triangle_count; ++n) {
    const auto triangle = static_cast<std::int32_t>(polygon.first_triangle + n);
    Corners corners;
    for (int k = 0; k < 3; ++k) {
      const Float3 position = placed_point(body, mesh.positions[mesh.triangles[triangle][k]]);
      corners[k] = on_screen(view, position - view.eye);
    }
    if (any(min(corners[0].z, corners[1].z, corners[2].z) <= 0.0F)) {
      row.left.gap = select(lanes, unlimited, row.left.gap);
      return;
    }
    for (int k = 0; k < 3; ++k) {
      if ((mesh.outline[triangle] >> k & 1) == 0) continue;
      const Float3& from = corners[k];
      const Float3& to = corners[(k + 1) % 3];
      const Mask crosses = lanes & ((from.y <= sample.y) ^ (to.y <= sample.y));
      const Float along = (sample.y - from.y) / (to.y - from.y);
      const Float gap = mix(from, to, along).x - sample.x;
      const glm::mat3 corner_weights(1);
      const Float3 weights =
          mix(Float3(corner_weights[k]), Float3(corner_weights[(k + 1) % 3]), along);
      keep_nearer(row.left, crosses, {-gap, triangle, weights});
      keep_nearer(row.right, crosses & (gap > 0.0F), {gap, triangle, weights});
    }
  }
}

Row scan(const Body& body, Int triangle, const Viewport& view, const Ray& ray) {
  const Float3 sample = on_screen(view, view.perspective ? ray.direction : ray.origin - view.eye);
  const Int polygon = gather(body.mesh->polygon_of, triangle);
  const RowEnd unknown{unlimited, triangle, Float3(0.0F)};
  Row row{unknown, unknown};
  for (Mask rest = every_lane(true); any(rest);) {
    const std::int32_t index = unpack(polygon)[std::countr_zero(bits_of(rest))];
    const Mask lanes = equal(polygon, index);
    scan_polygon(body, body.mesh->polygons[index], view, sample, lanes, row);
    rest = rest ^ lanes;
  }
  return row;
}

}  // namespace

Attributes<Float3> interpolate_on_screen(const Body& body, const Int& triangle,
                                         const Triangles& triangles, const Float3& weights,
                                         const Ray& ray, const SurfaceOptions& options) {
  const Float3 affine = affine_weights(*options.view, triangles.facet, weights);
  if (options.interpolation == Interpolation::affine || body.mesh->polygons.empty()) {
    return interpolate(triangles, affine);
  }

  // A sample that rounding left outside the outline falls back on its own triangle.
  const Row row = scan(body, triangle, *options.view, ray);
  const Mask inside = (row.left.gap < unlimited) & (row.right.gap < unlimited);
  std::array<Attributes<Float3>, 2> ends;
  for (int side = 0; side < 2; ++side) {
    const RowEnd& end = side == 0 ? row.left : row.right;
    Triangles at_end;
    load_triangles(body, select(inside, end.triangle, triangle), options, at_end);
    ends[side] = interpolate(at_end, select(inside, end.weights, affine));
  }
  const Float across = select(inside, row.left.gap / (row.left.gap + row.right.gap), 0.0F);
  return {mix(ends[0].normal, ends[1].normal, across), mix(ends[0].uv, ends[1].uv, across),
          mix(ends[0].color, ends[1].color, across), mix(ends[0].gloss, ends[1].gloss, across)};
}

}  // namespace lambert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
