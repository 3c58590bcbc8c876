#pragma once

#include "grading/image/image.h"

namespace lambert::grading {

/// The mean SSIM of two grey images (Wang, Bovik, Sheikh and Simoncelli, "Image Quality
/// Assessment: From Error Visibility to Structural Similarity", 2004), over the unmasked pixels of
/// square windows of 8×8 that lie 4 apart.
double structural_similarity(const Image<std::uint8_t>& a, const Image<std::uint8_t>& b,
                             const Flags* mask, const Control& control);

}  // namespace lambert::grading
