#pragma once

#include <utility>

#include "api/import/formats/ply_header.h"

// The two ways in which a PLY file holds its numbers, with the same members.

namespace lambert::importer {

inline std::string ends_early(const PlyElement& element) {
  return "the file is cut short: the header promises " + std::to_string(element.count) +
         " rows of " + in_quotes(element.name);
}

class PlyText {
 public:
  explicit PlyText(const TextReader& text) : text_(text) {}

  /// A digit and a space.
  static std::size_t least_bytes(Scalar /*type*/) { return 2; }

  void start_row(const PlyElement& element) {
    if (!text_.next_line()) text_.fail(ends_early(element));
  }
  double read(Scalar /*type*/) {
    if (const std::optional<double> value = text_.try_number()) return *value;
    text_.fail_expecting("a number");
  }
  bool has_more() { return text_.next_line(); }
  Place place() const { return text_.place(); }

 private:
  TextReader text_;
};

class PlyBinary {
 public:
  PlyBinary(const File& file, std::size_t offset, std::endian order)
      : file_(file),
        at_(file.bytes.data() + offset),
        end_(file.bytes.data() + file.bytes.size()),
        order_(order) {}

  static std::size_t least_bytes(Scalar type) { return size_of(type); }

  void start_row(const PlyElement& element) { element_ = &element; }
  double read(Scalar type) {
    const std::size_t size = size_of(type);
    if (std::cmp_less(end_ - at_, size)) fail_at_end();
    at_ += size;
    return load(type, at_ - size, order_);
  }
  bool has_more() const { return !trimmed({at_, end_}).empty(); }
  Place place() const { return Place::at_offset(file_, at_ - file_.bytes.data()); }

 private:
  [[noreturn]] void fail_at_end() const { place().fail(ends_early(*element_)); }

  const File& file_;
  const char* at_;
  const char* end_;
  std::endian order_;
  const PlyElement* element_ = nullptr;
};

}  // namespace lambert::importer
