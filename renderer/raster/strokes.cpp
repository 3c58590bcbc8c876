#include "renderer/raster/strokes.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

/// Clips a stroke to a little more than the picture, as Liang and Barsky do, and projects it.
std::optional<ScreenStroke> project(const World& world, const Viewport& view, const Body& body,
                                    std::int32_t primitive) {
  const Strokes& strokes = *body.strokes;
  const std::uint32_t index = primitive - body.first_primitive;
  const glm::uvec2 ends = strokes.segments.empty() ? glm::uvec2(index) : strokes.segments[index];
  const auto projected = [&](std::uint32_t vertex) {
    return view.projection * (*body.strokes_to_render * glm::dvec4(strokes.vertices[vertex], 1));
  };
  const glm::dvec4 a = projected(ends.x);
  const glm::dvec4 b = projected(ends.y);
  const float radius = strokes.size * static_cast<float>(view.antialias) / 2;
  const double margin = radius + 1;

  double first = 0;
  double last = 1;
  const auto keep_positive = [&](double at_a, double at_b) {
    if (at_a < 0 && at_b < 0) last = -1;
    if (at_a < 0 && at_b >= 0) first = std::max(first, at_a / (at_a - at_b));
    if (at_a >= 0 && at_b < 0) last = std::min(last, at_a / (at_a - at_b));
  };
  keep_positive(a.x + margin * a.w, b.x + margin * b.w);
  keep_positive(a.y + margin * a.w, b.y + margin * b.w);
  keep_positive((view.width + margin) * a.w - a.x, (view.width + margin) * b.w - b.x);
  keep_positive((view.height + margin) * a.w - a.y, (view.height + margin) * b.w - b.y);
  const double near = std::max<double>(view.near, 1e-9 * std::max(std::abs(a.z), std::abs(b.z)));
  keep_positive(a.z - near, b.z - near);
  keep_positive(view.far - a.z, view.far - b.z);
  if (first > last || std::max(a.z, b.z) <= 0) return std::nullopt;

  const auto end_at = [&](double along) {
    const glm::dvec4 p = glm::mix(a, b, along);
    Color color = world.materials()[body.material].color;
    if (!strokes.colors.empty()) {
      color *= glm::mix(strokes.colors[ends.x], strokes.colors[ends.y], along);
    }
    return ScreenStroke::End{Vec2(p) / p.w, static_cast<float>(p.z), color};
  };
  const ScreenStroke::End from = end_at(first);
  const ScreenStroke::End to = end_at(last);
  const Rect box =
      view.samples_around(glm::min(from.at, to.at), glm::max(from.at, to.at), radius + 0.5);
  if (box.empty()) return std::nullopt;
  return ScreenStroke{box, view.tiles_of(box), from, to, radius, primitive};
}

class StrokePainter {
 public:
  StrokePainter(const Scene& scene, const Viewport& view, Tile& tile, bool color, bool normals)
      : view_(view),
        tile_(tile),
        color_(color),
        alpha_(scene.transparent),
        normals_(normals),
        depth_test_(scene.depth_test || scene.renderer != Renderer::zbuffer),
        surfaces_(tile.hits) {}

  void paint(const ScreenStroke& stroke) {
    const Rect box = stroke.box & tile_.area;
    const glm::vec2 run = stroke.to.at - stroke.from.at;
    const float length_squared = glm::dot(run, run);
    // How far along a row the stroke's band reaches from its centre line.
    const bool slanted = std::abs(run.y) > 1;
    const float spread =
        slanted ? (stroke.radius + 1) * std::sqrt(length_squared) / std::abs(run.y) : 0;
    for (int y = box.y0; y < box.y1; ++y) {
      Rect row{box.x0, y, box.x1, y + 1};
      if (slanted) {
        const double x =
            stroke.from.at.x + (static_cast<float>(y) - stroke.from.at.y) * run.x / run.y;
        row = row & view_.samples_around({x - spread, y}, {x + spread, y}, 0);
      }
      for (int x = row.x0; x < row.x1; ++x) {
        const glm::vec2 offset = glm::vec2(x, y) - stroke.from.at;
        const float along =
            length_squared > 0 ? std::clamp(glm::dot(offset, run) / length_squared, 0.0F, 1.0F) : 0;
        paint_sample(stroke, x - tile_.area.x0, y - tile_.area.y0, along, offset - run * along);
      }
    }
  }

  int newly_covered() const { return newly_covered_; }

 private:
  /// `gap` leads to the sample from the nearest point of the stroke, which is `along` it.
  void paint_sample(const ScreenStroke& stroke, int x, int y, float along, const glm::vec2& gap) {
    const float distance = glm::length(gap);
    const float coverage = std::min({stroke.radius + 0.5F - distance, 2 * stroke.radius, 1.0F});
    // However thin a stroke is, it is the hit of the samples that it passes through.
    const bool solid =
        distance <= stroke.radius || std::max(std::abs(gap.x), std::abs(gap.y)) <= 0.5F;
    if (coverage <= 0 && !solid) return;

    if (view_.perspective) {
      along = along * stroke.from.depth / glm::mix(stroke.to.depth, stroke.from.depth, along);
    }
    const float depth = stroke.from.depth + (stroke.to.depth - stroke.from.depth) * along;
    if (!visible(stroke, x, y, depth, gap)) return;

    const auto [batch, i] = slot_at(x, y);
    if (coverage > 0) {
      const Color color = stroke.from.color + (stroke.to.color - stroke.from.color) * along;
      const auto blend = [&](float& value, float over) { value = glm::mix(value, over, coverage); };
      for (int c = 0; c < 3 && color_; ++c) blend(tile_.color[batch][c][i], color[c]);
      if (alpha_) blend(tile_.alpha[batch][i], 1);
    }
    if (!solid) return;
    Hits& hits = tile_.hits[batch];
    if (hits.primitive[i] == no_hit) ++newly_covered_;
    hits.distance[i] = depth;
    hits.primitive[i] = stroke.primitive;
    for (int c = 0; c < 3 && normals_; ++c) tile_.normal[batch][c][i] = -view_.forward[c];
  }

  bool visible(const ScreenStroke& stroke, int x, int y, float depth, const glm::vec2& gap) const {
    const auto [batch, i] = slot_at(x, y);
    const std::int32_t rival = tile_.hits[batch].primitive[i];
    if (rival == no_hit) return true;
    if (!depth_test_) return stroke.primitive > rival;
    const float rival_depth = tile_.hits[batch].distance[i];
    if (rival != surfaces_[batch].primitive[i]) return depth < rival_depth * (1 - tie_margin);

    // A wire that lies on a surface must show across its whole width, so the surface is pushed back
    // by as much as it slopes between the sample and the wire.
    const float sample_size = view_.step.x * (view_.perspective ? depth : 1);
    const float slope = std::min(surface_slope(x, y, 1, 0), 16 * sample_size) * std::abs(gap.x) +
                        std::min(surface_slope(x, y, 0, 1), 16 * sample_size) * std::abs(gap.y);
    return depth <= rival_depth * (1 + 1e-5F) + 1.5F * slope + 0.1F * sample_size;
  }

  /// The gentler of the steps to the two neighbours, since the other may cross a silhouette.
  float surface_slope(int x, int y, int dx, int dy) const {
    const auto depth_at = [&](int column, int row) {
      const bool inside =
          column >= 0 && row >= 0 && column < tile_.area.width() && row < tile_.area.height();
      const Slot at = slot_at(column, row);
      return inside ? surfaces_[at.batch].distance[at.index] : unlimited;
    };
    return std::min(std::abs(depth_at(x + dx, y + dy) - depth_at(x, y)),
                    std::abs(depth_at(x - dx, y - dy) - depth_at(x, y)));
  }

  const Viewport& view_;
  Tile& tile_;
  bool color_;
  bool alpha_;
  bool normals_;
  bool depth_test_;
  PerBatch<Hits> surfaces_;  ///< The hits before any stroke.
  int newly_covered_ = 0;
};

}  // namespace

StrokeLayer::StrokeLayer(const World& world, const Viewport& view, const Control& control)
    : scene_(world.scene()), view_(view), control_(control) {
  if (!world.has_strokes()) return;
  const std::size_t primitives = world.primitive_count();
  const std::size_t grain = std::max<std::size_t>(4096, primitives / 8 + 1);
  slices_.resize((primitives + grain - 1) / grain);
  parallel_ranges(primitives, grain, control, [&](std::size_t first, std::size_t end) {
    Buffer<ScreenStroke> strokes;
    for (auto primitive = static_cast<std::int32_t>(first); std::cmp_less(primitive, end);
         ++primitive) {
      if (primitive % 65536 == 0) control.check();
      const Body& body = world.body_of(primitive);
      if (body.kind != BodyKind::strokes) {
        primitive = body.first_primitive + body.primitive_count - 1;
      } else if (const auto stroke = project(world, view, body, primitive)) {
        strokes.push_back(*stroke);
      }
    }
    slices_[first / grain] = {std::move(strokes), view};
  });
}

int StrokeLayer::draw(Tile& tile, bool color, bool normals) const {
  std::vector<const ScreenStroke*> strokes;
  for (const Bins<ScreenStroke>& slice : slices_) {
    slice.for_each_in(view_.tiles_of(tile.area),
                      [&](const ScreenStroke& stroke) { strokes.push_back(&stroke); });
  }
  if (strokes.empty()) return 0;
  std::ranges::sort(strokes, {}, &ScreenStroke::primitive);
  StrokePainter painter(scene_, view_, tile, color, normals);
  for (std::size_t i = 0; i < strokes.size(); ++i) {
    if (i % 1024 == 1023) control_.check();
    painter.paint(*strokes[i]);
  }
  return painter.newly_covered();
}

}  // namespace lambert
