#pragma once

#include <string_view>

#include "bench/frames/race.h"
#include "renderer/scene/scene.h"
#include "tests/server/support/program.h"

namespace lambert::bench {

/// `lambert serve` on the loopback interface, held to this program's instruction set.
struct RunningService {
  RunningService();

  testing::TempFolder data;
  testing::ServerProgram program;
};

/// An upload holds only the positions and faces of the first object, so a peer gets no more.
Scene without_normals(Scene scene);

/// Uploads the scene's first object, a mesh, and times `POST /v1/render` on it until the last byte
/// of the answer. The answer must be the library's files. The frame is that of the last view, with
/// colour and depth.
TimedFrame time_request(const RunningService& service, const Scene& scene,
                        std::string_view output = "color.png");

}  // namespace lambert::bench
