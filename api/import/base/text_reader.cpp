#include "api/import/base/text_reader.h"

#include <charconv>
#include <cmath>

namespace lambert::importer {

TextReader::TextReader(const File& file, Layout layout, const Control& control)
    : file_(&file),
      control_(&control),
      layout_(layout),
      newline_(file.bytes.contains('\n') ? '\n' : '\r'),
      at_(without_byte_order_mark(file.bytes).data()),
      line_end_(at_),
      next_line_(at_),
      end_(file.bytes.data() + file.bytes.size()) {
  if (is_utf16(file.bytes)) Place{file}.fail("it is UTF-16 text; save it as UTF-8");
}

std::vector<TextReader> TextReader::split(std::size_t bytes, std::string_view keyword) const {
  std::vector<TextReader> pieces;
  for (const char* start = next_line_; start != end_; start = pieces.back().end_) {
    const char* stop = start + std::min<std::size_t>(bytes, end_ - start);
    // The cut falls inside some line. Only a whole line shows whether it is continued.
    stop = std::find(stop, end_, newline_);
    if (stop != end_) stop = end_of_line(stop + 1);
    while (stop != end_ && !keyword.empty()) {
      const char* line_end = end_of_line(stop + 1);
      if (begins(trimmed({stop, line_end}), keyword)) break;
      stop = line_end;
    }
    TextReader& piece = pieces.emplace_back(*this);
    piece.at_ = piece.line_end_ = piece.next_line_ = start;
    piece.end_ = stop;
  }
  return pieces;
}

const char* TextReader::end_of_line(const char* start) const {
  while (true) {
    const std::string_view rest(start, end_);
    const std::string_view line = rest.substr(0, rest.find(newline_));
    const char* line_end = start + line.size();
    // A comment may well end in the name of a Windows folder.
    const bool goes_on = layout_ == Layout::continued_lines && line_end != end_ &&
                         trimmed(line).ends_with('\\') && !line.contains('#');
    if (!goes_on) return line_end;
    start = line_end + 1;
  }
}

bool TextReader::joins_lines(const char* backslash) const {
  const char* next = backslash + 1;
  while (next != line_end_ && *next != newline_ && is_blank(*next)) ++next;
  return layout_ == Layout::continued_lines && (next == line_end_ || *next == newline_);
}

bool TextReader::next_line() {
  while (next_line_ != end_) {
    if (lines_read_++ % 4096 == 0) control_->check();
    at_ = next_line_;
    line_end_ = end_of_line(at_);
    next_line_ = line_end_ == end_ ? end_ : line_end_ + 1;
    skip_blanks();
    if (at_ != line_end_ && *at_ != '#') return true;
  }
  at_ = line_end_;
  return false;
}

std::string_view TextReader::rest_of_line() {
  skip_blanks();
  const std::string_view rest(at_, line_end_);
  at_ = line_end_;
  return trimmed(rest);
}

void TextReader::expect(std::string_view keyword) {
  const std::string_view found = word();
  if (is(found, keyword)) return;
  at_ -= found.size();
  fail_expecting(in_quotes(keyword));
}

void TextReader::expect_line_end() {
  if (has_word()) fail_expecting("the end of the line");
}

std::optional<double> TextReader::try_number() {
  if (!has_word()) return {};
  double value = 0;
  const auto [stop, error] = std::from_chars(*at_ == '+' ? at_ + 1 : at_, line_end_, value);
  if (error != std::errc() || !ends_word(stop)) return {};
  at_ = stop;
  return value;
}

double TextReader::number() {
  const TextReader before = *this;
  const std::optional<double> value = try_number();
  if (value && is_usable(*value)) return *value;
  *this = before;
  fail_expecting(value ? "a finite number of at most 1e15" : "a number");
}

std::int64_t TextReader::integer(std::int64_t least, std::int64_t most) {
  const TextReader before = *this;
  const std::optional<double> value = try_number();
  if (value && *value >= static_cast<double>(least) && *value <= static_cast<double>(most) &&
      *value == std::trunc(*value)) {
    return static_cast<std::int64_t>(*value);
  }
  *this = before;
  fail_expecting("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

Place TextReader::place() const {
  const std::string_view so_far = file_->bytes.substr(0, at_ - file_->bytes.data());
  return {*file_, "line " + std::to_string(1 + std::ranges::count(so_far, newline_))};
}

void TextReader::fail_expecting(std::string_view expected) {
  const std::string_view found = word();
  std::string cause = "expected " + std::string(expected) + ", found ";
  if (found.empty()) {
    const bool at_end = next_line_ == file_->bytes.data() + file_->bytes.size();
    fail(cause + (at_end ? "the end of the file" : "the end of the line"));
  }
  cause += in_quotes(found);
  if (found.contains(',')) {
    cause += "; write decimals with a point, and put only spaces between numbers";
  }
  if (!is_ascii(found)) cause += "; it is not ASCII, and may hold a non-breaking space";
  fail(cause);
}

}  // namespace lambert::importer
