#include "cli/scene_file.h"

#include "api/json/vocabulary.h"
#include "cli/input_file.h"
#include "cli/limit_flags.h"

namespace lambert::cli {

void SceneFile::declare(Options& options) {
  options.argument("SCENE", path,
                   "A JSON scene, a model, an NFF or a .test file; - is standard input");
  options.choice("--format", {allowed::scene_formats.begin(), allowed::scene_formats.end()}, format,
                 "The scene's format, if its name does not tell");
  declare_limits(options, limits);
}

Job SceneFile::read(const Control& control, std::vector<Override> overrides) const {
  const Buffer<char> bytes = read_input_file(path, limits.body_bytes);
  const InputFolder files(folder_of(path));
  const auto known = format.empty() ? scene_format_of_file(path) : scene_format_named(format);
  return read_job({.bytes = {bytes.data(), bytes.size()},
                   .spare_bytes = BufferAllocator<char>::slack,
                   .format = known.value_or(SceneFormat::json),
                   .name = path == "-" ? "" : name_in(path),
                   .overrides = std::move(overrides),
                   .files = &files,
                   .limits = limits},
                  control);
}

}  // namespace lambert::cli
