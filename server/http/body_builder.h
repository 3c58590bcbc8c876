#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/http/message.h"

namespace lambert::server {

/// What a request's headers say of its body.
struct Framing {
  std::uint64_t length = 0;  ///< A request with neither a length nor chunks has no body.
  bool is_chunked = false;
  bool is_compressed = false;

  /// Throws Refusal for headers that a proxy might read differently, or an unknown encoding.
  static Framing of(const HttpRequest& request, bool is_form);

  bool has_body() const { return is_chunked || length > 0; }
};

/// Gathers a body within its limit and the memory budget. Every member throws Refusal past them.
/// Memory is charged as bytes arrive, so to announce a large body takes nothing from others.
class BodyBuilder {
 public:
  BodyBuilder(const Framing& framing, bool is_form, std::uint64_t limit, Budget& memory);

  void begin_part(const std::string& field, const std::string& file_name);
  /// Counts bytes as they are once inflated.
  void append(std::string_view bytes);
  Body finish();

 private:
  void charge(std::uint64_t bytes);

  const std::uint64_t limit_;
  const std::uint64_t expected_;  ///< The most that it can come to.
  std::uint64_t size_ = 0;
  Body body_;
};

}  // namespace lambert::server
