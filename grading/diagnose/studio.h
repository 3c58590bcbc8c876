#pragma once

#include "grading/diagnose/lattice.h"
#include "grading/diagnose/slips.h"
#include "grading/once.h"
#include "renderer/render.h"

namespace lambert::grading {

/// Draws one view of a scene, rightly or with slips. Many threads may use it at once.
class Studio {
 public:
  Studio(const Scene& scene, std::size_t view, const Control& control);

  const Scene& scene() const { return scene_; }
  const Camera& camera() const { return camera_; }

  /// The whole right image. `shift` moves each sample, in pixels.
  template <class Pixel>
  Image<Pixel> draw_right(const Vec2& shift, const Control& control) const;

  /// How far from a surface a right program may start its new rays, in scene units.
  double largest_ray_offset() const;

  /// The whole image, with a change to how the kernels work.
  template <class Pixel>
  Image<Pixel> draw_with(const KernelMistakes& habits, const Control& control) const {
    const Slip change{.id = {}, .edit_scene = [&](Scene& scene) { scene.mistakes = habits; }};
    return draw<Pixel>({&change}, whole(), control);
  }

  /// It ignores the slips that are rearrangements.
  template <class Pixel>
  Image<Pixel> draw(const Hypothesis& slips, const Lattice& lattice, const Control& control) const;

 private:
  Lattice whole() const { return {.columns = scene_.width, .rows = scene_.height}; }
  /// One frame, or one for each of a pixel's samples where the lattice has gaps.
  std::vector<Frame> expose(const Hypothesis& slips, const Lattice& lattice,
                            const Channels& channels, const Control& control) const;

  Scene scene_;
  Camera camera_;
  PreparedScene prepared_;
  Camera resolved_;  ///< As a pose and intrinsics, so that it stays put at any size.
  Once<Scene> draft_;
};

}  // namespace lambert::grading
