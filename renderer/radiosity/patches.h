#pragma once

#include <span>
#include <vector>

#include "renderer/radiosity/fragments.h"

namespace lambert {

inline constexpr std::int32_t no_patch = -1;

/// The reach of a ray that asks whether a beacon is in sight. One that happens to lie in a wall is
/// then hidden from both of the wall's sides.
inline constexpr float past_beacon = 1 + 0x1p-13F;

/// One of six: the axis that a normal mostly lies along, and which way.
inline int facing_of(const glm::vec3& normal) {
  // Uneven weights keep a wall at 45° from being a tie that rounding decides.
  const glm::vec3 size = glm::abs(normal) * glm::vec3(1, 1.03F, 1.06F);
  int axis = size.x > size.y ? 0 : 1;
  if (size.z > size[axis]) axis = 2;
  return 2 * axis + (normal[axis] < 0 ? 1 : 0);
}

/// All the surface within one cell of an octree that faces one way, or one of its two layers, as
/// with a poster on a wall. Cutting space rather than faces makes a wall of two triangles and one
/// of a million alike, and hides T-junctions.
struct Patch {
  std::int32_t cell;
  std::int32_t parent;  ///< The patch that it was split from, or `no_patch`.
  /// Turns its rays. It comes from its place, so splitting one patch changes the rays of no other.
  std::uint32_t seed;
  bool is_split;
  bool has_twin;  ///< The next patch is the layer under this one.
  float size;     ///< Of its cell.
  float area;
  float curvature;  ///< 0 if it is flat.

  // Its light is worked out at one point.
  std::int32_t primitive;
  glm::vec3 site;
  glm::vec3 face_normal;
  glm::vec3 normal{0};  ///< For shading.
  glm::vec3 origin{0};  ///< Of its rays, just off the surface.
  /// In free space above the site. Only points that can see it share the patch's light, which is
  /// what keeps light from leaking under a wall.
  glm::vec3 beacon{0};

  Color reflectance{0};
  Color direct{0};  ///< Received from the lights.
  /// The same, but capped on a patch that came too late to be aimed at: rays would find its glare
  /// only by luck.
  Color direct_from_afar{0};
  Color indirect{0};    ///< Received from other patches.
  Color sent{0};        ///< The part of `indirect` that it has passed on: all but the last pass's.
  bool glares = false;  ///< It is so bright that others aim at it, as at a lamp.
  float crowding = 0;   ///< The share of its view that is nearer than its size.
};

class Patches {
 public:
  /// Cuts the world into at most about `count` patches.
  Patches(const World& world, std::size_t count, const Control& control);

  std::span<Patch> all() { return patches_; }
  std::span<const Patch> all() const { return patches_; }

  /// The smallest patch that holds a point of a surface with this facing, or `no_patch`. Those from
  /// `end` on are left out.
  std::int32_t at(const glm::vec3& point, int facing, std::int32_t end = INT32_MAX) const {
    std::int32_t found = no_patch;
    for (const Cell* cell = cells_.data();;
         cell = &cells_[cell->first_child + cell->cube.octant_of(point)]) {
      if (cell->patches[facing] != no_patch && cell->patches[facing] < end)
        found = cell->patches[facing];
      if (cell->first_child == 0) break;
    }
    if (found == no_patch || !patches_[found].has_twin) return found;
    const auto height_over = [&](const Patch& patch) {
      return glm::abs(glm::dot(point - patch.site, patch.face_normal));
    };
    // Uneven, because of three evenly spaced faces the middle one would be a tie.
    const bool is_under = 1.0137F * height_over(patches_[found + 1]) < height_over(patches_[found]);
    return is_under ? found + 1 : found;
  }

  /// The patches one size away on four sides, or `no_patch`.
  std::array<std::int32_t, 4> neighbours_of(const Patch& patch) const;

  /// Lists the patches, not split, whose cell comes within `reach` times its size of a box.
  void find_near(const glm::vec3& low, const glm::vec3& high, float reach,
                 std::vector<std::int32_t>& found, std::int32_t cell = 0) const;

  /// How large a cell looks among the scene's detail: far out on a wide floor, it counts for less.
  float apparent_size(std::int32_t cell) const;

  /// At most a batch of the patches that glare.
  std::span<const std::int32_t> glaring() const { return glaring_; }
  void set_glaring(std::vector<std::int32_t> chosen) {
    glaring_ = std::move(chosen);
    for (const std::int32_t patch : glaring_) patches_[patch].glares = true;
  }

  /// Appends the parts of these patches to `all()`.
  void split(std::span<const std::int32_t> chosen, const Control& control);
  /// From now on `at` finds none of the patches that have been split so far.
  void retire_split_patches();

 private:
  struct Cell {
    Cube cube;
    std::uint32_t path = 0;        ///< The octants that lead to it from the root, as digits.
    std::int32_t first_child = 0;  ///< Of eight.
    std::array<std::int32_t, 6> patches{no_patch, no_patch, no_patch, no_patch, no_patch, no_patch};
  };

  /// What a cell holds of one facing.
  struct Sheet {
    struct Site {
      std::int32_t primitive = 0;
      glm::vec3 point{0};
      glm::vec3 normal{0};
    };

    int layers = 0;
    float area = 0;
    float curvature = 0;
    std::array<Site, 2> sites{};  ///< On the outermost layer, and on the innermost.
  };

  struct Contents {
    std::vector<std::int32_t> triangles;  ///< Until the cell is divided.
    std::array<Sheet, 6> sheets{};
  };

  void find_foci(std::span<const std::int32_t> triangles);
  Sheet sheet_of(std::span<const Fragment> fragments, int facing) const;
  Contents contents_within(const Cube& cube, std::span<const std::int32_t> triangles) const;
  void divide(std::span<const std::int32_t> cells, const Control& control);
  void add_patches(std::int32_t cell, int facing, std::int32_t parent);
  std::size_t patches_in(std::int32_t cell) const;

  const World& world_;
  std::vector<Bounds> foci_;  ///< Where the detail is.
  double focus_size_ = infinity;
  std::vector<Cell> cells_;
  std::vector<Contents> contents_;
  std::vector<Patch> patches_;
  std::vector<std::int32_t> glaring_;
};

}  // namespace lambert
