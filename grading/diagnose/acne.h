#pragma once

#include "grading/compare/tolerance.h"

// Shadow acne leaves each pixel somewhere between right and wholly in shadow. So do a dim light and
// many other faults; what marks acne out is that neighbouring pixels go different ways.

namespace lambert::grading {

/// Whether most of the `wrong` pixels are too dark, which takes no render to find out.
bool may_be_acne(const Picture& lit, const Picture& actual, const Flags& wrong);

/// If the `wrong` pixels look like acne, clears those that it accounts for and returns true.
bool clear_acne(const Picture& lit, const Picture& shadowed, const Picture& actual,
                const Tolerance& tolerance, Flags& wrong);

}  // namespace lambert::grading
