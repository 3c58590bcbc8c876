#pragma once

#include "renderer/explain/probe.h"
#include "renderer/radiosity/solution.h"

namespace lambert {

/// Turns the working of a ray with no bounces into radiosity's, whose result was `color`.
void explain_radiosity(const Tracing& tracing, const Solution& solution, const Probe& probe,
                       const Color& color, SampleWorking& working);

}  // namespace lambert
