#include <charconv>
#include <nlohmann/json.hpp>

#include "api/json/vocabulary.h"
#include "grading/explain/explain.h"
#include "grading/report/escape.h"

namespace lambert::grading {
namespace {

using Json = nlohmann::ordered_json;

/// The fewest digits that give the same float, since the rest would be noise. Infinity is null.
double tidy(double number) {
  std::array<char, 32> digits{};
  const char* const end =
      std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<float>(number)).ptr;
  std::from_chars(digits.data(), end, number);
  return number + 0.0;
}

template <class Vector>
Json numbers(const Vector& vector) {
  Json list = Json::array();
  for (int i = 0; i < Vector::length(); ++i) list.push_back(tidy(vector[i]));
  return list;
}

/// Far from the origin, a place needs more digits than a float has.
Json place(const Vec3& point) { return {point.x, point.y, point.z}; }

Json named(const FaceName& name, const Json& more = Json::object()) {
  Json object{{"object_id", name.object}, {"face_id", name.face}};
  object.update(more);
  return object;
}

Json json_of(const Illumination& lit) {
  Json lights = Json::array();
  for (const LightTerms& light : lit.lights) {
    lights.push_back({{"L", numbers(light.l)},
                      {"R", numbers(light.r)},
                      {"H", numbers(light.h)},
                      {"distance", tidy(light.distance)},
                      {"n_dot_l", tidy(glm::dot(lit.n, light.l))},
                      {"r_dot_v", tidy(glm::dot(light.r, lit.v))},
                      {"n_dot_h", tidy(glm::dot(lit.n, light.h))},
                      {"blocked_by", light.blocked_by ? named(*light.blocked_by) : Json()},
                      {"diffuse", numbers(light.diffuse)},
                      {"specular", numbers(light.specular)}});
  }
  Json terms{{"position", place(lit.position)},
             {"N", numbers(lit.n)},
             {"V", numbers(lit.v)},
             {"emission", numbers(lit.emission)},
             {"ambient", numbers(lit.ambient)},
             {"lights", std::move(lights)}};
  if (lit.clamped) terms["clamped"] = numbers(*lit.clamped);
  if (lit.from_emitters) terms["from_emitters"] = numbers(*lit.from_emitters);
  if (lit.from_patches) terms["from_patches"] = numbers(*lit.from_patches);
  terms["local"] = numbers(lit.local);
  return terms;
}

Json json_of(const RayHit& hit) {
  Json found = named(hit.name, {{"distance", tidy(hit.distance)},
                                {"position", place(hit.position)},
                                {"side", hit.front ? "front" : "back"}});
  if (hit.distance_from_center) found["distance_from_center"] = tidy(*hit.distance_from_center);
  found["shading"] = json_of(hit.illumination);
  return found;
}

Json json_of(const RayTree& ray) {
  Json tree{{"kind", ray_kinds.at(static_cast<std::size_t>(ray.kind))},
            {"origin", place(ray.origin)},
            {"direction", numbers(ray.direction)},
            {"share", numbers(ray.share)}};
  if (ray.abridged) {
    tree["abridged"] = true;
  } else {
    tree["hit"] = ray.hit ? json_of(*ray.hit) : Json();
    tree["local_share"] = numbers(ray.local_share);
    tree["bounces"] = Json::array();
    for (const RayTree& bounce : ray.bounces) tree["bounces"].push_back(json_of(bounce));
  }
  tree["color"] = numbers(ray.color);
  return tree;
}

Json json_of(const CoveringFace& face) {
  Json found = named(face.name, {{"status", fates.at(static_cast<std::size_t>(face.fate))},
                                 {"plane", numbers(face.plane)},
                                 {"depth", tidy(face.depth)},
                                 {"depth_step", tidy(face.depth_step)}});
  if (face.inverse_depth_step) found["inverse_depth_step"] = tidy(*face.inverse_depth_step);
  return found;
}

Json json_of(const TriangleCorner& corner) {
  Json found{{"position", place(corner.position)},
             {"normal", numbers(corner.normal)},
             {"weight", tidy(corner.weight)},
             {"screen_weight", tidy(corner.screen_weight)}};
  if (corner.illumination) found["shading"] = json_of(*corner.illumination);
  return found;
}

Json json_of(const PatchSummary& patch) {
  return named(patch.name, {{"patch", patch.index},
                            {"position", place(patch.position)},
                            {"area", tidy(patch.area)},
                            {"direct", numbers(patch.direct)},
                            {"indirect", numbers(patch.indirect)}});
}

Json json_of(const SampleWorking& sample, Renderer renderer) {
  Json found{{"at", numbers(sample.at)}};
  if (renderer == Renderer::zbuffer) {
    found["faces"] = found["vertices"] = Json::array();
    for (const CoveringFace& face : sample.faces) found["faces"].push_back(json_of(face));
    for (const TriangleCorner& corner : sample.corners)
      found["vertices"].push_back(json_of(corner));
    if (sample.faces_left_out > 0) found["faces_left_out"] = sample.faces_left_out;
  } else if (renderer == Renderer::radiosity) {
    found["patch"] = sample.patch ? json_of(*sample.patch) : Json();
    found["sources"] = Json::array();
    for (const PatchSource& source : sample.sources) {
      Json each = json_of(source.patch);
      each.update({{"form_factor", tidy(source.form_factor)}, {"light", numbers(source.light)}});
      found["sources"].push_back(std::move(each));
    }
  }
  found["ray"] = json_of(sample.ray);
  found["color"] = numbers(sample.color);
  return found;
}

}  // namespace

std::string explanation_json(const Explanation& explanation) {
  Json samples = Json::array();
  for (const SampleWorking& sample : explanation.samples) {
    samples.push_back(json_of(sample, explanation.renderer));
  }
  // The depth keeps every digit, so that it equals the depth buffer's float as it stands.
  return json_text(
      {{"x", explanation.x},
       {"y", explanation.y},
       {"renderer", allowed::renderers.at(static_cast<std::size_t>(explanation.renderer))},
       {"color", explanation.color},
       {"linear_color", numbers(explanation.linear_color)},
       {"depth", explanation.depth},
       {"object_id", explanation.name.object},
       {"face_id", explanation.name.face},
       {"samples", std::move(samples)}});
}

}  // namespace lambert::grading
