#pragma once

#include <memory>
#include <string_view>

#include "api/json/value.h"

namespace lambert {

/// Parsed JSON. It keeps nothing of the text.
class Document {
 public:
  /// Throws InputError. `spare_bytes` is the allocated memory after `text`.
  Document(std::string_view text, std::size_t spare_bytes, int max_nesting, const Control& control);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// What is wrong with the values that are read from it goes to `mistakes`.
  Value root(Mistakes& mistakes) const;

 private:
  struct Tape;
  std::unique_ptr<Tape> tape_;
  const Control* control_;
};

}  // namespace lambert
