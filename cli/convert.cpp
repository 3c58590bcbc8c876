#include <filesystem>

#include "api/import/convert/scene_writer.h"
#include "api/import/convert/triangulate_scene.h"
#include "cli/command.h"
#include "cli/output_files.h"
#include "cli/scene_file.h"
#include "cli/terminal.h"

namespace lambert::cli {
namespace {

class Convert : public Command {
 public:
  void declare(Options& options) override {
    scene_.declare(options);
    options.flag("--triangulate", triangulate_,
                 "Write every shape as world-space triangles with normals");
    options.text("-o,--output", "FILE", output_, "Where the JSON goes; - is standard output");
  }

  Exit run() override {
    const Control control;
    std::vector<std::string> warnings;
    const std::string json = converted(control, warnings);
    print_warnings(warnings);
    write_output(output_, json);
    return Exit::done;
  }

 private:
  std::string converted(const Control& control, std::vector<std::string>& warnings) const {
    Job job = scene_.read(control);
    warnings = job.warnings;
    if (!triangulate_ && is_model_file()) return write_model_scene(model_path());
    if (triangulate_) job.scene = triangulate_scene(job.scene, control, warnings);
    std::string json = write_scene(job, control, warnings);
    job = {};  // Its memory is free for the check.
    check_written_scene(json, scene_.limits, control, warnings);
    return json;
  }

  /// One that a scene can name: a model whose extension says so.
  bool is_model_file() const {
    const SceneFormat format = scene_format_of_file(scene_.path).value_or(SceneFormat::json);
    return format != SceneFormat::json && format != SceneFormat::nff &&
           format != SceneFormat::test &&
           scene_format_named(scene_.format).value_or(format) == format;
  }

  /// A scene's paths start from its own folder, which for standard output could be any.
  std::string model_path() const {
    namespace fs = std::filesystem;
    const fs::path model = fs::absolute(scene_.path);
    if (output_ == "-") return model;
    return fs::relative(model.parent_path(), fs::absolute(output_).parent_path()) /
           model.filename();
  }

  SceneFile scene_;
  bool triangulate_ = false;
  std::string output_ = "-";
};

const Subcommand convert_command("convert", "Write a scene or model file as a JSON scene",
                                 make_command<Convert>);

}  // namespace
}  // namespace lambert::cli
