#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/harness/table.h"
#include "renderer/frame/frame.h"

namespace lambert::bench {

/// A picture, and the best time in which it was drawn.
struct TimedFrame {
  Frame frame;
  double ms = 0;
  double floor_ms = 0;  ///< Of a whole request: to write its pixels once and encode them.
};

Frame decode_picture(std::string_view png);

/// Two right renderers differ a little in their rounding, and wholly where a sample lies on an
/// edge.
struct Tolerance {
  int levels = 2;
  double share = 0.005;  ///< So many of the pixels that show an object may differ by more.
};

/// A topic of the matrix: Lambert against a peer. A row counts only if the two pictures agree.
///
/// With LAMBERT_BENCH_PICTURES set to a folder, both pictures of each row are saved there.
class Race {
 public:
  explicit Race(const std::string& topic, Tolerance tolerance = {});

  /// Compares colour if the peer drew it, and otherwise depth.
  void add(const std::string& row, const TimedFrame& ours, const std::string& peer,
           const TimedFrame& theirs);
  /// Ends the table with the mean of its ratios.
  void finish();

 private:
  std::string topic_;
  Tolerance tolerance_;
  Table table_;
  std::vector<double> ratios_;
};

}  // namespace lambert::bench
