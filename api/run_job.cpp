#include <algorithm>
#include <utility>

#include "api/job.h"
#include "api/json/mistakes.h"
#include "api/output/blank_picture.h"
#include "api/output/depth_image.h"
#include "api/output/encode.h"
#include "api/output/report.h"
#include "api/stopwatch.h"
#include "renderer/render.h"

namespace lambert {
namespace {

std::string file_name(const Job& job, std::size_t view, const Output& output) {
  if (!job.numbered_views) return std::string(output.name);
  std::string folder = std::to_string(view);
  if (folder.size() < 4) folder.insert(0, 4 - folder.size(), '0');
  return folder.append("/").append(output.name);
}

bool is_report(const Output& output) { return output.content == Content::report; }

bool is_depth_image(const Output& output) {
  return output.content == Content::depth && output.type == FileType::png;
}

/// One job from its prepared scene to its last file.
class JobRun {
 public:
  JobRun(const Job& job, Control& control, const FileSink& sink, const PreviewSink& preview)
      : job_(job), control_(control), sink_(sink), prepared_(job.scene, control, preview) {
    report_.warnings = job.warnings;
    report_.timings = {.read = job.read_ms, .prepare = stopwatch_.lap()};
  }

  void draw_view(std::size_t view) {
    const Frame frame =
        prepared_.render(job_.scene.cameras[view], channels_for(job_.outputs), control_);
    report_.timings.render += stopwatch_.lap();
    views_.push_back({frame.view, frame.rays, frame.covered_pixels});
    warn_if_blank(view, frame);

    const double depth_scale = job_.depth_scale.value_or(default_depth_scale);
    if (!job_.depth_scale && std::ranges::any_of(job_.outputs, is_depth_image)) {
      require_depths_to_fit(frame, control_);
    }
    for (const Output& output : job_.outputs) {
      if (is_report(output)) continue;
      std::string bytes = encode(frame, output, depth_scale, control_);
      report_.timings.encode += stopwatch_.lap();
      deliver(file_name(job_, view, output), std::move(bytes));
    }
  }

  Report finish() && {
    if (blank_views_ > most_blank_warnings) {
      report_.warnings.push_back(std::to_string(blank_views_ - most_blank_warnings) +
                                 " more views are empty or black");
    }
    std::ranges::copy(prepared_.warnings(), std::back_inserter(report_.warnings));
    report_.json = report_json(report_, prepared_.bounds(), views_);
    const auto report = std::ranges::find_if(job_.outputs, is_report);
    if (report != job_.outputs.end()) deliver(std::string(report->name), report_.json);
    return std::move(report_);
  }

 private:
  static constexpr int most_blank_warnings = 5;

  void warn_if_blank(std::size_t view, const Frame& frame) {
    const std::optional<std::string> why = explain_blank(frame, job_.scene, prepared_.bounds());
    if (!why || ++blank_views_ > most_blank_warnings) return;
    report_.warnings.push_back(job_.numbered_views ? "view " + std::to_string(view) + ": " + *why
                                                   : *why);
  }

  void deliver(const std::string& name, std::string bytes) {
    delivered_bytes_ += bytes.size();
    refuse_over("/outputs", delivered_bytes_, job_.max_output_bytes, "bytes of output");
    sink_(name, std::move(bytes));
    stopwatch_.lap();  // The sink's time is no phase of ours.
  }

  const Job& job_;
  Control& control_;
  const FileSink& sink_;
  Stopwatch stopwatch_;
  PreparedScene prepared_;
  Report report_;
  std::vector<ViewSummary> views_;
  int blank_views_ = 0;
  std::uint64_t delivered_bytes_ = 0;
};

}  // namespace

std::vector<std::string> file_names(const Job& job) {
  std::vector<std::string> names;
  for (std::size_t view = 0; view < job.scene.cameras.size(); ++view) {
    for (const Output& output : job.outputs) {
      if (!is_report(output)) names.push_back(file_name(job, view, output));
    }
  }
  const auto report = std::ranges::find_if(job.outputs, is_report);
  if (report != job.outputs.end()) names.emplace_back(report->name);
  return names;
}

Report run_job(const Job& job, Control& control, const FileSink& sink,
               const PreviewPngSink& preview) {
  const std::size_t views = job.scene.cameras.size();
  control.expect_pixels(views * job.scene.width * job.scene.height);
  const auto encode_preview = [&](const Frame& frame) {
    preview(encode(frame, default_output, default_depth_scale, control));
  };
  JobRun run(job, control, sink, preview ? PreviewSink(encode_preview) : nullptr);
  for (std::size_t view = 0; view < views; ++view) run.draw_view(view);
  return std::move(run).finish();
}

}  // namespace lambert
