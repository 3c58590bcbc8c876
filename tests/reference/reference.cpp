#include "tests/reference/reference.h"

#include <algorithm>

#include "tests/reference/illumination.h"
#include "tests/reference/screen_weights.h"

namespace lambert::reference {
namespace {

/// Hits this close, relatively, are a tie, and the earlier surface wins it.
constexpr double tie = 0x1p-20;

std::optional<Hit> nearest_of(const std::vector<Hit>& hits) {
  std::optional<Hit> nearest;
  for (const Hit& hit : hits) {
    if (!nearest || hit.distance < nearest->distance * (1 - tie)) nearest = hit;
  }
  return nearest;
}

Rgb clamped(const Rgb& color) { return glm::clamp(color, 0.0, 1.0); }

}  // namespace

Oracle::Oracle(const Scene& scene, std::size_t view, const Habits& habits)
    : scene_(scene),
      habits_(habits),
      viewpoint_(scene, scene.cameras.at(view)),
      lights_(scene.lights.value_or(std::vector{Light{.position = viewpoint_.eye()}})),
      surfaces_(list_surfaces(scene)) {}

Pixel Oracle::pixel(int x, int y, const Vec2& shift) const {
  const int n = scene_.antialias;
  Rgb linear(0);
  Rgb shown(0);
  double counted = 0;
  for (int i = 0; i < n * n; ++i) {
    const Vec2 offset = (Vec2(i % n, i / n) + scene_.conventions.pixel_center) / Vec2(n);
    const Ray ray = viewpoint_.ray_through(Vec2(x, y) + offset + shift);
    const std::optional<Hit> hit = seen_by_camera(ray);
    if (!hit && scene_.transparent) continue;

    Rgb color = scene_.background;
    if (hit) {
      color = is_ray_traced() ? traced_color(ray, *hit, scene_.max_bounces) : zbuffer_color(*hit);
    }
    linear += color;
    shown += clamped(color);
    ++counted;
  }

  linear /= std::max(counted, 1.0);
  shown /= std::max(counted, 1.0);
  if (scene_.conventions.gamma == Gamma::srgb) {
    shown = {encode_srgb(shown.r), encode_srgb(shown.g), encode_srgb(shown.b)};
  }
  return {linear, 255.0 * glm::dvec4(shown, counted / (n * n))};
}

Geometry Oracle::geometry(int x, int y, const Vec2& shift) const {
  const Vec2 sample = Vec2(x, y) + scene_.conventions.pixel_center + shift;
  const std::optional<Hit> hit = seen_by_camera(viewpoint_.ray_through(sample));
  if (!hit) return {};
  return {viewpoint_.depth_of(hit->position), hit->distance, shading_point(*hit).normal,
          hit->surface->object_id, hit->surface->face_id};
}

std::optional<Hit> Oracle::nearest_hit(const Ray& ray) const {
  std::vector<Hit> hits = all_hits(ray);
  std::erase_if(hits, [&](const Hit& hit) { return texel_of(hit).hole; });
  return nearest_of(hits);
}

std::vector<Hit> Oracle::all_hits(const Ray& ray) const {
  std::vector<Hit> hits;
  for (const Surface& surface : surfaces_) add_hits(surface, ray, hits, habits_.single_precision);
  for (Hit& hit : hits) {
    for (Share& share : hit.shares) share.corner.normal = carried_normal(hit, share.corner.normal);
  }
  return hits;
}

std::optional<Hit> Oracle::seen_by_camera(const Ray& ray) const {
  std::vector<Hit> hits = all_hits(ray);
  if (!is_ray_traced()) {
    for (Hit& hit : hits) interpolate_on_screen(hit, viewpoint_, scene_.conventions.interpolation);
  }
  std::erase_if(hits, [&](const Hit& hit) {
    return !viewpoint_.within_clip_planes(hit.position) || is_culled(hit) || texel_of(hit).hole;
  });
  if (!is_ray_traced() && !scene_.depth_test && !hits.empty()) {
    const Surface* last = hits.back().surface;
    std::erase_if(hits, [&](const Hit& hit) { return hit.surface != last; });
  }
  if (habits_.farthest_wins && !hits.empty()) return std::ranges::max(hits, {}, &Hit::distance);
  return nearest_of(hits);
}

/// It starts just off the surface, on the side that the hit was seen from or else on the other.
Ray Oracle::leaving(const Hit& hit, const Vec3& direction, bool seen_side) const {
  const double least = 1e-9 * hit.distance + 1e-13 * glm::length(hit.position);
  const Vec3 aside = seen_side ? hit.face_normal : -hit.face_normal;
  const Vec3 way = habits_.offset_along_ray ? direction : aside;
  return {hit.position + std::max(least, habits_.ray_offset) * way, direction};
}

Vec3 Oracle::carried_normal(const Hit& hit, const Vec3& normal) const {
  if (!habits_.normals_by_model_matrix) return normal;
  const Mat3& model = hit.surface->model_matrix;
  const Vec3 in_object_space = normal * model;
  return glm::normalize(model * in_object_space);
}

/// The point that is lit, with the normal that its shading gives it.
Point Oracle::shading_point(const Hit& hit) const {
  Point point = hit.blended(!habits_.keeps_short_normals);
  point.position = hit.position;
  const auto* face = std::get_if<Face>(&hit.surface->shape);
  if (face != nullptr && hit.surface->shading == Shading::flat) {
    point.normal = carried_normal(hit, hit.on_front ? face->normal : -face->normal);
  }
  return point;
}

Texel Oracle::texel_of(const Hit& hit) const {
  return texel_at(hit.surface->material, hit.blended().uv, scene_.conventions.gamma);
}

bool Oracle::is_culled(const Hit& hit) const {
  if (hit.on_front) return scene_.cull == Cull::front;
  return scene_.cull == Cull::back || (scene_.cull == Cull::none && hit.surface->one_sided);
}

bool Oracle::is_shadowed(const Hit& hit, const Vec3& to_light, double distance) const {
  if (!is_ray_traced() || !scene_.shadows) return false;
  const Ray ray = habits_.shadow_rays_start_on_surface ? Ray{hit.position, to_light}
                                                       : leaving(hit, to_light, true);
  if (habits_.shadows_past_lights) distance = infinity;
  return std::ranges::any_of(all_hits(ray), [&](const Hit& other) {
    return other.distance < distance && other.surface->cast_shadows && !texel_of(other).hole;
  });
}

Rgb Oracle::local_color(const Hit& hit, const Point& lit, const Rgb& texel,
                        const Vec3& to_viewer) const {
  const Material& material = hit.surface->material;
  const Rgb base = Rgb(material.color) * lit.color * texel;
  if (material.unlit) return base;

  Rgb color = Rgb(material.emission) + Rgb(scene_.ambient) * Rgb(material.ambient) * base;
  for (const Light& light : lights_) {
    const Arrival arrival = light_at(light, lit.position);
    const Rgb term = reflected_light(material, base, arrival, lit.normal, to_viewer,
                                     scene_.conventions.specular);
    if (term != Rgb(0) && !is_shadowed(hit, arrival.to_light, arrival.distance)) color += term;
    const double cosine = glm::dot(lit.normal, arrival.to_light);
    if (habits_.keeps_negative_cosines && cosine < 0) {
      color += arrival.strength * Rgb(material.diffuse) * base * cosine;
    }
  }
  return color;
}

Rgb Oracle::zbuffer_color(const Hit& hit) const {
  const Rgb texel = texel_of(hit).color;
  const auto color_at = [&](const Point& point, const Rgb& under) {
    return local_color(hit, point, under, viewpoint_.to_viewer(point.position));
  };
  const auto* face = std::get_if<Face>(&hit.surface->shape);
  if (face == nullptr || hit.surface->shading == Shading::phong) {
    return color_at(shading_point(hit), texel);
  }

  if (hit.surface->shading == Shading::gouraud) {
    // A vertex is lit and clamped before the texel is known, once for black and once for white.
    Rgb color(0);
    for (const auto& [corner, weight] : hit.shares) {
      color += weight * glm::mix(clamped(color_at(corner, Rgb(0))),
                                 clamped(color_at(corner, Rgb(1))), texel);
    }
    return color;
  }

  Point center{.normal = shading_point(hit).normal, .color = Rgb(0)};
  const double share = 1 / static_cast<double>(face->corners.size());
  for (const Point& corner : face->corners) {
    center.position += share * corner.position;
    center.color += share * corner.color;
  }
  return color_at(center, texel);
}

Rgb Oracle::traced_color(const Ray& ray, const Hit& hit, int bounces_left) const {
  const Point point = shading_point(hit);
  const Rgb local = local_color(hit, point, texel_of(hit).color, -ray.direction);
  if (bounces_left == 0) return local;

  const Material& material = hit.surface->material;
  const Rgb mirror_share = material.reflectivity;
  const Rgb glass_share = material.transparency;
  const Vec3 mirrored = glm::reflect(ray.direction, point.normal);
  const double eta = hit.on_front ? 1.0 / material.ior : material.ior;
  Vec3 refracted = glm::refract(ray.direction, point.normal, eta);
  if (!(glm::length(refracted) > 0)) refracted = mirrored;  // Total internal reflection.

  const auto seen = [&](const Rgb& share, const Vec3& direction) {
    return share == Rgb(0) ? Rgb(0) : share * color_along(hit, direction, bounces_left - 1);
  };
  const Rgb mirror = seen(mirror_share, mirrored);
  const Rgb glass = seen(glass_share, refracted);
  if (scene_.conventions.reflection == Reflection::add) return local + mirror + glass;
  return mirror + (1.0 - mirror_share) * (glass + (1.0 - glass_share) * local);
}

Rgb Oracle::color_along(const Hit& from, const Vec3& direction, int bounces_left) const {
  const Ray ray = leaving(from, direction, glm::dot(direction, from.face_normal) > 0);
  const std::optional<Hit> hit = nearest_hit(ray);
  return hit ? traced_color(ray, *hit, bounces_left) : Rgb(scene_.background);
}

}  // namespace lambert::reference
