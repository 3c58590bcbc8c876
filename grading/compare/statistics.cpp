#include "grading/compare/statistics.h"

#include <cmath>
#include <limits>
#include <vector>

#include "grading/compare/similarity.h"
#include "grading/compare/tolerance.h"

namespace lambert::grading {
namespace {

struct RowErrors {
  double sum = 0;
  double squares = 0;
  double most = 0;
  std::int64_t pixels = 0;
  bool has_alpha = false;
  /// Like `most`, but infinite where only one image has a depth.
  double worst = 0;
  int worst_x = 0;
};

/// Adds the pixels from `begin` to `end`, which are few enough for 32-bit sums.
void add_errors(const Rgba* expected, const Rgba* actual, int begin, int end, RowErrors& errors) {
  const auto* a = reinterpret_cast<const std::uint8_t*>(expected);
  const auto* b = reinterpret_cast<const std::uint8_t*>(actual);
  std::uint32_t sum = 0;
  std::uint32_t squares = 0;
  std::uint8_t most = 0;
  for (std::size_t i = std::size_t{4} * begin; i < std::size_t{4} * end; ++i) {
    const std::uint8_t apart = std::max(a[i], b[i]) - std::min(a[i], b[i]);
    sum += apart;
    squares += static_cast<std::uint16_t>(apart * apart);
    most = std::max(most, apart);
  }
  std::uint32_t common = ~0U;
  for (int x = begin; x < end; ++x) common &= word_of(expected[x]) & word_of(actual[x]);
  errors.sum += sum;
  errors.squares += squares;
  errors.pixels += end - begin;
  errors.has_alpha |= common >> 24 != 255;
  if (most <= errors.most) return;
  errors.worst = errors.most = most;
  errors.worst_x = begin;
  while (difference(expected[errors.worst_x], actual[errors.worst_x]) < most) ++errors.worst_x;
}

void add_errors(const float* expected, const float* actual, int begin, int end, RowErrors& errors) {
  for (int x = begin; x < end; ++x) {
    double apart = std::abs(double{expected[x]} - actual[x]);
    if (std::isfinite(apart)) {
      errors.sum += apart;
      errors.squares += apart * apart;
      errors.most = std::max(errors.most, apart);
      ++errors.pixels;
    } else {
      apart = expected[x] == actual[x] ? 0 : std::numeric_limits<double>::infinity();
    }
    if (apart <= errors.worst) continue;
    errors.worst = apart;
    errors.worst_x = x;
  }
}

template <class Pixel>
RowErrors errors_in_row(const Image<Pixel>& expected, const Image<Pixel>& actual, const Flags* mask,
                        int y) {
  RowErrors errors;
  for (int begin = 0; begin < expected.width;) {
    int end = std::min(begin + 256, expected.width);
    if (mask != nullptr) {
      end = static_cast<int>(std::find(mask->row(y) + begin, mask->row(y) + end, 0) - mask->row(y));
    }
    if (end > begin) add_errors(expected.row(y), actual.row(y), begin, end, errors);
    begin = std::max(end, begin + 1);
  }
  return errors;
}

/// `peak` is the largest value that a pixel may have. Rows are added up in order, so that the sums
/// do not depend on the threads.
template <class Pixel>
Statistics measure_errors(const Image<Pixel>& expected, const Image<Pixel>& actual,
                          const Flags* mask, double peak, const Control& control) {
  std::vector<RowErrors> rows(expected.height);
  for_each_row(expected, control,
               [&](int y) { rows[y] = errors_in_row(expected, actual, mask, y); });
  RowErrors all;
  for (const RowErrors& row : rows) {
    all.sum += row.sum;
    all.squares += row.squares;
    all.most = std::max(all.most, row.most);
    all.pixels += row.pixels;
    all.has_alpha |= row.has_alpha;
  }
  const int color_channels = all.has_alpha ? 4 : 3;
  const int channels = std::is_same_v<Pixel, Rgba> ? color_channels : 1;
  const auto values = static_cast<double>(std::max<std::int64_t>(all.pixels * channels, 1));
  const double rmse = std::sqrt(all.squares / values);
  const auto worst = std::ranges::max_element(rows, {}, &RowErrors::worst);
  return {.max_error = all.most,
          .mean_error = all.sum / values,
          .rmse = rmse,
          .psnr = 20 * std::log10(peak / rmse),
          .worst_x = worst->worst_x,
          .worst_y = static_cast<int>(worst - rows.begin())};
}

}  // namespace

Statistics measure(const Picture& expected, const Picture& actual, const Flags* mask,
                   const Control& control) {
  Statistics statistics = measure_errors(expected, actual, mask, 255, control);
  if (statistics.max_error == 0) return statistics;
  const auto grey = [](const Rgba& pixel) { return luma(pixel); };
  statistics.ssim = structural_similarity(converted(expected, control, grey),
                                          converted(actual, control, grey), mask, control);
  return statistics;
}

Statistics measure(const DepthMap& expected, const DepthMap& actual, const Flags* mask,
                   const Control& control) {
  double farthest = std::numeric_limits<float>::min();
  for (const double depth : expected.pixels) {
    if (std::isfinite(depth)) farthest = std::max(farthest, depth);
  }
  Statistics statistics = measure_errors(expected, actual, mask, farthest, control);
  const auto grey = [farthest](double depth) {
    const double share = std::isfinite(depth) ? std::clamp(depth / farthest, 0.0, 1.0) : 0;
    return static_cast<std::uint8_t>(255 * share);
  };
  statistics.ssim = structural_similarity(converted(expected, control, grey),
                                          converted(actual, control, grey), mask, control);
  return statistics;
}

}  // namespace lambert::grading
