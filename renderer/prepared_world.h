#pragma once

#include <memory>
#include <optional>

#include "renderer/frame/algorithm.h"
#include "renderer/radiosity/solution.h"
#include "renderer/trace/world_trees.h"

namespace lambert {

/// A World with what its scene's renderer needs of it. Pictures and explanations both start here.
class PreparedWorld {
 public:
  PreparedWorld(std::shared_ptr<const Scene> scene, Layout layout, const Control& control);

  const World& world() const { return world_; }
  /// Null under the Z-buffer.
  const Intersector* intersector() const { return trees_ ? &*trees_ : nullptr; }

  /// Null unless the renderer is radiosity. The camera matters only to the default light.
  std::unique_ptr<const Solution> solve(const Camera& camera, const Control& control,
                                        const Solution::Observer& observer) const;

  /// The scene's renderer. `solution` is one of `solve`'s, and must outlive the result.
  AlgorithmFactory algorithm(const Solution* solution) const;

 private:
  World world_;
  std::optional<WorldTrees> trees_;
};

}  // namespace lambert
