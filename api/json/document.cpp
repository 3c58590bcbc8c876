#include "api/json/document.h"

#include <simdjson.h>

#include <bit>
#include <new>

#include "api/import/base/words.h"
#include "api/json/syntax_error.h"
#include "api/request.h"
#include "renderer/base/buffer.h"
#include "renderer/base/huge_pages.h"

namespace lambert {
namespace {

static_assert(Request::useful_spare_bytes >= simdjson::SIMDJSON_PADDING);

simdjson::error_code parse_padded(std::string_view text, int max_nesting,
                                  simdjson::dom::document& document) {
  simdjson::dom::parser parser;
  const std::size_t capacity = std::max(text.size(), simdjson::dom::MINIMAL_DOCUMENT_CAPACITY);
  if (const auto error = parser.allocate(capacity, max_nesting + 1)) return error;
  if (const auto error = document.allocate(capacity)) return error;
  prefer_huge_pages(parser.implementation->structural_indexes.get(),
                    capacity * sizeof(std::uint32_t));
  prefer_huge_pages(document.tape.get(), capacity * sizeof(std::uint64_t));
  return parser.parse_into_document(document, text.data(), text.size(), false).error();
}

}  // namespace

struct Document::Tape {
  simdjson::dom::document document;
};

Document::Document(std::string_view text, std::size_t spare_bytes, int max_nesting,
                   const Control& control)
    : tape_(std::make_unique<Tape>()), control_(&control) {
  text = importer::without_byte_order_mark(text);

  Buffer<char> copy;
  if (spare_bytes < simdjson::SIMDJSON_PADDING) {
    copy.resize(text.size() + simdjson::SIMDJSON_PADDING);
    prefer_huge_pages(copy.data(), copy.size());
    text = {copy.data(), text.copy(copy.data(), text.size())};
  }

  control.check();
  const simdjson::error_code error = parse_padded(text, max_nesting, tape_->document);
  control.check();
  if (error == simdjson::SUCCESS) return;
  tape_.reset();
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::CAPACITY)
    refuse(InputError::Kind::too_large, "", "the JSON is over 4 GiB");
  if (error == simdjson::DEPTH_ERROR) {
    refuse(
        InputError::Kind::too_large, "",
        "the JSON is nested deeper than the limit of " + std::to_string(max_nesting) + " levels");
  }
  throw InputError(InputError::Kind::unreadable, describe_syntax_error(text, control));
}

Document::~Document() = default;

Value Document::root(Mistakes& mistakes) const {
  return {std::bit_cast<Value::Handle>(tape_->document.root()), mistakes, *control_};
}

}  // namespace lambert
