#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "api/import/base/problems.h"
#include "api/import/base/words.h"
#include "renderer/base/control.h"
#include "renderer/base/geometry.h"

namespace lambert::importer {

/// Reads the words and numbers of a text file, and says where when one is wrong. Blank lines and
/// `#` comments are skipped. A copy goes on from the same place, which is how to look ahead.
class TextReader {
 public:
  enum class Layout {
    lines,            ///< A statement ends with its line.
    continued_lines,  ///< The same, but a backslash at the end joins the next line to it.
    words,            ///< Line ends are like spaces.
  };

  TextReader(const File& file, Layout layout, const Control& control);

  /// Readers for runs of whole lines, about `bytes` long, that cover all that is left. With a
  /// `keyword`, each but the first starts with a line that starts with it.
  std::vector<TextReader> split(std::size_t bytes, std::string_view keyword = {}) const;

  /// Moves to the next line with anything on it. False at the end of the file.
  bool next_line();
  /// Whether the statement, or under `Layout::words` the file, has another word.
  bool has_word() {
    skip_blanks();
    return (at_ != line_end_ && *at_ != '#') || (layout_ == Layout::words && next_line());
  }
  /// Empty when there is none.
  std::string_view word() {
    if (!has_word()) return {};
    const char* start = at_++;
    while (!ends_word(at_)) ++at_;
    return {start, at_};
  }
  /// With any `#`, since names have them.
  std::string_view rest_of_line();
  void expect(std::string_view keyword);
  void expect_line_end();

  /// Reads a number if one is next. It may be infinite or NaN.
  std::optional<double> try_number();
  double number();
  Vec3 vector() { return {number(), number(), number()}; }
  std::int64_t integer(std::int64_t least, std::int64_t most);

  /// Where the next line starts.
  std::size_t offset_of_next_line() const { return next_line_ - file_->bytes.data(); }
  /// Counts the lines so far, so it is for errors and rare warnings only.
  Place place() const;
  [[noreturn]] void fail(std::string_view cause) const { place().fail(cause); }
  /// Fails with what was `expected`, and the word that is there instead.
  [[noreturn]] void fail_expecting(std::string_view expected);

 private:
  void skip_blanks() {
    while (at_ != line_end_ && (is_blank(*at_) || (*at_ == '\\' && joins_lines(at_)))) ++at_;
  }
  bool ends_word(const char* letter) const {
    // Microsoft's C library prints NaN as 1.#QNAN, which is no number and a comment.
    return letter == line_end_ || is_blank(*letter) || *letter == '\\' ||
           (*letter == '#' && letter[-1] != '.');
  }
  bool joins_lines(const char* backslash) const;
  const char* end_of_line(const char* start) const;

  const File* file_;
  const Control* control_;
  Layout layout_;
  char newline_;
  const char* at_;
  const char* line_end_;
  const char* next_line_;
  const char* end_;
  std::uint32_t lines_read_ = 0;
};

}  // namespace lambert::importer
