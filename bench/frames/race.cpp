#include "bench/frames/race.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "bench/harness/topic.h"
#include "renderer/simd/instruction_set.h"

namespace lambert::bench {
namespace {

// Two right renderers differ a little in their rounding, and wholly where a sample lies on an edge.
constexpr int color_tolerance = 2;
constexpr float depth_tolerance = 1e-3F;
/// One pixel may differ for this many that show an object.
constexpr std::size_t pixels_per_difference = 200;

bool same_color(const Frame& a, const Frame& b, std::size_t pixel) {
  for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i) {
    if (std::abs(a.color.at(i) - b.color.at(i)) > color_tolerance) return false;
  }
  return true;
}

bool same_depth(const Frame& a, const Frame& b, std::size_t pixel) {
  const auto [near, far] = std::minmax(a.depth.at(pixel), b.depth.at(pixel));
  return far <= near * (1 + depth_tolerance);
}

std::size_t differing_pixels(const Frame& ours, const Frame& theirs) {
  const auto same = ours.color.empty() ? same_depth : same_color;
  std::size_t differing = 0;
  for (std::size_t pixel = 0; pixel < std::size_t{1} * ours.width * ours.height; ++pixel) {
    if (!same(ours, theirs, pixel)) ++differing;
  }
  return differing;
}

void save_if_asked(const std::string& name, const Frame& frame) {
  const char* folder = secure_getenv("LAMBERT_BENCH_PICTURES");
  if (folder == nullptr || frame.color.empty()) return;
  std::ofstream file(std::string(folder) + "/" + name + ".ppm", std::ios::binary);
  file << "P6 " << frame.width << ' ' << frame.height << " 255\n";
  file.write(reinterpret_cast<const char*>(frame.color.data()), std::ssize(frame.color));
  check(file.good(), "saving " + name + ".ppm in " + folder);
}

}  // namespace

Race::Race(const std::string& title, const std::string& peer)
    : peer_(peer),
      table_(title + " (" + std::string(instruction_set_in_use()) + ")",
             {"scene", "Lambert, ms", peer + ", ms", "ratio", "pixels that differ"}) {}

void Race::add(const std::string& row, const TimedFrame& ours, const TimedFrame& theirs) {
  save_if_asked(peer_ + "-" + row + "-ours", ours.frame);
  save_if_asked(peer_ + "-" + row + "-theirs", theirs.frame);
  const std::size_t differing = differing_pixels(ours.frame, theirs.frame);
  const bool agree = check(differing * pixels_per_difference < ours.frame.covered_pixels,
                           row + ": " + peer_ + "'s picture differs");
  if (agree) ratios_.push_back(theirs.ms / ours.ms);
  table_.add({row, figure(ours.ms), figure(theirs.ms), agree ? ratio(theirs.ms, ours.ms) : "void",
              std::to_string(differing)});
}

void Race::finish() {
  if (ratios_.size() > 1) table_.add({"geometric mean", "", "", ratio(geometric_mean(ratios_), 1)});
}

}  // namespace lambert::bench
