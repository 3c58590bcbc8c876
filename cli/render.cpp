#include <algorithm>

#include "cli/command.h"
#include "cli/input_file.h"
#include "cli/key_flags.h"
#include "cli/output_files.h"
#include "cli/scene_file.h"
#include "cli/terminal.h"

namespace lambert::cli {
namespace {

/// In lower case, without the dot. Empty if there is none.
std::string extension_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const std::size_t dot = name.rfind('.');
  std::string extension(dot == std::string_view::npos ? "" : name.substr(dot + 1));
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension == "jpeg" ? "jpg" : extension;
}

/// The output that a file's name alone asks for, if any. A picture is always the colour picture.
std::string output_named_by(const std::string& path) {
  const std::string type = extension_of(path);
  if (type == "png" || type == "jpg") return "color." + type;
  const std::string name = name_in(path);
  return std::ranges::contains(all_outputs(), name, &Output::name) ? name : "";
}

class Render : public Command {
 public:
  void declare(Options& options) override {
    options.text("-o,--output", "FILE", file_,
                 "Write one file: the colour picture, unless --outputs names another; - is "
                 "standard output");
    options.text("--out-dir", "DIR", folder_,
                 "Write each output there under its own name; by default, in this folder");
    keys_.declare(options, "outputs", "A,B", "Such as color.png,depth.npy");
    keys_.declare_scene_keys(options);
    keys_.declare(options, "background", "COLOR", "Such as '#1e1e1e', or transparent");
    options.seconds("--time-limit", time_limit_, "Give up after this long");
    scene_.declare(options);
  }

  Exit run() override {
    if (!file_.empty() && !folder_.empty()) throw UsageError("give -o or --out-dir, not both");
    Control control;
    if (time_limit_ > 0) {
      control.set_deadline(Control::Clock::now() + std::chrono::ceil<Control::Clock::duration>(
                                                       std::chrono::duration<double>(time_limit_)));
    }
    if (keys_["outputs"].empty()) keys_["outputs"] = output_named_by(file_);
    Job job = scene_.read(control, keys_.given());
    if (!file_.empty()) keep_one_output(job);
    for (const std::string& name : file_names(job)) check_destination(name);

    const Interruption interruption(control);
    OutputFiles files;
    Report report;
    {
      const ProgressBar bar([&] { return control.progress(); });
      report = run_job(job, control, [&](const std::string& name, const std::string& bytes) {
        files.write(destination(name), bytes);
      });
    }
    files.commit();
    print_warnings(report.warnings);
    return Exit::done;
  }

 private:
  /// Of the outputs that were asked for, the one that `-o` stands for.
  void keep_one_output(Job& job) {
    const std::string type = extension_of(file_);
    const bool chosen_by_flag = !keys_["outputs"].empty();
    if (!chosen_by_flag && type.empty() && job.outputs.size() > 1) job.outputs = {default_output};
    if (chosen_by_flag && job.outputs.size() > 1) {
      throw UsageError("-o writes one file; for several outputs, use --out-dir");
    }
    std::erase_if(job.outputs, [&](const Output& output) {
      return !type.empty() && extension_of(output.name) != type;
    });
    if (job.outputs.size() != 1) {
      throw UsageError("which output is " + file_ +
                       " to hold? Name one of its type with --outputs, " +
                       "such as color.png, depth.npy or report.json");
    }
    if (file_names(job).size() > 1) {
      throw UsageError("-o writes one file; for a scene with several cameras, use --out-dir");
    }
  }

  std::string destination(const std::string& name) const {
    if (!file_.empty()) return file_;
    return folder_.empty() ? name : folder_ + "/" + name;
  }

  void check_destination(const std::string& name) const {
    const std::string path = destination(name);
    if (path != "-") refuse_to_overwrite_input(path);
    if (path == "-" && output_is_terminal() && extension_of(name) != "json") {
      throw UsageError("standard output is a terminal; redirect it, or give -o a file");
    }
  }

  SceneFile scene_;
  std::string file_;
  std::string folder_;
  KeyFlags keys_;
  double time_limit_ = 0;
};

const Subcommand render_subcommand("render", "Draw a scene to files", make_command<Render>);

}  // namespace
}  // namespace lambert::cli
