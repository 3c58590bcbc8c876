#include "renderer/radiosity/patches.h"

#include <algorithm>
#include <cmath>

#include "renderer/base/parallel.h"

namespace lambert {
namespace {

/// Of more triangles than this, an even sample stands for all when the patches are laid out. Rays
/// still meet every one.
constexpr std::int32_t most_laid_out = 1'000'000;

/// Finer cells than this would be lost in the rounding of floats.
constexpr int deepest_level = 16;

std::vector<std::int32_t> triangles_of(const World& world) {
  const std::int32_t stride = 1 + world.primitive_count() / most_laid_out;
  std::vector<std::int32_t> triangles;
  for (const Body& body : world.bodies()) {
    const std::int32_t step = body.primitive_count > 1000 ? stride : 1;
    for (std::int32_t i = 0; body.mesh != nullptr && i < body.primitive_count; i += step) {
      triangles.push_back(body.first_primitive + i);
    }
  }
  return triangles;
}

Bounds bounds_of(const World& world, std::span<const std::int32_t> triangles) {
  Bounds bounds;
  for (const std::int32_t primitive : triangles) {
    for (const glm::vec3& corner : world.triangle(primitive).corners) bounds.add(corner);
  }
  return bounds;
}

/// The least size that this share of the boxes is within.
double size_at_rank(std::span<const Bounds> boxes, double share) {
  std::vector<double> sizes(boxes.size());
  std::ranges::transform(boxes, sizes.begin(),
                         [](const Bounds& box) { return largest(box.size()); });
  const auto ranked =
      sizes.begin() + std::lround(std::ceil(share * static_cast<double>(sizes.size()))) - 1;
  std::ranges::nth_element(sizes, ranked);
  return *ranked;
}

/// With some room, so that rounding does not choose among equal boxes.
void keep_up_to(double size, std::vector<Bounds>& boxes) {
  std::erase_if(boxes, [&](const Bounds& box) { return largest(box.size()) > 1.0137 * size; });
}

}  // namespace

Patches::Patches(const World& world, std::size_t count, const Control& control) : world_(world) {
  const std::vector<std::int32_t> triangles = triangles_of(world);
  const Bounds bounds = triangles.empty() ? Bounds{Vec3(0), Vec3(1)} : bounds_of(world, triangles);
  // Off centre, so that no wall at a round coordinate lies on the border between two cells.
  const double size = largest(bounds.size());
  const Cube root{bounds.center() + size * Vec3(0.00731, 0.00457, 0.00613),
                  static_cast<float>(size * 1.03)};
  cells_.push_back({root});
  contents_.push_back(contents_within(root, triangles));
  find_foci(contents_[0].triangles);

  // Halve the cells that look largest, for as long as the patches that this makes are not too many.
  std::vector<std::int32_t> leaves{0};
  for (int level = 0; level <= deepest_level; ++level) {
    const float limit = apparent_size(0) / static_cast<float>(1 << level);
    const auto large = std::ranges::stable_partition(
        leaves, [&](std::int32_t cell) { return apparent_size(cell) < limit; });
    std::size_t expected = 0;
    for (const std::int32_t cell : leaves)
      expected += patches_in(cell) * (apparent_size(cell) < limit ? 1 : 4);
    if (expected > count) break;
    const auto first_new = static_cast<std::int32_t>(cells_.size());
    divide(large, control);
    leaves.erase(large.begin(), large.end());
    for (std::int32_t cell = first_new; cell < std::ssize(cells_); ++cell) {
      if (patches_in(cell) > 0) leaves.push_back(cell);
    }
  }
  for (const std::int32_t cell : leaves) {
    for (int facing = 0; facing < 6; ++facing) add_patches(cell, facing, no_patch);
  }
}

/// The box around the smaller triangles, and some of the bodies that are of ordinary size. Neither
/// holds a floor that dwarfs what stands on it, however few triangles that has.
void Patches::find_foci(std::span<const std::int32_t> triangles) {
  if (triangles.empty()) return;
  std::vector<Bounds> bodies;
  for (auto first = triangles.begin(); first != triangles.end();) {
    const Body& body = world_.body_of(*first);
    const auto end =
        std::ranges::lower_bound(triangles, body.first_primitive + body.primitive_count);
    bodies.push_back(bounds_of(world_, {first, end}));
    first = end;
  }
  std::vector<Bounds> sample;
  for (std::size_t i = 0; i < triangles.size(); i += 1 + triangles.size() / 4096) {
    sample.push_back(bounds_of(world_, triangles.subspan(i, 1)));
  }

  const double ordinary_body = size_at_rank(bodies, 0.5);
  const double detail = std::min(size_at_rank(sample, 0.5), ordinary_body);
  keep_up_to(std::min(size_at_rank(sample, 0.75), 64 * detail), sample);
  if (!sample.empty()) foci_.emplace_back();
  for (const Bounds& box : sample) foci_.back().add(box);

  if (bodies.size() > 1) {
    keep_up_to(16 * ordinary_body, bodies);
    for (std::size_t i = 0; i < bodies.size(); i += 1 + bodies.size() / 32)
      foci_.push_back(bodies[i]);
  }
  focus_size_ = size_at_rank(foci_, 1);
}

float Patches::apparent_size(std::int32_t cell) const {
  const Cube& cube = cells_[cell].cube;
  const Vec3 center = cube.center;
  double gap = infinity;
  for (const Bounds& focus : foci_) {
    gap = std::min(gap, largest(glm::max(focus.min - center, center - focus.max)) - cube.size / 2);
  }
  // The room around a statue matters nearly as much as the statue.
  return static_cast<float>(cube.size / std::max(1.0, gap / focus_size_));
}

Patches::Contents Patches::contents_within(const Cube& cube,
                                           std::span<const std::int32_t> triangles) const {
  Contents contents;
  std::array<std::vector<Fragment>, 3> by_axis;
  for (const std::int32_t primitive : triangles) {
    if (const auto fragment = fragment_within(cube, world_.triangle(primitive), primitive)) {
      contents.triangles.push_back(primitive);
      by_axis[facing_of(fragment->normal) / 2].push_back(*fragment);
    }
  }
  for (int facing = 0; facing < 6; ++facing) {
    if (!by_axis[facing / 2].empty())
      contents.sheets[facing] = sheet_of(by_axis[facing / 2], facing);
  }
  return contents;
}

Patches::Sheet Patches::sheet_of(std::span<const Fragment> fragments, int facing) const {
  const auto turned = [facing](const glm::vec3& normal) {
    return facing_of(normal) == facing ? normal : -normal;
  };
  double area = 0;
  Vec3 moment(0);
  Vec3 normals(0);
  for (const Fragment& fragment : fragments) {
    area += fragment.area;
    moment += Vec3(fragment.center) * double{fragment.area};
    normals += turned(fragment.normal) * fragment.area;
  }
  // The sites are the highest and the lowest point that are near the centre of area.
  // Just beside it, that is: in a symmetric room it lies in the dividing wall, and sees both sides.
  const glm::vec3 middle = moment / area + std::sqrt(area) * Vec3(0.0131, 0.0079, 0.0107);
  const glm::vec3 outward = unit_or_zero(normals);
  Sheet sheet{1, static_cast<float>(area), static_cast<float>(1 - glm::length(normals) / area)};
  std::array<float, 2> least_cost{std::numeric_limits<float>::max(),
                                  std::numeric_limits<float>::max()};
  // Of two faces in one place, as under a box on a floor, the earlier wins however they round.
  const float tie = 1e-4F * std::sqrt(sheet.area);
  for (const Fragment& fragment : fragments) {
    const glm::vec3 point = point_near(middle, fragment, world_.triangle(fragment.primitive));
    const float height = glm::dot(point - middle, outward);
    for (int layer = 0; layer < 2; ++layer) {
      const float cost =
          glm::distance(point - outward * height, middle) + (layer == 0 ? -height : height) / 2;
      if (cost >= least_cost[layer] - tie) continue;
      least_cost[layer] = cost;
      sheet.sites[layer] = {fragment.primitive, point, turned(fragment.normal)};
    }
  }
  // One surface does not rise so steeply from its own mean plane.
  const glm::vec3 gap = sheet.sites[0].point - sheet.sites[1].point;
  if (glm::dot(gap, outward) > 0.7F * glm::length(gap) + 1e-3F * std::sqrt(sheet.area))
    sheet.layers = 2;
  return sheet;
}

void Patches::divide(std::span<const std::int32_t> cells, const Control& control) {
  const std::size_t first = cells_.size();
  for (const std::int32_t cell : cells) {
    cells_[cell].first_child = static_cast<std::int32_t>(cells_.size());
    for (int octant = 0; octant < 8; ++octant)
      cells_.push_back({cells_[cell].cube.octant(octant), 9 * cells_[cell].path + octant + 1});
  }
  contents_.resize(cells_.size());
  parallel_ranges(
      8 * cells.size(), 1 + cells.size() / 8, control, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
          contents_[first + i] =
              contents_within(cells_[first + i].cube, contents_[cells[i / 8]].triangles);
        }
      });
  for (const std::int32_t cell : cells) contents_[cell].triangles = std::vector<std::int32_t>();
}

std::size_t Patches::patches_in(std::int32_t cell) const {
  std::size_t count = 0;
  for (const Sheet& sheet : contents_[cell].sheets) count += sheet.layers;
  return count;
}

void Patches::add_patches(std::int32_t cell, int facing, std::int32_t parent) {
  const Sheet& sheet = contents_[cell].sheets[facing];
  if (sheet.layers > 0) cells_[cell].patches[facing] = static_cast<std::int32_t>(patches_.size());
  for (int layer = 0; layer < sheet.layers; ++layer) {
    patches_.push_back({.cell = cell,
                        .parent = parent,
                        .seed = 13 * cells_[cell].path + 2 * facing + layer,
                        .is_split = false,
                        .has_twin = layer + 1 < sheet.layers,
                        .size = cells_[cell].cube.size,
                        .area = sheet.area / static_cast<float>(sheet.layers),
                        .curvature = sheet.curvature,
                        .primitive = sheet.sites[layer].primitive,
                        .site = sheet.sites[layer].point,
                        .face_normal = sheet.sites[layer].normal});
  }
}

void Patches::split(std::span<const std::int32_t> chosen, const Control& control) {
  std::vector<std::int32_t> whole;
  for (const std::int32_t patch : chosen) {
    if (cells_[patches_[patch].cell].first_child == 0) whole.push_back(patches_[patch].cell);
  }
  std::ranges::sort(whole);
  whole.erase(std::ranges::unique(whole).begin(), whole.end());
  divide(whole, control);
  for (const std::int32_t patch : chosen) {
    if (patches_[patch].is_split) continue;
    const Cell& cell = cells_[patches_[patch].cell];
    const int facing = facing_of(patches_[patch].face_normal);
    const std::int32_t outer = cell.patches[facing];
    patches_[outer].is_split = true;
    if (patches_[outer].has_twin) patches_[outer + 1].is_split = true;
    for (int octant = 0; octant < 8; ++octant)
      add_patches(cell.first_child + octant, facing, patch);
  }
}

void Patches::retire_split_patches() {
  for (const Patch& patch : patches_) {
    if (patch.is_split) cells_[patch.cell].patches[facing_of(patch.face_normal)] = no_patch;
  }
}

std::array<std::int32_t, 4> Patches::neighbours_of(const Patch& patch) const {
  const glm::mat3 axes = basis_around(unit_or_zero(patch.face_normal));
  const auto beside = [&](const glm::vec3& way) {
    return at(patch.site + way * patch.size, facing_of(patch.face_normal));
  };
  return {beside(axes[0]), beside(-axes[0]), beside(axes[2]), beside(-axes[2])};
}

void Patches::find_near(const glm::vec3& low, const glm::vec3& high, float reach,
                        std::vector<std::int32_t>& found, std::int32_t cell) const {
  const auto& [cube, path, first_child, patches] = cells_[cell];
  if (largest(glm::max(low - cube.center, cube.center - high)) > cube.size * (0.5F + reach)) return;
  for (const std::int32_t patch : patches) {
    if (patch == no_patch || patches_[patch].is_split) continue;
    found.push_back(patch);
    if (patches_[patch].has_twin) found.push_back(patch + 1);
  }
  for (int octant = 0; first_child != 0 && octant < 8; ++octant) {
    find_near(low, high, reach, found, first_child + octant);
  }
}

}  // namespace lambert
