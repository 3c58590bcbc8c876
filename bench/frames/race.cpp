#include "bench/frames/race.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include "api/output/png.h"
#include "bench/harness/record.h"
#include "bench/harness/topic.h"
#include "renderer/simd/instruction_set.h"
#include "tests/server/support/samples.h"

namespace lambert::bench {
namespace {

constexpr float depth_tolerance = 1e-3F;

bool same_color(const Frame& a, const Frame& b, std::size_t pixel, int levels) {
  for (std::size_t i = 3 * pixel; i < 3 * pixel + 3; ++i) {
    if (std::abs(a.color.at(i) - b.color.at(i)) > levels) return false;
  }
  return true;
}

bool same_depth(const Frame& a, const Frame& b, std::size_t pixel) {
  const auto [near, far] = std::minmax(a.depth.at(pixel), b.depth.at(pixel));
  return far <= near * (1 + depth_tolerance);
}

double differing_share(const Frame& ours, const Frame& theirs, int levels) {
  double differing = 0;
  for (std::size_t pixel = 0; pixel < std::size_t{1} * ours.width * ours.height; ++pixel) {
    const bool same = theirs.color.empty() ? same_depth(ours, theirs, pixel)
                                           : same_color(ours, theirs, pixel, levels);
    if (!same) ++differing;
  }
  return differing / static_cast<double>(ours.covered_pixels);
}

void save_if_asked(const std::string& name, const Frame& frame) {
  const char* folder = secure_getenv("LAMBERT_BENCH_PICTURES");
  if (folder == nullptr || frame.color.empty()) return;
  std::ofstream file(std::string(folder) + "/" + name + ".png", std::ios::binary);
  file << encode_png({frame.color.data(), frame.width, frame.height}, Control());
  check(file.good(), "saving " + name + ".png in " + folder);
}

}  // namespace

Frame decode_picture(std::string_view png) {
  const testing::Picture picture = testing::decode_png(png);
  Frame frame;
  frame.width = picture.width;
  frame.height = picture.height;
  frame.color.assign(picture.rgb.begin(), picture.rgb.end());
  return frame;
}

Race::Race(const std::string& topic, Tolerance tolerance)
    : topic_(topic),
      tolerance_(tolerance),
      table_(topic + " (" + std::string(instruction_set_in_use()) + ")",
             {"row", "Lambert, ms", "floor, ms", "peer, ms", "ratio", "pixels that differ, %",
              "peer and version"}) {}

void Race::add(const std::string& row, const TimedFrame& ours, const std::string& peer,
               const TimedFrame& theirs) {
  save_if_asked(topic_ + "-" + row + "-ours", ours.frame);
  save_if_asked(topic_ + "-" + row + "-theirs", theirs.frame);
  const double differing = differing_share(ours.frame, theirs.frame, tolerance_.levels);
  const bool agree = check(differing < tolerance_.share, row + ": " + peer + "'s picture differs");
  if (agree) ratios_.push_back(theirs.ms / ours.ms);
  table_.add({row, figure(ours.ms), ours.floor_ms > 0 ? figure(ours.floor_ms) : "",
              figure(theirs.ms), agree ? ratio(theirs.ms, ours.ms) : "void",
              figure(100 * differing), peer});
  keep_record({topic_, row, std::string(instruction_set_in_use()), peer, ours.ms, theirs.ms,
               ours.floor_ms, agree});
}

void Race::finish() {
  if (ratios_.size() < 2) return;
  table_.add({"geometric mean", "", "", "", ratio(geometric_mean(ratios_), 1)});
}

}  // namespace lambert::bench
