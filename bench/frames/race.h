#pragma once

#include <string>
#include <vector>

#include "bench/harness/table.h"
#include "renderer/frame/frame.h"

namespace lambert::bench {

/// A picture, and the best time in which it was drawn.
struct TimedFrame {
  Frame frame;
  double ms = 0;
};

/// The table of Lambert against one peer. A row counts only if the two pictures agree.
///
/// With LAMBERT_BENCH_PICTURES set to a folder, both pictures of each row are saved there.
class Race {
 public:
  Race(const std::string& title, const std::string& peer);

  void add(const std::string& row, const TimedFrame& ours, const TimedFrame& theirs);
  /// Ends the table with the mean of its ratios.
  void finish();

 private:
  std::string peer_;
  Table table_;
  std::vector<double> ratios_;
};

}  // namespace lambert::bench
