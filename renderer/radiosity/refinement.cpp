#include "renderer/radiosity/refinement.h"

#include <algorithm>
#include <cmath>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

/// The steepest step from a patch to those beside it. Direct light is found anew for each pixel,
/// so its steps matter only for what the patch passes on.
float step_to_neighbours(const Patches& patches, const Patch& patch) {
  float steepest = 0;
  for (const std::int32_t index : patches.neighbours_of(patch)) {
    if (index == no_patch) continue;
    const Patch& other = patches.all()[index];
    steepest = std::max(steepest, largest(glm::abs(other.indirect - patch.indirect) +
                                          glm::abs(other.direct - patch.direct) * 0.05F));
  }
  return steepest;
}

/// The parts of a glaring patch would give its light a second time, and twins are split together.
bool holds_glare(std::span<const Patch> patches, std::size_t i) {
  return patches[i].glares || (patches[i].has_twin && patches[i + 1].glares) ||
         (i > 0 && patches[i - 1].has_twin && patches[i - 1].glares);
}

/// Up to `count` of those whose score is above `least`, the highest first.
std::vector<std::int32_t> highest_scoring(std::span<const float> scores, std::size_t count,
                                          float least) {
  std::vector<std::int32_t> chosen;
  for (std::int32_t i = 0; i < std::ssize(scores); ++i) {
    if (scores[i] > least) chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](std::int32_t i) { return scores[i]; });
  chosen.resize(std::min(count, chosen.size()));
  return chosen;
}

/// The light on the typical lit patch.
float mean_light(std::span<const Patch> patches) {
  double sum = 0;
  double lit = 0;
  for (const Patch& patch : patches) {
    const float light = largest(patch.direct + patch.indirect);
    sum += light;
    lit += light > 0 ? 1 : 0;
  }
  return static_cast<float>(sum / std::max(lit, 1.0));
}

}  // namespace

std::vector<std::int32_t> patches_to_split(const Patches& patches, std::size_t count,
                                           const Control& control) {
  const std::span<const Patch> all = patches.all();
  const float typical = mean_light(all);
  std::vector<float> gains(all.size());
  parallel_ranges(all.size(), 1024, control, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const Patch& patch = all[i];
      if (patch.is_split || holds_glare(all, i)) continue;
      // Close quarters and curves hide changes that no neighbour shows.
      const float hidden =
          0.05F + 0.3F * patch.crowding + std::sqrt(std::max(patch.curvature, 0.0F));
      const float error = step_to_neighbours(patches, patch) + hidden * largest(patch.indirect);
      // The eye forgives more where there is more light.
      const float contrast = error / (largest(patch.direct + patch.indirect) + typical / 2);
      gains[i] = contrast * patches.apparent_size(patch.cell) *
                 std::min(1.0F, 2 * std::sqrt(patch.area) / patch.size);
    }
  });

  return highest_scoring(gains, count, 0);
}

float glare_level(std::span<const Patch> patches) {
  double power = 0;
  double area = 0;
  for (const Patch& patch : patches) {
    if (patch.is_split) continue;
    power += largest(patch.direct) * patch.area;
    area += patch.area;
  }
  return static_cast<float>(8 * power / area);
}

std::vector<std::int32_t> brightest_patches(std::span<const Patch> patches, std::size_t count,
                                            float least_share) {
  const float glare = glare_level(patches);
  double power = 0;
  std::vector<float> powers(patches.size());
  for (std::size_t i = 0; i < patches.size(); ++i) {
    const Patch& patch = patches[i];
    const float reflected =
        patch.is_split ? 0 : largest(patch.reflectance * patch.direct) * patch.area;
    power += reflected;
    if (largest(patch.direct) > glare) powers[i] = reflected;
  }
  return highest_scoring(powers, count, static_cast<float>(least_share * power));
}

}  // namespace lambert
