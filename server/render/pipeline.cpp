#include "server/render/pipeline.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lambert::server {
namespace {

constexpr double most_core_seconds_when_quick = 0.25;
/// To read more than this is a long job by itself.
constexpr std::uint64_t most_request_bytes_when_quick = 64 * mebibyte;

/// For a file that a scene names. Textures, buffers and files of no known name count as GLB.
std::uint64_t memory_to_read_file(const std::string& name, std::uint64_t size) {
  return bytes_to_read(scene_format_of_file(name).value_or(SceneFormat::glb), size);
}

}  // namespace

Lane lane_for_work(double core_seconds) {
  return core_seconds > most_core_seconds_when_quick ? Lane::slow : Lane::quick;
}

std::size_t parts_worth_making(Job job, std::uint64_t submission_bytes) {
  constexpr std::size_t most_parts = 256;
  constexpr double least_core_seconds_a_part = 0.05;
  constexpr double core_seconds_to_read_a_byte = 5e-9;
  constexpr double drawing_per_preparing = 4;

  const std::size_t views = job.scene.cameras.size();
  if (views < 2) return 1;
  const double all_views = estimate(job).core_seconds;
  job.scene.cameras.resize(1);
  const double first_view = estimate(job).core_seconds;
  const double a_view = (all_views - first_view) / static_cast<double>(views - 1);
  const double preparing =
      first_view - a_view + core_seconds_to_read_a_byte * static_cast<double>(submission_bytes);
  const double a_part = std::max(least_core_seconds_a_part, drawing_per_preparing * preparing);
  const double parts = std::floor(a_view * static_cast<double>(views) / a_part);
  return static_cast<std::size_t>(
      std::clamp(parts, 1.0, static_cast<double>(std::min(views, most_parts))));
}

std::uint64_t Pipeline::memory_to_read(const Submission& submission) {
  const std::vector<File>& files = submission.files;
  std::uint64_t memory = bytes_to_read(submission.format, files.front().bytes);
  for (std::size_t i = 1; i < files.size(); ++i) {
    memory += memory_to_read_file(files[i].name, files[i].bytes.size());
  }
  return memory;
}

Needs Pipeline::first_needs(const Submission& submission) {
  return {submission.size() > most_request_bytes_when_quick ? Lane::slow : Lane::quick,
          memory_to_read(submission)};
}

ReadScene Pipeline::read(const Submission& submission, const Customer& customer, Slot& slot) {
  ReadScene scene;
  std::uint64_t memory = memory_to_read(submission);

  const auto load = [&](const std::vector<StoredFile>& stored) {
    for (const StoredFile& file : stored) {
      memory += file.size + memory_to_read_file(file.name, file.size);
    }
    slot.require({Lane::quick, memory});
    std::vector<File> files;
    files.reserve(stored.size());
    for (const StoredFile& file : stored) files.push_back(File::owning(file.name, file.read()));
    return files;
  };
  const auto find_upload = [&](std::string_view name) -> std::optional<Upload> {
    const std::string id(name);
    const std::vector<StoredFile> stored = store_.open_asset(customer.owner, id);
    if (stored.empty()) return std::nullopt;
    scene.assets.push_back(id);
    return Upload{customer.owner + " " + id + " " + stored.front().name,
                  [&load, stored] { return load(stored); }};
  };
  const MemoryFiles files(submission.files, find_upload);
  std::uint64_t unpacked = 0;
  const std::function reserve_memory = [&](std::uint64_t bytes) {
    unpacked = bytes;
    slot.require({Lane::quick, unpacked});
  };
  Limits limits = customer.limits;
  limits.reserve_memory = &reserve_memory;

  scene.job = read_job({.bytes = submission.files.front().bytes,
                        .spare_bytes = Request::useful_spare_bytes,
                        .format = submission.format,
                        .name = submission.files.front().name,
                        .overrides = submission.overrides,
                        .files = &files,
                        .cache = &cache_,
                        .limits = limits},
                       slot.control());

  const Estimate cost = estimate(scene.job);
  scene.needs = {lane_for_work(cost.core_seconds), std::max({memory, unpacked, cost.peak_bytes})};
  scene.output_bytes = std::min(cost.output_bytes, limits.output_bytes);
  return scene;
}

Job Pipeline::read_to_draw(const Submission& submission, const Customer& customer, Slot& slot) {
  // A scene that turns out to be long is read only once, if a slow worker is free to take it.
  if (!slot.luggage().has_value()) slot.luggage() = read(submission, customer, slot);
  slot.require(std::any_cast<ReadScene&>(slot.luggage()).needs);
  return std::any_cast<ReadScene>(std::exchange(slot.luggage(), {})).job;
}

Report Pipeline::render(const Submission& submission, const Customer& customer, Slot& slot,
                        const FileSink& sink, const PreviewPngSink& preview) {
  Report report = run_job(read_to_draw(submission, customer, slot), slot.control(), sink, preview);
  cache_.trim();
  return report;
}

std::string Pipeline::render_part(const Submission& submission, Part part, const Customer& customer,
                                  Slot& slot, const FileSink& sink, const PreviewPngSink& preview) {
  const auto draw = [&](const Job& job) {
    const std::size_t views = job.scene.cameras.size();
    const ViewRange range{views * part.index / part.count, views * (part.index + 1) / part.count};
    return run_views(job, range, slot.control(), sink, part.index == 0 ? preview : nullptr);
  };
  std::string notes = draw(read_to_draw(submission, customer, slot));
  cache_.trim();
  return notes;
}

}  // namespace lambert::server
