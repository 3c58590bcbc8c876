#include "renderer/base/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lambert {
namespace {

/// Taylor's series, for 0 … 90°.
double sin_first_quadrant(double degrees) {
  if (degrees == 90) return 1;
  const double x = degrees * (std::numbers::pi / 180);
  double sum = 1;
  for (int n = 25; n > 1; n -= 2) sum = 1 - sum * x * x / (n * (n - 1));
  return x * sum;
}

/// ln m = 2·atanh((m − 1)/(m + 1)) on the mantissa m.
double log_base_2(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x * std::numbers::sqrt2, &exponent) * std::numbers::sqrt2;
  const double s = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int n = 23; n > 0; n -= 2) sum = sum * s * s + 1.0 / n;
  return (exponent - 1) + 2 * s * sum / std::numbers::ln2;
}

double exp_base_2(double x) {
  const double limited = std::clamp(x, -2000.0, 2000.0);
  const double whole = std::round(limited);
  const double rest = (limited - whole) * std::numbers::ln2;
  double sum = 1;
  for (int n = 15; n > 0; --n) sum = 1 + sum * rest / n;
  return std::ldexp(sum, static_cast<int>(whole));
}

}  // namespace

double sin_degrees(double degrees) {
  const double angle = std::remainder(degrees, 360);
  const double size = std::abs(angle);
  const double sine = sin_first_quadrant(size > 90 ? 180 - size : size);
  return angle < 0 ? -sine : sine;
}

double cos_degrees(double degrees) {
  return sin_degrees(90 - std::abs(std::remainder(degrees, 360)));
}

double tan_degrees(double degrees) { return sin_degrees(degrees) / cos_degrees(degrees); }

double power(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  return base > 0 ? exp_base_2(exponent * log_base_2(base)) : 0;
}

double srgb_to_linear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : power((encoded + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * power(linear, 1 / 2.4) - 0.055;
}

}  // namespace lambert
