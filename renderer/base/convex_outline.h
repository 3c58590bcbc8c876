#pragma once

#include <array>

namespace lambert {

/// What is left of a triangle as planes cut pieces off it, by Sutherland and Hodgman's method.
template <class Point>
struct ConvexOutline {
  struct Corner {
    Point at;
    int original;  ///< Which of the triangle's corners it is, or −1 for a new one.
  };

  explicit ConvexOutline(const std::array<Point, 3>& triangle) {
    for (int k = 0; k < 3; ++k) add({triangle[k], k});
  }

  /// Keeps the part where `height`, which must be linear, is ≥ 0.
  template <class Height>
  void cut(Height height) {
    const ConvexOutline whole = *this;
    count = 0;
    for (int i = 0; i < whole.count; ++i) {
      const Point& from = whole.corners[i].at;
      const Point& to = whole.corners[(i + 1) % whole.count].at;
      const bool from_inside = height(from) >= 0;
      if (from_inside) add(whole.corners[i]);
      if (from_inside == (height(to) >= 0)) continue;
      // Always from the inside out, so that both triangles on this edge cut it at the same point.
      const Point& in = from_inside ? from : to;
      const Point& out = from_inside ? to : from;
      add({in + (out - in) * (height(in) / (height(in) - height(out))), -1});
    }
  }

  /// Each cut adds at most one corner, unless rounding has dented the outline.
  static constexpr int capacity = 12;
  std::array<Corner, capacity> corners;
  int count = 0;

 private:
  void add(const Corner& corner) {
    if (count < capacity) corners[count++] = corner;
  }
};

}  // namespace lambert
