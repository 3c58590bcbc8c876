// A user's own copies of inline functions that Lambert calls too. The linker prefers these.
#include "renderer/base/geometry.h"

using lambert::Mat4;

template struct glm::detail::compute_inverse<4, 4, double, glm::defaultp, false>;
template Mat4 glm::operator*(const Mat4&, const Mat4&);
