#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "renderer/base/control.h"
#include "renderer/frame/frame.h"
#include "renderer/scene/scene.h"

namespace lambert {

/// Takes the colours of the first view so far, now and then, while radiosity is being solved.
using PreviewSink = std::function<void(const Frame&)>;

/// A scene made ready once, to be drawn from any number of cameras, also at the same time. Only
/// a camera that is close to a small object far from the others makes it prepare again.
///
/// The work runs on the threads of the caller's oneTBB arena, and throws Stopped when `control`
/// says so. Every buffer is the same whatever the threads and the instruction set.
class PreparedScene {
 public:
  PreparedScene(const Scene& scene, const Control& control, const PreviewSink& preview = {});
  PreparedScene(const PreparedScene&) = delete;
  PreparedScene& operator=(const PreparedScene&) = delete;
  ~PreparedScene();

  /// Of the finite objects, in world space.
  const Bounds& bounds() const;

  /// About the work done so far.
  std::vector<std::string> warnings() const;

  /// Reports width × height finished pixels to `control` as it goes.
  Frame render(const Camera& camera, const Channels& channels, const Control& control) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Draws the scene's first view.
Frame render(const Scene& scene, const Channels& channels = {.color = true});

}  // namespace lambert
