// Bars on a logarithmic axis, so that twice as fast and half as fast are equally long.

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "bench/harness/table.h"
#include "bench/report/report.h"

namespace lambert::bench {
namespace {

constexpr double chart_width = 760;
constexpr double plot_left = 250;
constexpr double plot_right = 700;
constexpr double plot_top = 64;
constexpr double band_height = 46;
constexpr double bar_height = 15;

// The chart has a ground of its own, so it is readable even where the page and the viewer's
// preference for light or dark disagree.
constexpr std::string_view chart_style = R"(<style>
text { font: 14px system-ui, sans-serif; fill: #1f2328 }
.title { font-weight: 600 } .small { font-size: 12px } .faint { font-size: 12px; fill: #59636e }
.ground { fill: #ffffff } .grid { fill: #d1d9e0 } .avx512 { fill: #0969da } .avx2 { fill: #e08a1e }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc } .faint { fill: #9198a1 }
  .ground { fill: #0d1117 } .grid { fill: #3d444d } .avx512 { fill: #4493f8 }
}
</style>
)";

class Chart {
 public:
  explicit Chart(const std::vector<Section>& sections)
      : bottom_(plot_top + band_height * static_cast<double>(sections.size())) {
    for (const Section& section : sections) {
      for (const Results& results : section.by_set) widen_axis_to(results.mean());
    }
    svg_ << R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width=")" << chart_width
         << R"(" viewBox="0 0 )" << chart_width << ' ' << bottom_ + 30 << "\">\n"
         << chart_style;
    box("ground", 0, 0, chart_width, bottom_ + 30);
    draw_heading(sections.front());
    draw_axis();
    double top = plot_top;
    for (const Section& section : sections)
      draw_band(section, std::exchange(top, top + band_height));
    svg_ << "</svg>\n";
  }

  std::string text() const { return svg_.str(); }

 private:
  void widen_axis_to(double value) {
    if (value == 0) return;
    lowest_ = std::min(lowest_, value / 1.05);
    highest_ = std::max(highest_, value);
  }

  double x_of(double value) const {
    return std::round(
        std::lerp(plot_left, plot_right, std::log(value / lowest_) / std::log(highest_ / lowest_)));
  }

  void box(std::string_view style, double x, double y, double width, double height) {
    svg_ << R"(<rect class=")" << style << R"(" x=")" << x << R"(" y=")" << y << R"(" width=")"
         << width << R"(" height=")" << height << "\"/>\n";
  }

  void label(std::string_view style, double x, double y, std::string_view words,
             std::string_view anchor = "start") {
    svg_ << R"(<text class=")" << style << R"(" x=")" << x << R"(" y=")" << y
         << R"(" text-anchor=")" << anchor << "\">" << words << "</text>\n";
  }

  void draw_heading(const Section& any) {
    label("title", 16, 28, "How many times as fast as other CPU renderers");
    label("faint", 16, 46, "Geometric means, on the same scenes and cores");
    double x = 580;
    for (const Results& results : any.by_set) {
      box(results.set.name, x, 18, 12, 12);
      label("small", x + 17, 28, results.set.title);
      x += 90;
    }
  }

  void draw_axis() {
    for (const int tick : {1, 2, 5, 10, 20, 50, 100}) {
      if (tick > highest_) break;
      box("grid", x_of(tick), plot_top - 4, 1, bottom_ - plot_top + 4);
      label("faint", x_of(tick), bottom_ + 16, std::to_string(tick) + "×", "middle");
    }
  }

  void draw_band(const Section& section, double top) {
    label("work", 16, top + 15, section.goal.work);
    label("faint", 16, top + 31, section.goal.peer);
    for (std::size_t i = 0; i < section.by_set.size(); ++i) {
      const double mean = section.by_set[i].mean();
      if (mean == 0) continue;
      const double middle = static_cast<double>(section.by_set.size() - 1) / 2;
      const double y = top + 11 + (bar_height + 2) * (static_cast<double>(i) - middle);
      const double start = x_of(std::min(mean, 1.0));
      const double end = x_of(std::max(mean, 1.0));
      box(section.by_set[i].set.name, start, y, end - start, bar_height);
      box("ground", end + 2, y, 46, bar_height);  // Keeps the grid out of the figure.
      label("small", end + 5, y + 12, ratio(mean, 1));
    }
  }

  double bottom_;
  double lowest_ = 1;
  double highest_ = 2;
  std::ostringstream svg_;
};

}  // namespace

std::string chart(const std::vector<Section>& sections) {
  std::vector<Section> shown = sections;
  std::erase_if(shown, [](const Section& section) {
    return section.goal.mean == 0 || section.goal.topic == "threads";
  });
  return Chart(shown).text();
}

}  // namespace lambert::bench
