#include "renderer/radiosity/refinement.h"

#include <algorithm>
#include <cmath>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

/// The steepest step from a patch to those beside it. Direct light is found anew for each pixel,
/// so its steps matter only for what the patch passes on.
float step_to_neighbours(const Patches& patches, const Patch& patch) {
  const glm::mat3 axes = basis_around(unit_or_zero(patch.face_normal));
  float steepest = 0;
  for (const glm::vec3& way : {axes[0], -axes[0], axes[2], -axes[2]}) {
    const std::int32_t index =
        patches.at(patch.site + way * patch.size, facing_of(patch.face_normal));
    if (index == no_patch) continue;
    const Patch& other = patches.all()[index];
    steepest = std::max(steepest, largest(glm::abs(other.indirect - patch.indirect) +
                                          glm::abs(other.direct - patch.direct) * 0.05F));
  }
  return steepest;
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
      if (patch.is_split) continue;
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

  std::vector<std::int32_t> chosen;
  for (std::int32_t i = 0; i < std::ssize(all); ++i) {
    if (gains[i] > 0) chosen.push_back(i);
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](std::int32_t i) { return gains[i]; });
  chosen.resize(std::min(count, chosen.size()));
  return chosen;
}

}  // namespace lambert
