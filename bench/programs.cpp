// From a scene file to a PNG file, as whole commands, against the faster of POV-Ray and Tachyon.

#include <cstdlib>
#include <iostream>
#include <sstream>

#include "api/job.h"
#include "bench/frames/race.h"
#include "bench/harness/command.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "bench/peers/tracer_programs.h"
#include "renderer/render.h"

namespace lambert::bench {
namespace {

/// Curved mirrors magnify each program's rounding and its way of leaving a surface.
constexpr Tolerance after_bounces{.levels = 4, .share = 0.02};

void race_programs(Race& race, const std::string& row, const std::string& nff, int side) {
  const testing::TempFolder folder;
  const std::string png = folder / "picture.png";
  const std::string size = std::to_string(side);
  const Scene scene = read_job({.bytes = nff,
                                .format = SceneFormat::nff,
                                .overrides = {{"width", size}, {"height", size}}},
                               Control())
                          .scene;
  const auto time_command = [&](const std::vector<std::string>& command, Effort effort) {
    const double ms = best_ms([&] { run_command(command); }, effort);
    return TimedFrame{decode_picture(folder.read("picture.png")), ms};
  };

  const TimedFrame ours = time_command({LAMBERT_PROGRAM, "render", folder.write("scene.nff", nff),
                                        "-o", png, "--width", size, "--height", size},
                                       {});
  check(ours.frame.color == render(scene).color, row + ": the file is not the library's picture");

  const TracerRun tachyon = prepare_tachyon(scene, folder, png);
  const TracerRun povray = prepare_povray(scene, folder, png);
  const double tachyon_ms = time_command(tachyon.command, glance).ms;
  const double povray_ms = time_command(povray.command, glance).ms;
  const TracerRun& faster = tachyon_ms < povray_ms ? tachyon : povray;
  TimedFrame theirs = time_command(faster.command, {});
  theirs.ms = std::min({theirs.ms, tachyon_ms, povray_ms});
  // Lambert's time is for all that the file asks, even where the peer leaves something out.
  race.add(row, {render(faster.drawn), ours.ms}, faster.name, theirs);
}

void race_on_haines_scenes(Selection& rows) {
  Race race("haines", after_bounces);
  for (const std::string row : {"balls", "gears", "mount", "rings", "teapot", "tetra", "tree"}) {
    if (!rows.wants(row)) continue;
    const char* data = secure_getenv("LAMBERT_TEST_DATA");
    if (data == nullptr) {
      std::cerr << "Skipping " << row << ": LAMBERT_TEST_DATA names no folder with nff/ in it.\n";
      continue;
    }
    std::ostringstream nff;
    nff << std::ifstream(std::string(data) + "/nff/" + row + ".nff").rdbuf();
    race_programs(race, row, nff.str(), 1024);
  }
  race.finish();
}

/// So little to draw that starting the program is much of the time.
void race_from_cold(Selection& rows) {
  const std::string ball_on_floor =
      "b 0.1 0.1 0.2 v from 0 2 5 at 0 0.5 0 up 0 1 0 angle 45 hither 0.01 resolution 64 64\n"
      "l 4 6 3\n"
      "f 0.8 0.3 0.2 0.8 0.2 32 0 1 s 0 1 0 1\n"
      "f 0.8 0.8 0.8 1 0 1 0 1 p 4 -5 0 5 5 0 5 5 0 -5 -5 0 -5\n";
  Race race("cold", after_bounces);
  for (const int side : {64, 512}) {
    const std::string row = "ball-" + std::to_string(side);
    if (rows.wants(row)) race_programs(race, row, ball_on_floor, side);
  }
  race.finish();
}

const Topic haines_topic("haines", "file to PNG on Haines's scenes, against POV-Ray and Tachyon",
                         race_on_haines_scenes);
const Topic cold_topic("cold", "the same for one ball on a floor", race_from_cold);

}  // namespace
}  // namespace lambert::bench
