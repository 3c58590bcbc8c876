#include "grading/compare/similarity.h"

#include <vector>

namespace lambert::grading {
namespace {

constexpr int cell_side = 4;

/// The sums over a cell of 4×4 pixels, or over the four cells of a window.
struct Moments {
  std::int32_t count;
  std::int32_t a;
  std::int32_t b;
  std::int32_t squares;  ///< Of both.
  std::int32_t products;

  Moments operator+(const Moments& other) const {
    return {count + other.count, a + other.a, b + other.b, squares + other.squares,
            products + other.products};
  }

  double similarity() const {
    constexpr double c1 = (0.01 * 255) * (0.01 * 255);
    constexpr double c2 = (0.03 * 255) * (0.03 * 255);
    // Each side of each fraction is taken count² times, which leaves the sums whole.
    const double scale = count * count;
    const std::int32_t variances = count * squares - a * a - b * b;
    const std::int32_t covariance = count * products - a * b;
    return (2 * a * b + c1 * scale) * (2 * covariance + c2 * scale) /
           ((a * a + b * b + c1 * scale) * (variances + c2 * scale));
  }
};

/// A cell's pixels stand side by side in these, so that its sums are short loops of one length.
struct CellPixels {
  std::array<std::uint8_t, std::size_t{cell_side} * cell_side> a{};
  std::array<std::uint8_t, std::size_t{cell_side} * cell_side> b{};
  std::int32_t count = 0;

  Moments moments() const {
    Moments sums{count, 0, 0, 0, 0};
    for (std::size_t i = 0; i < a.size(); ++i) {
      sums = sums + Moments{0, a[i], b[i], a[i] * a[i] + b[i] * b[i], a[i] * b[i]};
    }
    return sums;
  }
};

CellPixels cell_at(const Image<std::uint8_t>& a, const Image<std::uint8_t>& b, const Flags* mask,
                   int left, int top) {
  CellPixels cell;
  if (mask == nullptr && left + cell_side <= a.width && top + cell_side <= a.height) {
    for (int y = top; y < top + cell_side; ++y, cell.count += cell_side) {
      std::copy_n(&a.at(left, y), cell_side, &cell.a[cell.count]);
      std::copy_n(&b.at(left, y), cell_side, &cell.b[cell.count]);
    }
    return cell;
  }
  for (int y = top; y < std::min(top + cell_side, a.height); ++y) {
    for (int x = left; x < std::min(left + cell_side, a.width); ++x) {
      if (mask != nullptr && mask->at(x, y) == 0) continue;
      cell.a[cell.count] = a.at(x, y);
      cell.b[cell.count++] = b.at(x, y);
    }
  }
  return cell;
}

}  // namespace

double structural_similarity(const Image<std::uint8_t>& a, const Image<std::uint8_t>& b,
                             const Flags* mask, const Control& control) {
  // An image smaller than a window gets empty cells, and so has one window.
  const auto cells_in = [](int pixels) { return std::max((pixels - 1) / cell_side + 1, 2); };
  const int columns = cells_in(a.width);
  const int window_rows = cells_in(a.height) - 1;

  struct Total {
    double sum = 0;
    double windows = 0;
  };
  constexpr std::size_t band = 16;
  std::vector<Total> totals((window_rows + band - 1) / band);
  parallel_ranges(window_rows, band, control, [&](std::size_t begin, std::size_t end) {
    std::vector<Moments> above(columns);
    std::vector<Moments> below(columns);
    Total total;
    for (std::size_t row = begin; row <= end; ++row, above.swap(below)) {
      for (int i = 0; i < columns; ++i) {
        below[i] = cell_at(a, b, mask, i * cell_side, static_cast<int>(row) * cell_side).moments();
      }
      for (int i = 1; i < columns && row > begin; ++i) {
        const Moments window = above[i - 1] + above[i] + below[i - 1] + below[i];
        if (window.count > 0) total = {total.sum + window.similarity(), total.windows + 1};
      }
    }
    totals[begin / band] = total;
  });
  Total all;
  for (const Total& total : totals) all = {all.sum + total.sum, all.windows + total.windows};
  return all.windows > 0 ? all.sum / all.windows : 1;
}

}  // namespace lambert::grading
