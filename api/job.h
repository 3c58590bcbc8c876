#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/error.h"
#include "api/output/output.h"
#include "api/request.h"
#include "renderer/base/control.h"
#include "renderer/scene/scene.h"

// From a user's bytes to files in two steps: read_job, then run_job. Both work on the threads of
// the caller's oneTBB arena, and throw Stopped when `control` says so.

namespace lambert {

/// A checked scene, and the files that are wanted of it.
struct Job {
  Scene scene{};
  std::vector<Output> outputs{default_output};  ///< At least one, and none twice.
  std::optional<double> depth_scale{};
  bool numbered_views = false;  ///< The scene gave `cameras`, so each view gets a folder.
  std::vector<std::string> warnings{};
  std::uint64_t max_output_bytes = Limits{}.output_bytes;
  double read_ms = 0;
};

/// Throws InputError with every mistake found, up to a cap. To validate a scene is to read it: the
/// warnings are in the job.
Job read_job(const Request& request, const Control& control);

/// The files that run_job will make, in the order in which it makes them.
std::vector<std::string> file_names(const Job& job);

/// For admission and scheduling.
struct Estimate {
  std::uint64_t peak_bytes = 0;  ///< While it runs: the job itself, and a frame and a file a view.
  std::uint64_t output_bytes = 0;  ///< Of all its files, were none to shrink by compression.
  double core_seconds = 0;         ///< Good to a factor of ten or so.
  std::size_t views_at_once = 1;   ///< A small view alone could not keep the threads busy.
};

Estimate estimate(const Job& job);
/// Of the files that are not compressed, whose size is known before they are made.
std::uint64_t certain_output_bytes(const Job& job);
/// The memory that read_job usually takes for a file of this size, beside the bytes themselves.
std::uint64_t bytes_to_read(SceneFormat format, std::uint64_t request_bytes);
/// Better, once the bytes are at hand: what JSON takes depends greatly on what it holds.
std::uint64_t bytes_to_read(SceneFormat format, std::string_view bytes);

/// In milliseconds, summed over the views.
struct Timings {
  double read = 0;
  double prepare = 0;
  double render = 0;
  double encode = 0;
};

struct Report {
  std::vector<std::string> warnings;  ///< The job's, then those about its pictures.
  Timings timings;
  std::string json;  ///< The text of report.json, whether or not it is among the outputs.
};

/// Takes each file as soon as it is made, on the thread that called run_job.
using FileSink = std::function<void(const std::string& name, std::string bytes)>;

/// Takes a PNG of the first view so far, now and then, while radiosity is being solved.
using PreviewPngSink = std::function<void(std::string png)>;

/// Prepares the scene once and draws it view by view; report.json comes last. Throws InputError if
/// a depth does not fit depth.png, or the files pass `max_output_bytes`.
Report run_job(const Job& job, Control& control, const FileSink& sink,
               const PreviewPngSink& preview = {});

/// The views from `first` to just before `end`.
struct ViewRange {
  std::size_t first = 0;
  std::size_t end = 0;
};

/// A share of run_job, for one of several machines: makes the files of some views, and returns
/// notes on them for join_views.
std::string run_views(const Job& job, ViewRange range, Control& control, const FileSink& sink,
                      const PreviewPngSink& preview = {});
/// Ends as run_job would have, from the notes of all the ranges in order.
Report join_views(const std::vector<std::string>& notes, const FileSink& sink);

}  // namespace lambert
