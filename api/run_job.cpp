#include <algorithm>
#include <utility>

#include "api/job.h"
#include "api/json/mistakes.h"
#include "api/output/blank_picture.h"
#include "api/output/depth_image.h"
#include "api/output/encode.h"
#include "api/output/report.h"
#include "api/stopwatch.h"
#include "renderer/base/parallel.h"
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

/// Empty unless report.json is among the outputs.
std::string_view report_name(const Job& job) {
  const auto report = std::ranges::find_if(job.outputs, is_report);
  return report == job.outputs.end() ? "" : report->name;
}

PreviewSink encoding_previews(const PreviewPngSink& preview, const Control& control) {
  if (!preview) return nullptr;
  return [&](const Frame& frame) {
    preview(encode(frame, default_output, default_depth_scale, control));
  };
}

/// Some views of a job, from its prepared scene to their last file.
class JobRun {
 public:
  JobRun(const Job& job, ViewRange range, Control& control, const FileSink& sink,
         const PreviewPngSink& preview)
      : job_(job),
        range_(range),
        control_(control),
        sink_(sink),
        preview_(encoding_previews(preview, control)) {
    control.expect_pixels((range.end - range.first) * job.scene.width * job.scene.height);
  }

  Report draw() {
    const PreparedScene prepared(job_.scene, control_, preview_);
    report_.timings = {.read = job_.read_ms, .prepare = stopwatch_.lap()};
    const std::size_t at_once = range_.end - range_.first > 1 ? estimate(job_).views_at_once : 1;
    for (std::size_t first = range_.first; first < range_.end; first += at_once) {
      const std::vector<Frame> frames =
          draw_views(prepared, first, std::min(at_once, range_.end - first));
      deliver_views(first, frames);
    }
    warnings_.of_scene = job_.warnings;
    warnings_.of_renderer = prepared.warnings();
    report_.warnings = warnings_.shown();
    report_.json = report_json(report_, prepared.bounds(), views_);
    return report_;
  }

  const Warnings& warnings() const { return warnings_; }

  void deliver(const std::string& name, std::string bytes) {
    delivered_bytes_ += bytes.size();
    refuse_over("/outputs", delivered_bytes_, job_.max_output_bytes, "bytes of output");
    sink_(name, std::move(bytes));
    stopwatch_.lap();  // The sink's time is no phase of ours.
  }

 private:
  std::vector<Frame> draw_views(const PreparedScene& prepared, std::size_t first,
                                std::size_t count) {
    std::vector<Frame> frames(count);
    parallel_tasks(count, control_, [&](std::size_t i) {
      frames[i] =
          prepared.render(job_.scene.cameras[first + i], channels_for(job_.outputs), control_);
    });
    report_.timings.render += stopwatch_.lap();
    for (std::size_t i = 0; i < count; ++i) inspect(frames[i], first + i, prepared.bounds());
    return frames;
  }

  void inspect(const Frame& frame, std::size_t view, const Bounds& bounds) {
    views_.push_back({frame.view, frame.rays, frame.covered_pixels});
    if (const auto why = explain_blank(frame, job_.scene, bounds)) {
      warnings_.of_blank_views.push_back(
          job_.numbered_views ? "view " + std::to_string(view) + ": " + *why : *why);
    }
    if (!job_.depth_scale && std::ranges::any_of(job_.outputs, is_depth_image)) {
      require_depths_to_fit(frame, control_);
    }
  }

  /// In order, encoding as many files at a time as there are frames.
  void deliver_views(std::size_t first_view, const std::vector<Frame>& frames) {
    std::vector<Output> outputs = job_.outputs;
    std::erase_if(outputs, is_report);
    const std::size_t per_view = outputs.size();
    const double depth_scale = job_.depth_scale.value_or(default_depth_scale);
    std::vector<std::string> files(frames.size());
    for (std::size_t first = 0; first < frames.size() * per_view; first += files.size()) {
      parallel_tasks(files.size(), control_, [&](std::size_t i) {
        const std::size_t file = first + i;
        files[i] = encode(frames[file / per_view], outputs[file % per_view], depth_scale, control_);
      });
      report_.timings.encode += stopwatch_.lap();
      for (std::size_t i = 0; i < files.size(); ++i) {
        const std::size_t file = first + i;
        deliver(file_name(job_, first_view + file / per_view, outputs[file % per_view]),
                std::move(files[i]));
      }
    }
  }

  const Job& job_;
  const ViewRange range_;
  Control& control_;
  const FileSink& sink_;
  const PreviewSink preview_;
  Stopwatch stopwatch_;
  Report report_;
  Warnings warnings_;
  std::vector<ViewSummary> views_;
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
  if (!report_name(job).empty()) names.emplace_back(report_name(job));
  return names;
}

Report run_job(const Job& job, Control& control, const FileSink& sink,
               const PreviewPngSink& preview) {
  JobRun run(job, {0, job.scene.cameras.size()}, control, sink, preview);
  Report report = run.draw();
  if (!report_name(job).empty()) run.deliver(std::string(report_name(job)), report.json);
  return report;
}

std::string run_views(const Job& job, ViewRange range, Control& control, const FileSink& sink,
                      const PreviewPngSink& preview) {
  JobRun run(job, range, control, sink, preview);
  const Report report = run.draw();
  return range_notes(report, run.warnings(), report_name(job));
}

}  // namespace lambert
