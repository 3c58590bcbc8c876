#pragma once

#include "bench/frames/race.h"
#include "bench/harness/timing.h"
#include "renderer/render.h"

namespace lambert::bench {

/// Times all that a further view of a prepared scene costs, the frame's memory included.
inline TimedFrame time_frame(const PreparedScene& prepared, const Camera& camera,
                             const Channels& channels) {
  const Control control;
  const auto draw = [&] { return prepared.render(camera, channels, control); };
  return {.frame = draw(), .ms = best_ms(draw)};
}

inline TimedFrame time_frame(const Scene& scene, const Channels& channels) {
  return time_frame(PreparedScene(scene, Control()), scene.cameras.front(), channels);
}

}  // namespace lambert::bench
