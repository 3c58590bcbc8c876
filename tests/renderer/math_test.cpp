#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numbers>
#include <random>

#include "renderer/base/portable_math.h"
#include "renderer/simd/instruction_set.h"
#include "tests/catch.h"
#include "tests/renderer/lane_operations.h"

namespace lambert {
namespace {

using Operands = std::vector<std::array<float, 2>>;

Operands awkward_pairs() {
  using Limits = std::numeric_limits<float>;
  Operands pairs;
  const std::array sizes{0.0F,
                         Limits::denorm_min(),
                         0.3F,
                         1.0F,
                         2.5F,
                         0x1p23F + 1,
                         0x1p31F,
                         Limits::max(),
                         Limits::infinity(),
                         Limits::quiet_NaN()};
  for (const float a : sizes) {
    for (const float b : sizes) pairs.insert(pairs.end(), {{a, b}, {-a, b}, {a, -b}, {-a, -b}});
  }
  return pairs;
}

Operands random_pairs(float low_a, float high_a, float low_b, float high_b) {
  std::mt19937 random(7);
  Operands pairs(5000);
  for (auto& pair : pairs) {
    pair = {std::uniform_real_distribution(low_a, high_a)(random),
            std::uniform_real_distribution(low_b, high_b)(random)};
  }
  return pairs;
}

/// The worst of |ours − truth| / scale(truth).
double worst_error(Operation operation, const Operands& operands,
                   const std::function<double(double, double)>& truth,
                   const std::function<double(double)>& scale) {
  const std::vector<float> results = apply_in_lanes(operation, operands);
  double worst = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const double expected = truth(operands[i][0], operands[i][1]);
    const double error = std::abs(results[i] - expected) / scale(expected);
    if (!(error <= worst)) worst = error;
  }
  return worst;
}

TEST_CASE("Lane operations give plain C++'s bits on every instruction set") {
  const auto number = [](bool truth) { return truth ? 1.0F : 0.0F; };
  const std::map<Operation, std::function<float(float, float)>> plain{
      {Operation::add, std::plus<>()},
      {Operation::subtract, std::minus<>()},
      {Operation::multiply, std::multiplies<>()},
      {Operation::divide, std::divides<>()},
      {Operation::negate, [](float a, float) { return -a; }},
      {Operation::abs, [](float a, float) { return std::abs(a); }},
      {Operation::sqrt, [](float a, float) { return std::sqrt(a); }},
      {Operation::floor, [](float a, float) { return std::floor(a) + 0.0F; }},
      {Operation::min, [](float a, float b) { return a < b ? a : b; }},
      {Operation::max, [](float a, float b) { return a > b ? a : b; }},
      {Operation::saturate, [](float a, float) { return a > 0 ? std::min(a, 1.0F) : 0.0F; }},
      {Operation::less, [&](float a, float b) { return number(a < b); }},
      {Operation::less_or_equal, [&](float a, float b) { return number(a <= b); }},
      {Operation::equal, [&](float a, float b) { return number(a == b); }},
  };
  const Operands operands = awkward_pairs();
  for (const std::string_view set : available_instruction_sets()) {
    cap_instruction_set(set);
    REQUIRE(instruction_set_in_use() == set);
    for (const auto& [operation, function] : plain) {
      const std::vector<float> results = apply_in_lanes(operation, operands);
      for (std::size_t i = 0; i < results.size(); ++i) {
        const float expected = function(operands[i][0], operands[i][1]);
        if (std::isnan(expected) && std::isnan(results[i])) continue;
        CAPTURE(set, operation, operands[i][0], operands[i][1]);
        REQUIRE(std::bit_cast<std::uint32_t>(results[i]) == std::bit_cast<std::uint32_t>(expected));
      }
    }
  }
  cap_instruction_set("avx512");
  CHECK_THROWS_AS(cap_instruction_set("mmx"), std::invalid_argument);
}

TEST_CASE("The lanes' elementary functions keep their stated errors") {
  const auto relative = [](double truth) { return std::abs(truth); };
  CHECK(worst_error(
            Operation::log2, random_pairs(1e-6F, 4, 0, 1),
            [](double a, double) { return std::log2(a); }, relative) < 3e-7);
  CHECK(worst_error(
            Operation::exp2, random_pairs(-126, 126, 0, 1),
            [](double a, double) { return std::exp2(a); }, relative) < 3e-7);
  CHECK(worst_error(
            Operation::pow, random_pairs(0.7F, 1, 0, 200),
            [](double a, double b) { return std::pow(a, b); },
            [](double truth) { return truth * (1 + std::abs(std::log2(truth))); }) < 3e-7);
  CHECK(worst_error(
            Operation::atan2_turns, random_pairs(-1, 1, -1, 1),
            [](double y, double x) { return std::atan2(y, x) / (2 * std::numbers::pi); },
            [](double) { return 1.0; }) < 1e-7);
  CHECK(apply_in_lanes(Operation::pow, {{1, 50}, {0, 0}}) == std::vector{1.0F, 1.0F});
}

TEST_CASE("The portable functions agree with the C library") {
  for (const auto& [degrees, exponent] : random_pairs(-720, 720, -8, 8)) {
    const double radians = degrees * std::numbers::pi / 180;
    REQUIRE(std::abs(sin_degrees(degrees) - std::sin(radians)) < 1e-14);
    REQUIRE(std::abs(cos_degrees(degrees) - std::cos(radians)) < 1e-14);
    const double base = std::abs(degrees);
    REQUIRE(std::abs(power(base, exponent) / std::pow(base, double{exponent}) - 1) < 1e-13);
  }
  CHECK(cos_degrees(270) == 0);
  CHECK(sin_degrees(-90) == -1);
  CHECK(tan_degrees(45) == 1);
}

}  // namespace
}  // namespace lambert
