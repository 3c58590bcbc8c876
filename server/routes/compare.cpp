#include "grading/compare/compare_files.h"
#include "grading/report/report.h"
#include "server/http/documents.h"
#include "server/routes/grading_form.h"
#include "server/routes/handlers.h"
#include "server/service.h"

namespace lambert::server {

HttpResponse post_compare(const Call& call) {
  GradingForm form(call, {"expected", "actual", "mask"});
  const std::optional<File> expected = form.take_file("expected");
  const std::optional<File> actual = form.take_file("actual");
  const std::optional<File> mask = form.take_file("mask");
  form.require_no_files();
  if (!expected || !actual) {
    throw Refusal(Fault::bad_request, "the form needs parts named expected and actual");
  }

  HttpResponse response;
  const auto compare = [&](Slot& slot) {
    const grading::CompareOptions options = form.options(slot.control());
    grading::FilesToCompare files{grading::ImageFile(*expected), grading::ImageFile(*actual)};
    if (mask) files.mask.emplace(*mask);
    const std::uint64_t max_pixels = call.limits.pixels;
    files.expected.check_limit(max_pixels);
    const std::uint64_t pixels = files.expected.pixel_count();
    slot.require({lane_for_pixels(pixels * (1 + options.radius * options.radius)),
                  pixels * grading::bytes_per_compared_pixel});

    grading::ComparedFiles result = compare_files(files, options, true, max_pixels, slot.control());
    if (call.request.header("Accept") == "image/png" && !result.differences.empty()) {
      response = {.content_type = "image/png", .body = std::move(result.differences)};
    } else {
      response = json_response(write_comparison(result.comparison, result.differences, true));
    }
  };
  call.run(form.first_needs(), compare);
  return response;
}

}  // namespace lambert::server
