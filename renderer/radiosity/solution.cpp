#include "renderer/radiosity/solution.h"

#include <algorithm>

#include "renderer/base/parallel.h"
#include "renderer/radiosity/refinement.h"
#include "renderer/radiosity/spot_lights.h"
#include "renderer/radiosity/survey.h"

namespace lambert {
namespace {

constexpr int refinement_rounds = 6;
/// A patch's rays cost about as much as this many pixels.
constexpr std::uint64_t pixels_per_patch = 64;

template <class Visit>
void for_each_patch(std::size_t first, std::size_t end, const Control& control, Visit visit) {
  parallel_ranges(end - first, 32, control, [&](std::size_t from, std::size_t to) {
    for (std::size_t i = first + from; i < first + to; ++i) visit(static_cast<std::int32_t>(i));
  });
}

/// The power that patches pass on of the `light` that they received.
double power_passed_on(std::span<const Patch> patches, std::span<const Color> light) {
  double sum = 0;
  for (std::size_t i = 0; i < light.size(); ++i) {
    const Color reflected = glm::abs(patches[i].reflectance * light[i]);
    if (!patches[i].is_split)
      sum += double{patches[i].area} * (reflected.r + reflected.g + reflected.b);
  }
  return sum;
}

}  // namespace

std::uint64_t Solution::work(const RadiositySettings& settings) {
  return settings.patches * pixels_per_patch;
}

Solution::Solution(const World& world, const Intersector& intersector, Lighting lighting,
                   const Control& control, const Observer& observer)
    : world_(world),
      intersector_(intersector),
      settings_(world.scene().radiosity),
      lighting_(std::move(lighting)),
      emitters_(world, control),
      patches_(world, settings_.patches / 2, control) {
  observer(*this);
  if (settings_.max_passes > 0) {
    cut_under_spot_lights(tracing(control), patches_, settings_.patches);
    survey(tracing(control), emitters_, patches_.all());
    find_glare(control);
    shoot(control, observer);
    for (int rounds_left = refinement_rounds; rounds_left > 0; --rounds_left) {
      const std::ptrdiff_t room = settings_.patches - std::ssize(patches_.all());
      if (room <= 0) break;
      refine(room / rounds_left / 4, control);
      observer(*this);
    }
  }
  report_work(settings_.patches, control);
}

/// Rays find a small bright spot only by luck, which would mottle the whole room. So such spots are
/// cut finer, until their power is known well, and are then aimed at.
void Solution::find_glare(const Control& control) {
  const std::size_t most_splits = std::min(settings_.patches / 256, 64);
  for (int round = 0; round < 5; ++round) {
    const std::size_t first_new = patches_.all().size();
    std::vector<std::int32_t> chosen;
    for (const std::int32_t index : brightest_patches(patches_.all(), most_splits, 1 / 64.0F)) {
      chosen.push_back(index);
      // The spot may reach into a neighbour whose site it misses.
      const Patch& patch = patches_.all()[index];
      std::ranges::copy_if(patches_.neighbours_of(patch), std::back_inserter(chosen),
                           [&](std::int32_t other) {
                             return other != no_patch && patches_.all()[other].size >= patch.size;
                           });
    }
    patches_.split(chosen, control);
    survey(tracing(control), emitters_, patches_.all().subspan(first_new));
  }
  patches_.retire_split_patches();
  patches_.set_glaring(brightest_patches(patches_.all(), batch_size, 0));
}

void Solution::shoot(const Control& control, const Observer& observer) {
  const std::span<Patch> patches = patches_.all();
  const auto count = static_cast<std::int32_t>(patches.size());
  std::vector<Outlook> outlooks(count);
  std::vector<Color> unshot(count);
  // In pieces, so that progress moves.
  for (std::int32_t first = 0; first < count; first += 4096) {
    const std::int32_t end = std::min(count, first + 4096);
    for_each_patch(first, end, control, [&](std::int32_t i) {
      if (patches[i].is_split) return;
      outlooks[i] = outlook_of(patches[i], patches[i].seed, control);
      patches[i].crowding = outlooks[i].crowding;
      unshot[i] = patches[i].direct;
    });
    report_work(end, control);
  }

  std::vector<Color> arriving(count);
  double at_first = power_passed_on(patches, unshot);
  while (passes_ < settings_.max_passes) {
    for_each_patch(0, count, control, [&](std::int32_t i) {
      arriving[i] = passes_ == 0
                        ? outlooks[i].first_light
                        : outlooks[i].reflected([&](std::int32_t other) { return unshot[other]; });
      patches[i].sent = patches[i].indirect;
      patches[i].indirect += arriving[i];
    });
    unshot.swap(arriving);
    const double left = power_passed_on(patches, unshot);
    if (++passes_ == 1) at_first = std::max(at_first, left);
    observer(*this);
    if (!(left > settings_.tolerance * at_first)) break;
  }
  needed_clamp_ =
      passes_ > 100 && std::ranges::any_of(patches, [](const Patch& patch) {
        return largest(patch.reflectance) == highest_reflectance && patch.indirect != Color(0);
      });
}

void Solution::refine(std::size_t most_splits, const Control& control) {
  const auto first_new = static_cast<std::int32_t>(patches_.all().size());
  patches_.split(patches_to_split(patches_, most_splits, control), control);
  const std::span<Patch> patches = patches_.all();
  survey(tracing(control), emitters_, patches.subspan(first_new));
  const float glare = glare_level(patches);
  for_each_patch(first_new, patches.size(), control, [&](std::int32_t i) {
    Patch& patch = patches[i];
    const Outlook outlook =
        look_around(tracing(control), emitters_, patches_, first_new, patch, patch.seed);
    patch.crowding = outlook.crowding;
    patch.indirect = outlook.all_light(patches_);
    // It holds back as much of its light as its parent did, or it would add a bounce of its own.
    const Patch& parent = patches[patch.parent];
    patch.direct_from_afar = glm::min(patch.direct, glm::max(parent.direct_from_afar, glare));
    patch.sent = patch.indirect * (parent.sent / glm::max(parent.indirect, 1e-30F));
  });
  report_work(patches.size(), control);
}

void Solution::report_work(std::size_t patches, const Control& control) {
  const std::size_t done = std::clamp<std::size_t>(patches, reported_, settings_.patches);
  control.finish_pixels((done - reported_) * pixels_per_patch);
  reported_ = done;
}

Outlook Solution::outlook_of(const Patch& patch, std::uint32_t seed, const Control& control) const {
  return look_around(tracing(control), emitters_, patches_,
                     static_cast<std::int32_t>(patches_.all().size()), patch, seed);
}

}  // namespace lambert
