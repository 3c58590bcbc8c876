// How soon the Cornell box is within 2% of the right picture, and what more patches cost.

#include <malloc.h>

#include <fstream>
#include <sstream>

#include "api/job.h"
#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "bench/ospray/peers.h"
#include "renderer/base/parallel.h"
#include "renderer/render.h"
#include "tests/reference/path_tracer.h"
#include "tests/reference/relative_error.h"

namespace lambert::bench {
namespace {

constexpr double goal = 0.02;

Scene cornell_box() {
  const std::string text =
      (std::ostringstream()
       << std::ifstream(LAMBERT_SOURCE_DIR "/examples/cornell-box.json").rdbuf())
          .str();
  Scene scene = read_job({.bytes = text}, Control()).scene;
  scene.antialias = 1;
  return scene;
}

LinearImage our_picture(const Scene& scene) {
  const Frame frame = render(scene, {.linear_color = true});
  LinearImage image(frame.linear_color.size() / 3);
  for (std::size_t i = 0; i < image.size(); ++i) {
    image[i] = {frame.linear_color[3 * i], frame.linear_color[3 * i + 1],
                frame.linear_color[3 * i + 2]};
  }
  return image;
}

/// The right colours of some pixels.
struct Truth {
  std::vector<std::size_t> pixels;
  LinearImage colors;

  double error_of(const LinearImage& image) const {
    reference::RelativeError error;
    for (std::size_t i = 0; i < pixels.size(); ++i) error.add(image[pixels[i]], colors[i]);
    return error.rms();
  }
};

/// From the tests' path tracer, at random pixels. On a diagonal, two walls would tie for one.
Truth traced_truth(const Scene& scene) {
  Truth truth;
  std::mt19937 random(1);
  while (truth.pixels.size() < 2000) {
    const auto x = static_cast<int>(random() % scene.width);
    const auto y = static_cast<int>(random() % scene.height);
    if (x != y && x + y != scene.width - 1) truth.pixels.push_back(y * scene.width + x);
  }
  truth.colors.resize(truth.pixels.size());
  const reference::PathTracer tracer(scene);
  parallel_tasks(truth.pixels.size(), Control(), [&](std::size_t i) {
    const auto pixel = static_cast<int>(truth.pixels[i]);
    truth.colors[i] = tracer.pixel(pixel % scene.width, pixel / scene.width, 12'000);
  });
  return truth;
}

/// A pixel's noise does not depend on how many pixels there are, so a small picture tells.
int paths_that_ospray_needs(Scene scene) {
  scene.width = 33;
  scene.height = 32;
  Truth converged{{}, OsprayPathTracer(scene).refine(16'384)};
  for (std::size_t i = 0; i < converged.colors.size(); ++i) converged.pixels.push_back(i);
  OsprayPathTracer ospray(scene);
  int paths = 8;
  while (converged.error_of(ospray.refine(8)) > goal) paths += 8;
  return paths;
}

std::string percent(double share) { return figure(100 * share) + "%"; }

void race_to_two_percent(const Truth& truth) {
  const Scene scene = cornell_box();
  Table table("The 512×512 Cornell box", {"renderer", "ms", "Lambert is as fast", "RMS error"});
  LinearImage image;
  const double ours = best_ms([&] { image = our_picture(scene); });
  if (!check(truth.error_of(image) < goal, "radiosity is within 2%")) return;
  table.add({"Lambert", figure(ours), "", percent(truth.error_of(image))});

  const int paths = paths_that_ospray_needs(scene);
  const double ospray = time_ms([&] { image = OsprayPathTracer(scene).refine(paths); });
  if (!check(truth.error_of(image) < 1.5 * goal, "OSPRay draws the same scene")) return;
  table.add({"OSPRay, " + std::to_string(paths) + " paths", figure(ospray), ratio(ospray, ours),
             percent(truth.error_of(image))});

  const double povray = time_ms([&] { image = povray_picture(scene); });
  table.add({"POV-Ray", figure(povray), ratio(povray, ours), percent(truth.error_of(image))});
}

double mebibytes_of(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != field;) continue;
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes / 1024;
}

void grow_patches(const Truth& truth) {
  Table table("More patches", {"patches", "solving, ms", "whole, ms", "peak, MiB", "RMS error"});
  Scene scene = cornell_box();
  for (const int patches : {800, 8'000, 80'000}) {
    scene.radiosity.patches = patches;
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";  // Forgets the peak so far.
    const double before = mebibytes_of("VmRSS:");
    LinearImage image = our_picture(scene);
    const double peak = mebibytes_of("VmHWM:") - before;
    table.add({std::to_string(patches),
               figure(best_ms([&] { PreparedScene(scene, Control()).bounds(); })),
               figure(best_ms([&] { image = our_picture(scene); })), figure(peak),
               percent(truth.error_of(image))});
  }
}

void run_radiosity(Selection& rows) {
  const bool race = rows.wants("peers");
  const bool growth = rows.wants("patches");
  if (!race && !growth) return;
  const Truth truth = traced_truth(cornell_box());
  if (growth) grow_patches(truth);
  if (race) race_to_two_percent(truth);
}

const Topic radiosity_topic("radiosity", "the Cornell box, against OSPRay and POV-Ray",
                            run_radiosity);

}  // namespace
}  // namespace lambert::bench
