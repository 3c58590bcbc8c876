#include "renderer/raster/z_buffer.h"

#include "renderer/base/parallel.h"
#include "renderer/raster/cover.h"
#include "renderer/shading/illuminate.h"

namespace lambert {
namespace {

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
          bin_primitives(context, static_cast<int>(first), static_cast<int>(end));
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
