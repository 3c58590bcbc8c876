#include "api/json/scene_reading.h"

namespace lambert {
namespace {

void read_strength(Fields& fields, SceneReading& reading, Light& light) {
  const Value color = fields["color"];
  if (read_light_color(color, reading.gamma(), light.color) && largest(light.color) == 255) {
    reading.warn(color, "this light is 255 times full strength; a colour's full strength is 1");
  }
  const Value intensity = fields["intensity"];
  if (float factor = 1; intensity.read(factor, allowed::not_negative)) light.color *= factor;
  if (largest(light.color) > 2 * largest_number) intensity.fail("makes the light too bright");
}

void read_source(Fields& fields, Light& light) {
  fields.required("position").read(light.position);
  const Value attenuation = fields["attenuation"];
  attenuation.read(light.attenuation, allowed::not_negative);
  if (largest(light.attenuation) < smallest_number) {
    attenuation.fail("would divide the light by 0; [1, 0, 0] means no fading");
  }
}

void read_cone(Fields& fields, Light& light) {
  fields["outer_angle"].read(light.outer_angle, allowed::angle);
  light.inner_angle = light.outer_angle;
  const Value inner = fields["inner_angle"];
  if (inner.read(light.inner_angle, allowed::angle) && light.inner_angle > light.outer_angle) {
    inner.fail(R"(must not be greater than "outer_angle")");
  }
}

Light read_light(const Value& value, SceneReading& reading) {
  Fields fields(value);
  Light light;
  if (!fields.required("type").read_word(light.type, allowed::light_types)) return light;
  read_strength(fields, reading, light);
  if (light.type != LightType::directional) read_source(fields, light);
  if (light.type != LightType::point) read_direction(fields.required("direction"), light.direction);
  if (light.type == LightType::spot) read_cone(fields, light);
  fields.finish();
  return light;
}

}  // namespace

void read_lights(const Value& list, SceneReading& reading) {
  if (!list.expect(Value::Type::list, "a list")) return;
  refuse_over(list.pointer(), list.size(), reading.limits.lights, "lights");
  std::vector<Light>& lights = reading.job.scene.lights.emplace();
  list.for_each_item([&](const Value& item) { lights.push_back(read_light(item, reading)); });
}

}  // namespace lambert
