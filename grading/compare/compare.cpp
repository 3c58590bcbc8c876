#include "grading/compare/compare.h"

#include <bit>
#include <cstring>
#include <vector>

#include "api/json/mistakes.h"
#include "api/output/depth_image.h"
#include "api/wording.h"

namespace lambert::grading {
namespace {

void mark_mismatches(const float* expected, const float* actual, int count, Tolerance tolerance,
                     std::uint8_t* bad) {
  for (int x = 0; x < count; ++x) bad[x] = tolerance.matches(expected[x], actual[x]) ? 0 : 1;
}

/// First byte by byte and then word by word, which are loops that the compiler can vectorise.
void mark_mismatches(const Rgba* expected, const Rgba* actual, int count, Tolerance tolerance,
                     std::uint8_t* bad) {
  constexpr int run = 256;
  const auto levels = static_cast<std::uint8_t>(tolerance.levels);
  std::array<std::uint32_t, run> words;
  auto* const too_far = reinterpret_cast<std::uint8_t*>(words.data());
  for (int start = 0; start < count; start += run) {
    const int pixels = std::min(run, count - start);
    const auto* a = reinterpret_cast<const std::uint8_t*>(expected + start);
    const auto* b = reinterpret_cast<const std::uint8_t*>(actual + start);
    for (int i = 0; i < 4 * pixels; ++i) {
      const std::uint8_t apart = std::max(a[i], b[i]) - std::min(a[i], b[i]);
      too_far[i] = apart > levels ? 1 : 0;
    }
    for (int i = 0; i < pixels; ++i) bad[start + i] = words[i] != 0 ? 1 : 0;
  }
}

/// Both ways round, or a thin line could go missing beside its background.
template <class Pixel>
bool match_nearby(const Image<Pixel>& expected, const Image<Pixel>& actual, const Rules& rules,
                  int x, int y) {
  bool found_actual = false;
  bool found_expected = false;
  for (int j = std::max(y - rules.radius, 0); j <= y + rules.radius && j < actual.height; ++j) {
    for (int i = std::max(x - rules.radius, 0); i <= x + rules.radius && i < actual.width; ++i) {
      found_actual |= rules.tolerance.matches(expected.at(i, j), actual.at(x, y));
      found_expected |= rules.tolerance.matches(expected.at(x, y), actual.at(i, j));
    }
    if (found_actual && found_expected) return true;
  }
  return false;
}

// Backgrounds are told by their bits, which is one comparison for either kind of pixel.
std::uint32_t background_of(const DepthMap& /*depths*/) {
  return std::bit_cast<std::uint32_t>(std::numeric_limits<float>::infinity());
}

std::uint32_t background_of(const Picture& picture) {
  std::vector<std::uint32_t> border;
  const auto add = [&](int x, int y) {
    border.push_back(std::bit_cast<std::uint32_t>(picture.at(x, y)));
  };
  for (int x = 0; x < picture.width; ++x) {
    add(x, 0);
    add(x, picture.height - 1);
  }
  for (int y = 0; y < picture.height; ++y) {
    add(0, y);
    add(picture.width - 1, y);
  }
  std::ranges::sort(border);
  std::span<const std::uint32_t> longest;
  for (auto run = border.begin(); run != border.end();) {
    const auto end = std::upper_bound(run, border.end(), *run);
    if (end - run > std::ssize(longest)) longest = {run, end};
    run = end;
  }
  return longest.front();
}

std::string pixels_text(std::int64_t count) {
  return std::to_string(count) + (count == 1 ? " pixel is" : " pixels are");
}

}  // namespace

Rules rules_for(Kind kind, const CompareOptions& options, bool depth_steps, const Flags& mask) {
  Rules rules{.tolerance = {}, .radius = options.radius, .mask = mask.empty() ? nullptr : &mask};
  if (options.tolerance && kind == Kind::color) {
    const double levels = *options.tolerance;
    if (levels > 0 && levels < 1) {
      refuse(InputError::Kind::wrong, "/tolerance",
             "for pictures it is in levels from 0 to 255, such as 2, and not a share");
    }
    rules.tolerance.levels = static_cast<int>(levels);
  } else if (options.tolerance) {
    if (*options.tolerance >= 1) {
      refuse(InputError::Kind::wrong, "/tolerance",
             "for depths it is a share of the depth, such as 0.001 or 0.1%");
    }
    rules.tolerance.share = static_cast<float>(*options.tolerance);
  }
  if (depth_steps) {
    const double scale = options.depth_scale.value_or(default_depth_scale);
    // A hair more, since each depth was rounded to a float.
    rules.tolerance.step = static_cast<float>(1.01 / scale);
    rules.tolerance.ceiling = static_cast<float>(65535 / scale);
  }
  return rules;
}

template <class Pixel>
Flags find_bad_pixels(const Image<Pixel>& expected, const Image<Pixel>& actual, const Rules& rules,
                      const Control& control) {
  Flags bad(expected.width, expected.height);
  for_each_row(bad, control, [&](int y) {
    mark_mismatches(expected.row(y), actual.row(y), bad.width, rules.tolerance, bad.row(y));
  });
  if (rules.mask == nullptr && rules.radius == 0) return bad;
  for_each_set(bad, control, [&](int x, int y) {
    if (!rules.counts(x, y) || match_nearby(expected, actual, rules, x, y)) bad.at(x, y) = 0;
  });
  return bad;
}

template <class Pixel>
std::int64_t count_content(const Image<Pixel>& expected, const Flags* mask) {
  const std::uint32_t background = background_of(expected);
  std::int64_t content = 0;
  for (int y = 0; y < expected.height; ++y) {
    const Pixel* const row = expected.row(y);
    const std::uint8_t* const counted = mask != nullptr ? mask->row(y) : nullptr;
    const auto is_content = [&](int x) {
      std::uint32_t bits = 0;
      std::memcpy(&bits, row + x, sizeof(bits));
      return bits != background ? 1 : 0;
    };
    int in_row = 0;
    if (counted == nullptr) {
      for (int x = 0; x < expected.width; ++x) in_row += is_content(x);
    } else {
      for (int x = 0; x < expected.width; ++x) in_row += is_content(x) & counted[x];
    }
    content += in_row;
  }
  return content;
}

std::int64_t allowance(const CompareOptions& options, std::int64_t content) {
  // The nudge keeps 0.29 × 100 from being a hair under 29.
  const double share = options.max_bad_fraction * static_cast<double>(content) * (1 + 1e-12);
  return options.max_bad_pixels.value_or(static_cast<std::int64_t>(share));
}

Comparison judge(Kind kind, const CompareOptions& options, std::int64_t bad, std::int64_t content,
                 const Statistics& statistics) {
  Comparison result{.kind = kind,
                    .bad_pixels = bad,
                    .content_pixels = content,
                    .allowed_bad_pixels = allowance(options, content),
                    .statistics = statistics};
  result.bad_fraction =
      static_cast<double>(bad) / static_cast<double>(std::max<std::int64_t>(content, 1));
  result.pass = bad <= result.allowed_bad_pixels;
  result.message = bad == 0 ? "Every pixel is within the tolerance."
                            : pixels_text(bad) + " wrong, and at most " +
                                  std::to_string(result.allowed_bad_pixels) + " may be.";
  if (options.max_mean_error && statistics.mean_error > *options.max_mean_error) {
    result.pass = false;
    result.message += " The mean error is over " + number_text(*options.max_mean_error) + '.';
  }
  return result;
}

std::optional<Comparison> compare_sizes(Kind kind, int width, int height, const ImageFile& actual) {
  if (actual.width() == width && actual.height() == height) return {};
  return Comparison{.kind = kind,
                    .message = "The size is " + size_text(actual.width(), actual.height()) +
                               ", and should be " + size_text(width, height) + '.',
                    .bad_pixels = std::int64_t{width} * height};
}

template Flags find_bad_pixels(const Picture&, const Picture&, const Rules&, const Control&);
template Flags find_bad_pixels(const DepthMap&, const DepthMap&, const Rules&, const Control&);
template std::int64_t count_content(const Picture&, const Flags*);
template std::int64_t count_content(const DepthMap&, const Flags*);

}  // namespace lambert::grading
