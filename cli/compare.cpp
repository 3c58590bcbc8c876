#include "cli/compare_flags.h"
#include "cli/input_file.h"
#include "cli/output_files.h"
#include "grading/compare/compare_files.h"
#include "grading/report/report.h"

namespace lambert::cli {
namespace {

class Compare : public Command {
 public:
  void declare(Options& options) override {
    options.argument("EXPECTED", expected_, "A PNG, JPEG or PPM; or depths as NPY, PFM or PNG");
    options.argument("ACTUAL", actual_, "The same; - is standard input");
    flags_.declare(options);
    options.text("--diff", "FILE", differences_, "Write a PNG of the differences");
    options.flag("--json", json_, "Print JSON on a terminal too");
    options.bytes("--max-body", limits_.body_bytes, "Of a file");
    options.count("--max-pixels", limits_.pixels, "Of an image");
  }

  Exit run() override {
    for (const std::string& input : {expected_, actual_, flags_.mask}) {
      if (is_same_file(differences_, input)) throw UsageError("--diff would overwrite " + input);
    }
    const Control control;
    const grading::CompareOptions options = flags_.read(control);
    const grading::ComparedFiles result = grading::compare_files(
        {grading::ImageFile(open_file(expected_, limits_)),
         grading::ImageFile(open_file(actual_, limits_)), flags_.read_mask(limits_)},
        options, !differences_.empty(), limits_.pixels, control);
    if (!result.differences.empty()) {
      OutputFiles files;
      files.write(differences_, result.differences);
      files.commit();
    }
    if (differences_ != "-") {
      print_output(
          grading::write_comparison(result.comparison, "", json_ || !output_is_terminal()));
    }
    return result.comparison.pass ? Exit::done : Exit::failed_comparison;
  }

 private:
  std::string expected_;
  std::string actual_;
  std::string differences_;
  bool json_ = false;
  CompareFlags flags_;
  Limits limits_;
};

const Subcommand compare_subcommand("compare", "Compare two pictures or depth buffers",
                                    make_command<Compare>);

}  // namespace
}  // namespace lambert::cli
