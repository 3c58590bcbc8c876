#pragma once

#include "renderer/frame/algorithm.h"

namespace lambert {

/// A sort-middle rasterizer with deferred shading. Runs of primitives are binned in
/// parallel; each tile then keeps only the nearest primitive of each sample, and shades it once.
AlgorithmFactory z_buffer();

}  // namespace lambert
