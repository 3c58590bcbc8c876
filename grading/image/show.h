#pragma once

#include <string>

#include "grading/image/image.h"

// Images as PNG files for people to look at.

namespace lambert::grading {

std::string show(const Picture& picture, const Control& control);
/// Grey: the nearest point white, and no hit black.
std::string show(const DepthMap& depths, const Control& control);
/// White where a flag is set, and black elsewhere.
std::string show(const Flags& flags, const Control& control);

/// The expected image in faint grey, with each bad pixel from yellow to red as its error grows.
template <class Pixel>
std::string show_differences(const Image<Pixel>& expected, const Image<Pixel>& actual,
                             const Flags& bad, const Control& control);

}  // namespace lambert::grading
