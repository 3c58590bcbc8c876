#pragma once

#include "renderer/base/control.h"
#include "renderer/shading/lighting.h"
#include "renderer/trace/intersector.h"
#include "renderer/world/world.h"

namespace lambert {

/// What it takes to follow rays through a lit scene.
struct Tracing {
  const World& world;
  const Lighting& lighting;
  const Intersector& intersector;
  const Control& control;
};

}  // namespace lambert
