#pragma once

#include "renderer/explain/terms.h"

namespace lambert {

/// The Z-buffer's working for a probe whose surface was found with `options`.
SampleWorking explain_raster_sample(const ViewContext& context, const SurfaceOptions& options,
                                    const Probe& probe, TermSplitter& terms);

}  // namespace lambert
