#include "grading/compare/compare_files.h"

#include "api/import/base/problems.h"
#include "api/output/depth_image.h"
#include "grading/image/show.h"

namespace lambert::grading {
namespace {

Kind kind_of(const FilesToCompare& files) {
  const bool both_may_be_depths = files.expected.may_hold_depth() && files.actual.may_hold_depth();
  return both_may_be_depths || !files.expected.may_hold_color() ? Kind::depth : Kind::color;
}

template <class Pixel>
ComparedFiles compare_as(Kind kind, const FilesToCompare& files, const CompareOptions& options,
                         const Rules& rules, bool with_differences, const Control& control) {
  Image<Pixel> expected;
  Image<Pixel> actual;
  const double depth_scale = options.depth_scale.value_or(default_depth_scale);
  parallel_tasks(2, control, [&](std::size_t i) {
    (i == 0 ? expected : actual) =
        (i == 0 ? files.expected : files.actual).read<Pixel>(depth_scale, control);
  });
  const Flags bad = find_bad_pixels(expected, actual, rules, control);
  return {judge(kind, options, count_set(bad), count_content(expected, rules.mask),
                measure(expected, actual, rules.mask, control)),
          with_differences ? show_differences(expected, actual, bad, control) : ""};
}

}  // namespace

Flags read_mask(const std::optional<ImageFile>& file, int width, int height,
                const Control& control) {
  if (!file) return {};
  const importer::Place place{file->file()};
  if (file->width() != width || file->height() != height) {
    place.fail("the mask is " + size_text(file->width(), file->height()) +
                   ", and the expected image " + size_text(width, height),
               InputError::Kind::wrong);
  }
  Flags mask = file->mask(control);
  if (count_set(mask) == 0) {
    place.fail("the mask is all black, so anything would pass", InputError::Kind::wrong);
  }
  return mask;
}

ComparedFiles compare_files(const FilesToCompare& files, const CompareOptions& options,
                            bool with_differences, std::uint64_t max_pixels,
                            const Control& control) {
  const ImageFile& expected = files.expected;
  expected.check_limit(max_pixels);
  const Kind kind = options.kind.value_or(kind_of(files));
  const Flags mask = read_mask(files.mask, expected.width(), expected.height(), control);
  const Rules rules =
      rules_for(kind, options, expected.has_depth_steps() || files.actual.has_depth_steps(), mask);
  if (auto failed = compare_sizes(kind, expected.width(), expected.height(), files.actual)) {
    return {std::move(*failed)};
  }
  return kind == Kind::color
             ? compare_as<Rgba>(kind, files, options, rules, with_differences, control)
             : compare_as<float>(kind, files, options, rules, with_differences, control);
}

}  // namespace lambert::grading
