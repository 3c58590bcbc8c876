#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bench/harness/topic.h"
#include "renderer/frame/frame.h"
#include "renderer/scene/scene.h"

namespace lambert::bench {

/// One row of the frame benchmarks.
struct Workload {
  std::string name;
  Scene (*make_scene)();
  std::optional<Renderer> only_for{};
  Channels channels{.color = true};

  Scene scene_for(Renderer renderer) const;
};

/// Those that suit `renderer` and that `rows` asks for.
std::vector<Workload> chosen_workloads(Selection& rows, Renderer renderer);
/// The same, of those that match one of `patterns`.
std::vector<Workload> chosen_workloads(Selection& rows, Renderer renderer,
                                       std::vector<std::string> patterns);

}  // namespace lambert::bench
