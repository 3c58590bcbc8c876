#include "cli/scene_file.h"

#include "api/import/files.h"
#include "cli/command.h"
#include "cli/input_file.h"
#include "cli/limit_flags.h"
#include "cli/terminal.h"

namespace lambert::cli {

void SceneFile::declare(Options& options) {
  options.argument("SCENE", path,
                   "A JSON scene, a model, an NFF or a .test file; - is standard input");
  options.choice("--format", {"json", "obj", "stl", "ply", "gltf", "glb", "nff", "test"}, format,
                 "The scene's format, if its name does not tell");
  declare_limits(options, limits);
}

Job SceneFile::read(const Control& control, std::vector<Override> overrides) const {
  const Buffer<char> bytes = read_input_file(path, limits.body_bytes);
  const std::size_t name_start = path.rfind('/') + 1;
  const FolderFiles files(name_start == 0 ? "." : path.substr(0, name_start));
  const auto known = format.empty() ? scene_format_of_file(path) : scene_format_named(format);
  return read_job({.bytes = {bytes.data(), bytes.size()},
                   .spare_bytes = BufferAllocator<char>::slack,
                   .format = known.value_or(SceneFormat::json),
                   .name = path == "-" ? "" : path.substr(name_start),
                   .overrides = std::move(overrides),
                   .files = &files,
                   .limits = limits},
                  control);
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) print_message("warning: " + warning);
}

}  // namespace lambert::cli
