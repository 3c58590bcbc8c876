#include "renderer/radiosity/emitters.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace lambert {
namespace {

/// Each triangle costs every pixel a form factor, and each light its own shadow rays.
constexpr std::size_t most_triangles = 2048;
constexpr std::size_t most_lights = 16;

double power_of(float area, const Color& emission) {
  return double{area} * largest(glm::abs(emission));
}

template <class Visit>
void for_each_triangle(const World& world, const Control& control, Visit visit) {
  for (const Body& body : world.bodies()) {
    for (std::int32_t i = 0; body.mesh != nullptr && i < body.primitive_count; ++i) {
      if ((body.first_primitive + i) % 65536 == 0) control.check();
      const WorldTriangle triangle = world.triangle(body.first_primitive + i);
      const float area = glm::length(triangle.area_vector());
      if (area > 0) visit(body, triangle, area);
    }
  }
}

/// The point at (u, v) of a map from the unit square that is even in power.
void place_point(std::span<const EmittingTriangle> triangles, std::span<const double> power_below,
                 const Vec2& uv, Stratum& stratum, int place) {
  const double power = uv.x * power_below.back();
  const auto index = std::ranges::upper_bound(power_below, power) - power_below.begin() - 1;
  const auto& [corners, normal, area, emission] = triangles[index];
  const double depth =
      std::sqrt((power - power_below[index]) / (power_below[index + 1] - power_below[index]));
  const Vec3 point =
      glm::mix(Vec3(corners[0]), glm::mix(Vec3(corners[1]), Vec3(corners[2]), uv.y), depth);
  // Just in front, so that the light does not shadow itself.
  const double lift =
      0x1p-19 * largest(glm::abs(corners[0]) + glm::abs(corners[1]) + glm::abs(corners[2]));
  for (int axis = 0; axis < 3; ++axis) {
    for (const int copy : {place, place + block_size}) {
      stratum.position[axis][copy] = static_cast<float>(point[axis] + lift * normal[axis]);
      stratum.normal[axis][copy] = normal[axis];
    }
  }
}

void stratify(AreaLight& light) {
  std::vector<double> power_below{0};
  for (const EmittingTriangle& triangle : light.triangles) {
    power_below.push_back(power_below.back() + power_of(triangle.area, triangle.emission));
  }
  for (int n = 1; n < std::ssize(light.strata); ++n) {
    light.strata[n].resize(static_cast<std::size_t>(n) * n);
    for (int stratum = 0; stratum < n * n; ++stratum) {
      const int column = stratum % n;
      const int row = stratum / n;
      for (int k = 0; k < block_size; ++k) {
        // No two points share a u, which alone picks the triangle.
        const Vec2 within((k * n + row + 0.5) / (block_size * n),
                          glm::fract((k + 0.5 + 7 * column) * std::numbers::phi));
        place_point(light.triangles, power_below,
                    (Vec2(column, row) + within) / static_cast<double>(n), light.strata[n][stratum],
                    k);
      }
    }
  }
}

/// Joins neighbours in the scene's order.
void merge_down_to(std::vector<AreaLight>& lights, std::size_t count) {
  if (lights.size() <= count) return;
  std::vector<AreaLight> merged(count);
  for (std::size_t i = 0; i < lights.size(); ++i) {
    std::ranges::copy(lights[i].triangles,
                      std::back_inserter(merged[i * count / lights.size()].triangles));
  }
  lights = std::move(merged);
}

}  // namespace

Emitters::Emitters(const World& world, const Control& control)
    : found_by_rays(world.materials().size()) {
  const std::vector<Paint>& materials = world.materials();
  std::vector<double> areas(materials.size());
  std::vector<std::size_t> counts(materials.size());
  double whole_area = 0;
  for_each_triangle(world, control, [&](const Body&, const WorldTriangle& triangle, float area) {
    areas[triangle.material] += area;
    ++counts[triangle.material];
    whole_area += area;
  });
  double aimed_power = 0;
  std::size_t aimed_count = 0;
  for (std::size_t m = 0; m < materials.size(); ++m) {
    if (materials[m].emission == Color(0)) continue;
    found_by_rays[m] = counts[m] > most_triangles && areas[m] > whole_area / 20;
    if (found_by_rays[m]) continue;
    aimed_power += areas[m] * power_of(1, materials[m].emission);
    aimed_count += counts[m];
  }

  // Where there are too many, a triangle passes its power on until a fair share has gathered.
  const double share = aimed_count > most_triangles ? aimed_power / most_triangles : 0;
  double gathered = 0;
  std::pair<const Body*, std::int32_t> source{};
  for_each_triangle(
      world, control, [&](const Body& body, const WorldTriangle& triangle, float area) {
        const Color& emission = materials[triangle.material].emission;
        if (emission == Color(0) || found_by_rays[triangle.material]) return;
        const double power = power_of(area, emission);
        gathered += power;
        if (gathered < share) return;
        if (source != std::pair(&body, triangle.material)) lights.emplace_back();
        source = {&body, triangle.material};
        lights.back().triangles.push_back({triangle.corners, triangle.area_vector() / area, area,
                                           emission * static_cast<float>(gathered / power)});
        gathered = 0;
      });
  merge_down_to(lights, most_lights);
  std::ranges::for_each(lights, stratify);
}

}  // namespace lambert
