#pragma once

// The C library picks its sin, cos, pow and exp by processor, and their last bits differ. Whatever
// reaches a pixel uses these instead. Each is within about 1e-14 of the true value, relatively.

namespace lambert {

/// Exact at multiples of 90°.
double sin_degrees(double degrees);
double cos_degrees(double degrees);
double tan_degrees(double degrees);

/// For a finite base ≥ 0.
double power(double base, double exponent);

double srgb_to_linear(double encoded);
double linear_to_srgb(double linear);

}  // namespace lambert
