#include <rapidcheck.h>

#include <cmath>

#include "tests/grading/files.h"

namespace lambert::grading {
namespace {

/// 100×100 and black, with a grey square of 50×40 in it, and some pixels changed.
std::string square_with(const std::vector<std::array<int, 3>>& changes) {
  std::vector<int> levels(10'000);
  for (int y = 30; y < 70; ++y) std::fill_n(&levels[y * 100 + 25], 50, 100);
  for (const auto& [x, y, level] : changes) levels[y * 100 + x] = level;
  return pgm_file(100, levels);
}

Statistics statistics_of(const Comparison& result) {
  return result.statistics.value_or(Statistics());
}

TEST_CASE("the verdict counts bad pixels against the content") {
  const std::string right = square_with({});
  const std::string two = square_with({{30, 40, 103}, {31, 40, 102}, {5, 6, 40}});
  const Comparison result = compare_bytes(right, two);
  CHECK(result.pass);
  CHECK(result.bad_pixels == 2);
  CHECK(result.content_pixels == 2000);
  CHECK(result.bad_fraction == 0.001);

  const Statistics measured = statistics_of(result);
  CHECK(measured.max_error == 40);
  CHECK(measured.mean_error == Approx(45e-4));
  CHECK(measured.rmse == Approx(std::sqrt(1613e-4)));
  CHECK(measured.psnr == Approx(10 * std::log10(255 * 255 / 1613e-4)));
  CHECK(std::pair(measured.worst_x, measured.worst_y) == std::pair(5, 6));

  CHECK_FALSE(compare_bytes(right, two, {.tolerance = 1}).pass);
  CHECK_FALSE(compare_bytes(right, two, {.max_bad_pixels = 1}).pass);
  CHECK_FALSE(compare_bytes(right, two, {.max_mean_error = 0.004}).pass);
  CHECK(compare_bytes(right, two, {.max_mean_error = 0.005}).pass);
}

TEST_CASE("a mask takes pixels out of every figure") {
  const Comparison result = compare_bytes(square_with({}), square_with({{5, 6, 40}, {25, 30, 0}}),
                                          {}, square_with({{25, 30, 0}}));
  CHECK(result.bad_pixels == 0);
  CHECK(result.content_pixels == 1999);
  CHECK(statistics_of(result).max_error == 0);
  const std::string black = pgm_file(1, {0});
  CHECK(error_of([&] { compare_bytes(black, black, {}, black); }).contains("all black"));
}

TEST_CASE("a radius forgives what moved, but not what is missing or extra") {
  const std::string dot = square_with({{10, 10, 255}});
  CHECK(compare_bytes(dot, square_with({{11, 11, 255}}), {.radius = 1}).bad_pixels == 0);
  CHECK(compare_bytes(dot, square_with({{12, 10, 255}}), {.radius = 1}).bad_pixels == 2);
  CHECK(compare_bytes(dot, square_with({}), {.radius = 1}).bad_pixels == 1);
  CHECK(compare_bytes(square_with({}), dot, {.radius = 1}).bad_pixels == 1);
}

TEST_CASE("colour counts only as far as it can be seen") {
  const auto rgba = [](const std::vector<int>& pixel) { return png_file(1, 1, pixel, {6}); };
  CHECK(compare_bytes(rgba({255, 0, 0, 0}), rgba({0, 255, 0, 0})).pass);
  CHECK(statistics_of(compare_bytes(rgba({200, 0, 0, 51}), rgba({100, 0, 0, 51}))).max_error == 20);
  CHECK_FALSE(compare_bytes(rgba({0, 0, 0, 0}), rgba({0, 0, 0, 255})).pass);
}

TEST_CASE("SSIM follows its formula") {
  // Means of 100 and 110, variances of 400 and 100, and a covariance of 200, in every window.
  std::vector<int> a;
  std::vector<int> b;
  for (int i = 0; i < 16 * 12; ++i) {
    a.push_back(i % 2 == 0 ? 80 : 120);
    b.push_back(i % 2 == 0 ? 100 : 120);
  }
  const double c1 = 6.5025;
  const double c2 = 58.5225;
  CHECK(statistics_of(compare_bytes(pgm_file(16, a), pgm_file(16, b))).ssim ==
        Approx((22'000 + c1) * (400 + c2) / ((22'100 + c1) * (500 + c2))));
}

TEST_CASE("depths are compared relatively, and no hit matches only no hit") {
  const float none = std::numeric_limits<float>::infinity();
  const float nan = std::nanf("");
  const auto passes = [](float expected, float actual) {
    return compare_bytes(depth_file(1, {expected}), depth_file(1, {actual})).pass;
  };
  CHECK(passes(1000, 1000.9F));
  CHECK_FALSE(passes(1000, 1001.1F));
  CHECK_FALSE(passes(0.001F, 0.001002F));
  CHECK(passes(none, none));
  CHECK_FALSE(passes(none, 1e38F));
  CHECK_FALSE(passes(1e38F, none));
  CHECK_FALSE(passes(none, -none));
  CHECK_FALSE(passes(1, nan));
  CHECK_FALSE(passes(nan, nan));

  // A PNG is not blamed for its own rounding, or for its ceiling.
  const std::string steps = png_file(2, 1, {12, 65535}, {0, 16});
  CHECK(compare_bytes(depth_file(2, {0.0124F, 900}), steps).pass);
  CHECK(compare_bytes(depth_file(2, {0.0144F, 60}), steps).bad_pixels == 2);
}

TEST_CASE("options are checked wherever they come from") {
  CompareOptions options;
  const auto set = [&](const std::string& key, const std::string& value) {
    return error_of([&] { options.read(std::vector<Override>{{key, value}}, Control()); });
  };
  CHECK(set("tolerance", "0.5%").empty());
  CHECK(options.tolerance == 0.005);
  CHECK(set("tolerence", "1").contains(R"(did you mean "tolerance")"));
  CHECK(set("radius", "-1").contains("/radius"));
  CHECK(set("max_bad_fraction", "nan").contains("/max_bad_fraction"));
  const std::string depth = depth_file(1, {1});
  CHECK(error_of([&] { compare_bytes(depth, depth, {.tolerance = 2}); }).contains("a share"));
}

TEST_CASE("bad pixels and errors are those of a plain loop, at any size") {
  REQUIRE(rc::check([] {
    const int width = *rc::gen::inRange(1, 600);
    const std::size_t size = width * *rc::gen::inRange<std::size_t>(1, 4);
    const int tolerance = *rc::gen::inRange(0, 40);
    const auto levels = rc::gen::container<std::vector<int>>(size, rc::gen::inRange(0, 256));
    const std::vector<int> a = *levels;
    const std::vector<int> b = *levels;
    int bad = 0;
    double sum = 0;
    for (std::size_t i = 0; i < size; ++i) {
      bad += std::abs(a[i] - b[i]) > tolerance ? 1 : 0;
      sum += std::abs(a[i] - b[i]);
    }
    const Comparison result =
        compare_bytes(pgm_file(width, a), pgm_file(width, b), {.tolerance = tolerance});
    RC_ASSERT(result.bad_pixels == bad);
    RC_ASSERT(std::abs(statistics_of(result).mean_error - sum / static_cast<double>(size)) < 1e-9);
  }));
}

}  // namespace
}  // namespace lambert::grading
