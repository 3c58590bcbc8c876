#include "bench/peers/gl_shaders.h"

#include <iomanip>
#include <sstream>

namespace lambert::bench {
namespace {

constexpr const char* vertex_inputs = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 face_center;
)";

constexpr const char* depth_vertex = R"(
void main() { gl_Position = to_clip * vec4(position, 1); }
)";

constexpr const char* lit_vertex = R"(
INTERPOLATION out vec3 color;
void main() {
  gl_Position = to_clip * vec4(position, 1);
  color = min(illuminate(LIT_AT, normal, vec3(1)), 1.0);
}
)";

constexpr const char* lit_fragment = R"(
INTERPOLATION in vec3 color;
out vec4 pixel;
void main() { pixel = vec4(color, 1); }
)";

constexpr const char* phong_vertex = R"(
out vec3 point, blended_normal;
out vec2 blended_uv;
void main() {
  gl_Position = to_clip * vec4(position, 1);
  point = position;
  blended_normal = normal;
  blended_uv = uv;
}
)";

constexpr const char* phong_fragment = R"(
in vec3 point, blended_normal;
in vec2 blended_uv;
uniform sampler2D image;
out vec4 pixel;
void main() {
  vec3 N = normalize(gl_FrontFacing ? blended_normal : -blended_normal);
  pixel = vec4(illuminate(point, N, TEXEL), 1);
}
)";

// The square stands in front of the sphere, where one of the sphere's own radius hides it whole.
constexpr const char* sphere_vertex = R"(
out vec3 point;
flat out vec4 sphere;
void main() {
  vec3 back = normalize(eye - position);
  vec3 right = normalize(cross(vec3(0, 1, 0), back));
  point = position + normal.z * (back + normal.x * right + normal.y * cross(back, right));
  sphere = vec4(position, normal.z);
  gl_Position = to_clip * vec4(point, 1);
}
)";

constexpr const char* sphere_fragment = R"(
in vec3 point;
flat in vec4 sphere;
out vec4 pixel;
void main() {
  vec3 ray = normalize(point - eye);
  vec3 from_center = point - sphere.xyz;
  vec3 nearest = from_center - dot(from_center, ray) * ray;
  float half_chord_squared = sphere.w * sphere.w - dot(nearest, nearest);
  if (half_chord_squared < 0.0) discard;
  vec3 outward = nearest - sqrt(half_chord_squared) * ray;
  vec4 clip = to_clip * vec4(sphere.xyz + outward, 1);
  gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
  pixel = vec4(illuminate(sphere.xyz + outward, outward / sphere.w, vec3(1)), 1);
}
)";

std::string glsl(const Vec3& v) {
  std::ostringstream text;
  text << std::setprecision(9) << "vec3(" << v.x << ", " << v.y << ", " << v.z << ")";
  return text.str();
}

/// For point lights that do not fade, and directional ones.
std::string illumination(const Scene& scene, const Material& material) {
  std::ostringstream code;
  code << "vec3 illuminate(vec3 P, vec3 N, vec3 texel) {\n"
       << "  vec3 mirrored_V = reflect(normalize(P - eye), N), L;\n"
       << "  vec3 diffuse = " << glsl(scene.ambient * material.ambient)
       << ", specular = vec3(0);\n";
  for (const Light& light : scene.lights.value_or(std::vector<Light>())) {
    const std::string to_light = light.type == LightType::directional
                                     ? glsl(-glm::normalize(light.direction))
                                     : "normalize(" + glsl(light.position) + " - P)";
    code << "  L = " << to_light << ";\n"
         << "  diffuse += max(dot(N, L), 0.0) * " << glsl(light.color * material.diffuse) << ";\n"
         << "  specular += pow(dot(N, L) > 0.0 ? max(dot(mirrored_V, L), 0.0) : 0.0, float("
         << material.shininess << ")) * " << glsl(light.color * material.specular) << ";\n";
  }
  code << "  return diffuse * texel * " << glsl(material.color) << " + specular;\n}\n";
  return code.str();
}

}  // namespace

ShaderSources write_shaders(const Scene& scene, const Batch& batch, bool depth_only) {
  std::string head = "#version 330 core\nuniform vec3 eye;\nuniform mat4 to_clip;\n";
  head += scene.shading == Shading::flat
              ? "#define INTERPOLATION flat\n#define LIT_AT face_center\n"
              : "#define INTERPOLATION smooth\n#define LIT_AT position\n";
  head += batch.uvs.empty() ? "#define TEXEL vec3(1)\n"
                            : "#define TEXEL texture(image, blended_uv * vec2(1, -1)).rgb\n";
  head += illumination(scene, *batch.material);

  const auto with_head = [&](const char* vertex, const char* fragment) {
    return ShaderSources{head + vertex_inputs + "invariant gl_Position;" + vertex, head + fragment};
  };
  if (batch.spheres) return with_head(sphere_vertex, sphere_fragment);
  if (depth_only) return with_head(depth_vertex, "void main() {}");
  if (scene.shading == Shading::phong) return with_head(phong_vertex, phong_fragment);
  return with_head(lit_vertex, lit_fragment);
}

}  // namespace lambert::bench
