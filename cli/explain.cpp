#include "grading/explain/explain.h"

#include "cli/command.h"
#include "cli/key_flags.h"
#include "cli/output_files.h"
#include "cli/scene_file.h"
#include "cli/terminal.h"

namespace lambert::cli {
namespace {

class Explain : public Command {
 public:
  void declare(Options& options) override {
    scene_.declare(options);
    options.argument("X", x_, "The pixel's column");
    options.argument("Y", y_, "Its row, from the top");
    options.flag("--json", json_, "Print JSON instead of text");
    options.text("--view", "N", view_, "Which of the scene's cameras");
    keys_.declare_scene_keys(options);
  }

  Exit run() override {
    const auto pixel = grading::PixelChoice::read(x_, y_, view_);
    const Control control;
    const Job job = scene_.read(control, keys_.given());
    const Explanation explanation = grading::explain_pixel(job.scene, pixel, control);
    print_warnings(job.warnings);
    write_output("-", json_ ? grading::explanation_json(explanation)
                            : grading::explanation_text(explanation));
    return Exit::done;
  }

 private:
  SceneFile scene_;
  KeyFlags keys_;
  std::string x_;
  std::string y_;
  std::string view_ = "0";
  bool json_ = false;
};

const Subcommand explain_subcommand("explain", "Show the working for one pixel",
                                    make_command<Explain>);

}  // namespace
}  // namespace lambert::cli
