#include "grading/compare/options.h"

#include "api/json/document.h"
#include "api/json/fields.h"
#include "api/json/overrides.h"

namespace lambert::grading {
namespace {

constexpr Range radii{0, 16};
constexpr auto kinds = allowed::words("color", "depth");

/// A number, or a percentage such as "0.1%".
std::optional<double> read_share(const Value& value, Range range) {
  double number = 0;
  std::string_view text;
  if (value.type() != Value::Type::text || !value.read(text) || !text.ends_with('%')) {
    return value.read(number, range) ? std::optional(number) : std::nullopt;
  }
  const std::optional<double> percent = number_in(text.substr(0, text.size() - 1));
  if (percent && *percent >= 0 && *percent < 100) return *percent / 100;
  value.fail_expecting("a percentage under 100%");
  return {};
}

}  // namespace

void CompareOptions::read(Fields& fields) {
  if (Kind given{}; fields["kind"].read_word(given, kinds)) kind = given;
  if (const auto given = read_share(fields["tolerance"], {0, 255})) tolerance = given;
  fields["radius"].read(radius, radii);

  const Value fraction = fields["max_bad_fraction"];
  const Value pixels = fields["max_bad_pixels"];
  exclude(pixels, {&fraction});
  if (const auto given = read_share(fraction, allowed::share)) {
    max_bad_fraction = *given;
    max_bad_pixels.reset();
  }
  if (int given = 0; pixels.read(given, allowed::from_zero)) max_bad_pixels = given;

  double given = 0;
  if (fields["max_mean_error"].read(given, allowed::not_negative)) max_mean_error = given;
  if (fields["depth_scale"].read(given, allowed::positive)) depth_scale = given;
}

void CompareOptions::read(std::string_view json, const Control& control) {
  const Document document(json, 0, Limits().nesting, control);
  Mistakes mistakes;
  const Value root = document.root(mistakes);
  Fields fields(root);
  read(fields);
  fields.finish();
  mistakes.throw_if_any();
}

void CompareOptions::read(std::span<const Override> settings, const Control& control) {
  read(std::string_view(overrides_as_json(settings)), control);
}

}  // namespace lambert::grading
