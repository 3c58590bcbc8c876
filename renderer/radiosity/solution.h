#pragma once

#include <functional>

#include "renderer/radiosity/gather.h"
#include "renderer/shading/lighting.h"

namespace lambert {

/// The light on every patch of a scene, whatever the view.
///
/// It is found in three steps. Coarse patches get their direct light and their form factors. Each
/// pass then shoots the light that is still unshot, until little is left. Last, patches are split
/// where the light changes fast, and each new one gathers its light from those that are known.
class Solution {
 public:
  /// Called after each step, when the solution so far can be drawn.
  using Observer = std::function<void(const Solution&)>;

  /// The work that solving reports to a Control, as if it were so many pixels.
  static std::uint64_t work(const RadiositySettings& settings);

  Solution(const World& world, const Intersector& intersector, Lighting lighting,
           const Control& control, const Observer& observer);

  const Patches& patches() const { return patches_; }
  const Emitters& emitters() const { return emitters_; }
  /// Whether any light has bounced yet.
  bool has_indirect_light() const { return passes_ > 0; }
  /// Whether light lived on for so long that only `highest_reflectance` made it settle.
  bool needed_clamp() const { return needed_clamp_; }

  /// What a patch sees of the finished solution.
  Outlook outlook_of(const Patch& patch, std::uint32_t seed, const Control& control) const;

 private:
  Tracing tracing(const Control& control) const {
    return {world_, lighting_, intersector_, control};
  }
  void find_glare(const Control& control);
  void shoot(const Control& control, const Observer& observer);
  void refine(std::size_t most_splits, const Control& control);
  void report_work(std::size_t patches, const Control& control);

  const World& world_;
  const Intersector& intersector_;
  const RadiositySettings& settings_;
  Lighting lighting_;
  Emitters emitters_;
  Patches patches_;
  int passes_ = 0;
  bool needed_clamp_ = false;
  std::size_t reported_ = 0;
};

}  // namespace lambert
