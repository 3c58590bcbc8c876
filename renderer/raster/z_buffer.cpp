#include "renderer/raster/z_buffer.h"

#include "renderer/base/parallel.h"
#include "renderer/raster/cover.h"
#include "renderer/raster/setup.h"
#include "renderer/shading/illuminate.h"

namespace lambert {
namespace {

/// The samples that might see something within a body's bounds.
Rect footprint(const Viewport& view, const Body& body) {
  if (body.bounds.empty()) return view.area();
  Bounds screen;
  int behind = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::dvec4 projected = view.projection * glm::dvec4(body.bounds.corner(corner), 1);
    if (projected.z <= 0) ++behind;
    screen.add(Vec3(projected) / projected.w);
  }
  if (behind == 8) return {};
  if (behind > 0 && view.perspective) return view.area();
  return view.samples_around(screen.min, screen.max, 0.5);
}

Slice set_up_slice(const ViewContext& context, int first, int end) {
  const Viewport& view = context.viewport;
  Buffer<ScreenTriangle> triangles;
  Buffer<ScreenShape> shapes;
  for (const Body* body = &context.world.body_of(first); first < end; ++body) {
    const int own_first = first - body->first_primitive;
    const int own_end = std::min(end - body->first_primitive, body->primitive_count);
    const Rect box = body->kind == BodyKind::strokes ? Rect{} : footprint(view, *body);
    if (!box.empty() && body->mesh != nullptr) {
      if (triangles.capacity() == 0) triangles.reserve((end - first) / 2);
      set_up_triangles(view, *body, own_first, own_end, triangles);
    } else if (!box.empty() && own_first == 0) {
      shapes.push_back({box, body});
    }
    first += own_end - own_first;
  }
  return {{std::move(triangles), view}, {std::move(shapes), view}};
}

class ZBuffer : public Algorithm {
 public:
  explicit ZBuffer(const ViewContext& context) : context_(context) {
    // Each slice keeps a number for each tile, so a huge picture gets fewer of them.
    const int tiles = context.viewport.tiles_across() * context.viewport.tiles_down();
    const int most_slices = std::clamp(4'000'000 / tiles, 4, 64);
    const int primitives = context.world.primitive_count();
    const int grain = std::max(1024, primitives / most_slices + 1);
    slices_.resize((primitives + grain - 1) / grain);
    parallel_ranges(primitives, grain, context.control, [&](std::size_t first, std::size_t end) {
      slices_[first / grain] =
          set_up_slice(context, static_cast<int>(first), static_cast<int>(end));
    });
  }

  void find_hits(Tile& tile) const override { cover_tile(context_, slices_, tile); }

  SurfaceOptions surface_options() const override {
    return {.view = &context_.viewport,
            .vertex_lighting = &context_.lighting,
            .interpolation = context_.world.scene().conventions.interpolation};
  }

  void shade(const Rays& rays, const Surfaces& surfaces, Column3& colors,
             RayCounts& /*counts*/) const override {
    illuminate(context_.lighting, rays, surfaces, {}, colors);
  }

 private:
  ViewContext context_;
  std::vector<Slice> slices_;
};

}  // namespace

AlgorithmFactory z_buffer() {
  return [](const ViewContext& context) { return std::make_unique<const ZBuffer>(context); };
}

}  // namespace lambert
