#include "server/http/body_builder.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "api/request.h"
#include "api/wording.h"
#include "server/base/refusal.h"

namespace lambert::server {
namespace {

constexpr std::size_t most_form_parts = 1000;

Refusal body_too_large(std::uint64_t limit) {
  return {Fault::too_large, "the request's body is over the limit of " + size_text(limit)};
}

std::uint64_t parse_content_length(std::string_view text) {
  std::uint64_t length = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), length);
  if (error == std::errc::invalid_argument || end != text.end()) {
    throw Refusal(Fault::bad_request, "Content-Length is not a number");
  }
  return error == std::errc() ? length : std::numeric_limits<std::uint64_t>::max();
}

}  // namespace

Framing Framing::of(const HttpRequest& request, bool is_form) {
  Framing framing;
  int framing_headers = 0;
  for (const auto& [name, value] : request.headers) {
    if (name.find_first_of(" \t") != std::string::npos) {
      throw Refusal(Fault::bad_request, "a header's name has a space in it");
    }
    if (equal_ignoring_case(name, "Content-Length")) {
      ++framing_headers;
      framing.length = parse_content_length(value);
    } else if (equal_ignoring_case(name, "Transfer-Encoding")) {
      ++framing_headers;
      framing.is_chunked = equal_ignoring_case(value, "chunked");
      if (!framing.is_chunked)
        throw Refusal(Fault::bad_request, "Transfer-Encoding is not chunked");
    } else if (equal_ignoring_case(name, "Content-Encoding") && value != "identity") {
      // The parser of forms would gather inflated bytes where nothing can count them.
      framing.is_compressed = !is_form && (value == "gzip" || value == "deflate");
      if (!framing.is_compressed) {
        throw Refusal(Fault::unsupported_encoding,
                      "a body may be compressed with gzip or deflate, and a form not at all");
      }
    }
  }
  if (framing_headers > 1) throw Refusal(Fault::bad_request, "the body's length is given twice");
  return framing;
}

BodyBuilder::BodyBuilder(const Framing& framing, bool is_form, std::uint64_t limit, Budget& memory)
    : limit_(limit),
      expected_(framing.is_compressed || framing.is_chunked ? limit : framing.length),
      body_{is_form, {}, Reservation(memory)} {
  if (framing.length > limit) throw body_too_large(limit);
  if (!is_form) {
    body_.parts.emplace_back().bytes.reserve(framing.length + Request::useful_spare_bytes);
  }
}

void BodyBuilder::begin_part(const std::string& field, const std::string& file_name) {
  if (body_.parts.size() == most_form_parts) {
    throw Refusal(Fault::too_large,
                  "the form has over " + std::to_string(most_form_parts) + " parts");
  }
  if (field.empty() && file_name.empty()) {
    throw Refusal(
        Fault::bad_request,
        "part " + std::to_string(body_.parts.size() + 1) +
            R"( of the form needs Content-Disposition: form-data; name="…"; filename="…")");
  }
  charge(field.size() + file_name.size());
  body_.parts.push_back({field, file_name, {}});
}

void BodyBuilder::append(std::string_view bytes) {
  const std::uint64_t most_to_come = expected_ - size_;
  charge(bytes.size());
  std::string& part = body_.parts.back().bytes;
  if (part.size() + bytes.size() > part.capacity()) {
    // Pages that are never touched cost nothing, and each move of a large part costs much.
    const std::uint64_t more =
        std::min<std::uint64_t>(15 * part.size() + bytes.size(), most_to_come);
    part.reserve(part.size() + more + Request::useful_spare_bytes);
  }
  part += bytes;
}

Body BodyBuilder::finish() {
  if (body_.parts.empty()) throw Refusal(Fault::bad_request, "the form has no parts");
  return std::move(body_);
}

void BodyBuilder::charge(std::uint64_t bytes) {
  size_ += bytes;
  if (size_ > limit_) throw body_too_large(limit_);
  if (!body_.memory.try_grow(bytes)) {
    throw Refusal(Fault::busy, "the server has no memory to spare for this body now");
  }
}

}  // namespace lambert::server
