#include "server/render/pipeline.h"

#include <algorithm>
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

ReadScene Pipeline::read(const Submission& submission, const std::string& owner, Slot& slot) {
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
    const std::vector<StoredFile> stored = store_.open_asset(owner, id);
    if (stored.empty()) return std::nullopt;
    scene.assets.push_back(id);
    return Upload{owner + " " + id + " " + stored.front().name,
                  [&load, stored] { return load(stored); }};
  };
  const MemoryFiles files(submission.files, find_upload);
  std::uint64_t unpacked = 0;
  const std::function reserve_memory = [&](std::uint64_t bytes) {
    unpacked = bytes;
    slot.require({Lane::quick, unpacked});
  };
  Limits limits = limits_;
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
  scene.needs = {cost.core_seconds > most_core_seconds_when_quick ? Lane::slow : Lane::quick,
                 std::max({memory, unpacked, cost.peak_bytes})};
  scene.output_bytes = std::min(cost.output_bytes, limits.output_bytes);
  return scene;
}

Report Pipeline::render(const Submission& submission, const std::string& owner, Slot& slot,
                        const FileSink& sink, const PreviewPngSink& preview) {
  // A scene that turns out to be long is read only once, if a slow worker is free to take it.
  if (!slot.luggage().has_value()) slot.luggage() = read(submission, owner, slot);
  slot.require(std::any_cast<ReadScene&>(slot.luggage()).needs);
  Report report = run_job(std::any_cast<ReadScene>(std::exchange(slot.luggage(), {})).job,
                          slot.control(), sink, preview);
  cache_.trim();
  return report;
}

}  // namespace lambert::server
