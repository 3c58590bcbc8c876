#include <charconv>

#include "api/json/scene_reading.h"
#include "api/wording.h"
#include "renderer/base/portable_math.h"

namespace lambert {
namespace {

constexpr std::string_view color_forms = R"(a colour: [r, g, b], one number or "#rrggbb")";

bool read_hex_color(const Value& value, Gamma gamma, Vec3& target) {
  std::string_view text;
  value.read(text);
  std::uint32_t bits = 0;
  const char* const end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, bits, 16).ptr != end) {
    return value.fail_expecting(color_forms);
  }
  for (int channel = 0; channel < 3; ++channel) {
    const double encoded = ((bits >> (16 - 8 * channel)) & 0xFF) / 255.0;
    target[channel] = gamma == Gamma::srgb ? srgb_to_linear(encoded) : encoded;
  }
  return true;
}

bool read_any_color(const Value& value, Gamma gamma, Vec3& target) {
  if (!value) return false;
  if (value.type() == Value::Type::text) return read_hex_color(value, gamma, target);
  if (value.type() == Value::Type::list && value.size() == 3) {
    return value.read(target, allowed::not_negative);
  }
  double grey = 0;
  if (!value.expect(Value::Type::number, color_forms) || !value.read(grey, allowed::not_negative)) {
    return false;
  }
  target = Vec3(grey);
  return true;
}

}  // namespace

bool read_light_color(const Value& value, Gamma gamma, Color& target) {
  Vec3 color(0);
  if (!read_any_color(value, gamma, color)) return false;
  target = color;
  return true;
}

bool read_surface_color(const Value& value, Gamma gamma, Color& target) {
  Color color(0);
  if (!read_light_color(value, gamma, color)) return false;
  if (largest(color) > 1) {
    return value.fail(
        number_text(largest(color)) +
        R"( is over 1: a surface's colours run from 0 to 1, not to 255; divide by 255, or write "#rrggbb")");
  }
  target = color;
  return true;
}

}  // namespace lambert
