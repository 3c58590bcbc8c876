#include "cli/command.h"
#include "cli/compare_flags.h"
#include "cli/input_file.h"
#include "cli/output_files.h"
#include "cli/terminal.h"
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
    const Control control;
    const grading::CompareOptions options = flags_.read(control);
    const grading::ComparedFiles result = grading::compare_files(
        {grading::ImageFile(open_file(expected_, limits_)),
         grading::ImageFile(open_file(actual_, limits_)), flags_.read_mask(limits_)},
        options, !differences_.empty(), limits_.pixels, control);
    if (!result.differences.empty()) write_output(differences_, result.differences);
    if (differences_ != "-") {
      const bool as_json = json_ || !output_is_terminal();
      write_output("-", grading::write_comparison(result.comparison, "", as_json));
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
