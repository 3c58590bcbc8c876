#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "grading/compare/options.h"
#include "grading/diagnose/mistakes.h"
#include "renderer/scene/scene.h"

namespace lambert::grading {

/// What a program does to a number before it makes it a byte.
enum class Curve { none, srgb, power_2_2, square_root };

/// One form of a mistake. Those of the image stage that have no member here are known by their id.
struct Slip {
  MistakeId id;
  std::function<void(Scene&)> edit_scene{};
  std::function<void(Intrinsics&)> edit_lens{};
  std::optional<Curve> curve{};
};

/// What a program may have got wrong: no slip, one, or two.
using Hypothesis = std::vector<const Slip*>;

inline bool includes(const Hypothesis& slips, MistakeId id) {
  return std::ranges::contains(slips, id, &Slip::id);
}

/// Whether a program for this renderer can make the mistake at all.
bool can_occur(const KnownMistake& mistake, Renderer renderer, Kind kind);

/// The mistakes that only move an image's bytes about, and so need no scene.
std::vector<Slip> rearrangements(Kind kind);
/// Every form of every mistake that could change this view, each mistake's classic form first.
std::vector<Slip> slips_for(const Scene& scene, const Camera& camera, Kind kind);

}  // namespace lambert::grading
