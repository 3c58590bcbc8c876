#pragma once

#include <string>
#include <vector>

#include "renderer/scene/scene.h"
#include "tests/server/support/temp_folder.h"

// Ray tracers that are programs of their own. Each takes what an NFF file can hold, written in its
// own language so that the view and the shading are NFF's, which Tachyon's reader of NFF gets
// wrong.

namespace lambert::bench {

struct TracerRun {
  std::string name;
  std::vector<std::string> command;
  Scene drawn;  ///< The scene as the program draws it, where it cannot do all that NFF asks.
};

/// These write the scene's file into `folder`.
TracerRun prepare_povray(const Scene& scene, const testing::TempFolder& folder,
                         const std::string& png);
TracerRun prepare_tachyon(const Scene& scene, const testing::TempFolder& folder,
                          const std::string& png);

}  // namespace lambert::bench
