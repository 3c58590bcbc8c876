#include "grading/test.h"

#include "api/wording.h"

namespace lambert::grading {
namespace {

/// Whether the file's own name, without its folders, holds a word in any letter case.
bool mentions(std::string_view path, std::string_view word) {
  for (path.remove_prefix(path.rfind('/') + 1); !path.empty(); path.remove_prefix(1)) {
    if (equal_ignoring_case(path.substr(0, word.size()), word)) return true;
  }
  return false;
}

}  // namespace

Kind Test::kind() const {
  if (options.kind) return *options.kind;
  if (const auto* expected = std::get_if<ImageFile>(&answer)) {
    return expected->may_hold_depth() ? Kind::depth : Kind::color;
  }
  if (mentions(submission, "color")) return Kind::color;
  const auto asks_for = [&](Content content) {
    const std::vector<Output>& outputs = std::get<Job>(answer).outputs;
    return std::ranges::contains(outputs, content, &Output::content);
  };
  const bool depths =
      mentions(submission, ".npy") || mentions(submission, ".pfm") ||
      (asks_for(Content::depth) && (!asks_for(Content::color) || mentions(submission, "depth"))) ||
      submission == "depth.png" || submission.ends_with("/depth.png");
  return depths ? Kind::depth : Kind::color;
}

std::uint64_t Test::pixel_count() const {
  if (const auto* expected = std::get_if<ImageFile>(&answer)) return expected->pixel_count();
  const Scene& scene = std::get<Job>(answer).scene;
  return static_cast<std::uint64_t>(scene.width) * scene.height;
}

}  // namespace lambert::grading
