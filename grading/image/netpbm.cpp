// PPM and PGM, as text (P3, P2) and binary (P6, P5), and their floating-point cousin PFM (PF, Pf).

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

#include "api/import/base/problems.h"
#include "api/import/base/words.h"
#include "grading/image/raster.h"

namespace lambert::grading {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
std::size_t start_of_text(std::string_view bytes) {
  return bytes.size() - importer::without_byte_order_mark(bytes).size();
}

/// Words between white space and `#` comments.
class Words {
 public:
  Words(const File& file, std::size_t offset) : file_(file), text_(file.bytes), at_(offset) {}

  std::string_view next() {
    while (at_ < text_.size() && (is_space(text_[at_]) || text_[at_] == '#')) {
      at_ = text_[at_] == '#' ? end_of_line() : at_ + 1;
    }
    const std::size_t start = at_;
    while (at_ < text_.size() && !is_space(text_[at_]) && text_[at_] != '#') ++at_;
    return text_.substr(start, at_ - start);
  }

  std::uint32_t whole_number(std::uint32_t least, std::uint32_t most, std::string_view what) {
    const std::string_view word = next();
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || value < least || value > most) {
      fail("expected " + std::string(what) + ", a whole number from " + std::to_string(least) +
           " to " + std::to_string(most) + ", found " +
           (word.empty() ? "the end of the file" : in_quotes(word)));
    }
    return value;
  }

  /// Just after the last word, and after a comment that touches it.
  std::size_t offset() const { return text_.substr(at_).starts_with('#') ? end_of_line() : at_; }

  [[noreturn]] void fail(const std::string& cause) const {
    const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
    importer::Place{file_, "line " + std::to_string(line)}.fail(cause);
  }

 private:
  std::size_t end_of_line() const {
    return std::min(text_.find_first_of("\r\n", at_), text_.size());
  }

  const File& file_;
  std::string_view text_;
  std::size_t at_;
};

void read_float_scale(Words& words, Raster& raster) {
  const std::string_view word = words.next();
  double scale = 0;
  std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), word.data() + word.size(), scale);
  if (scale == 0 || !std::isfinite(scale)) {
    words.fail("expected the byte order, -1.0 or 1.0, found " + in_quotes(word));
  }
  raster.number = Raster::Number::float32;
  raster.big_endian = scale > 0;
  raster.bottom_up = true;
}

void read_white(Words& words, bool as_text, Raster& raster) {
  raster.white = words.whole_number(1, 65535, "the largest value");
  raster.number = raster.white < 256 ? Raster::Number::uint8 : Raster::Number::uint16;
  if (as_text) raster.number = Raster::Number::text;
  raster.big_endian = true;
}

/// One byte of white space ends the header, or the two of a Windows line end.
std::size_t start_of_binary(const File& file, std::size_t end_of_header, std::uint64_t size) {
  std::string_view rest = file.bytes.substr(end_of_header);
  const bool windows = rest.starts_with("\r\n") && rest.size() >= size + 2;
  rest.remove_prefix(std::min<std::size_t>(windows ? 2 : 1, rest.size()));
  const bool fits = rest.size() >= size && rest.size() <= size + 2 &&
                    std::ranges::all_of(rest.substr(size), is_space);
  if (!fits) {
    importer::Place{file}.fail(
        "the header calls for " + std::to_string(size) + " bytes of pixels, and there are " +
        std::to_string(rest.size()) +
        (windows ? R"(; on Windows, open the file in binary mode ("wb" or std::ios::binary))"
                 : ""));
  }
  return file.bytes.size() - rest.size();
}

}  // namespace

bool is_netpbm(std::string_view bytes) {
  bytes.remove_prefix(start_of_text(bytes));
  return bytes.size() > 2 && bytes[0] == 'P' && (is_space(bytes[2]) || bytes[2] == '#') &&
         std::string_view("2356Ff").contains(bytes[1]);
}

Raster read_netpbm_header(const File& file) {
  Words words(file, start_of_text(file.bytes));
  const char type = words.next()[1];
  Raster raster;
  raster.channels = type == '3' || type == '6' || type == 'F' ? 3 : 1;
  raster.width = words.whole_number(1, longest_side, "the width");
  raster.height = words.whole_number(1, longest_side, "the height");
  if (type == 'F' || type == 'f') {
    read_float_scale(words, raster);
  } else {
    read_white(words, type == '2' || type == '3', raster);
  }
  raster.start = raster.number == Raster::Number::text
                     ? words.offset()
                     : start_of_binary(file, words.offset(), raster.size_in_bytes());
  return raster;
}

void read_text_rows(const File& file, const Raster& raster, const Control& control,
                    const RowSink& sink) {
  Words words(file, raster.start);
  const auto white = static_cast<std::uint32_t>(raster.white);
  std::vector<float> row(std::size_t{raster.width} * raster.channels);
  for (std::uint32_t y = 0; y < raster.height; ++y) {
    control.check();
    for (float& number : row) {
      number = static_cast<float>(words.whole_number(0, white, "a clamped colour value"));
    }
    sink(static_cast<int>(y), row);
  }
  if (!words.next().empty()) words.fail("there are more numbers than the header calls for");
}

}  // namespace lambert::grading
