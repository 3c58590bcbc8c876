#include "api/import/base/data_uri.h"

#include <openssl/evp.h>

#include <charconv>
#include <memory>
#include <optional>

#include "api/import/base/words.h"

namespace lambert::importer {
namespace {

/// OpenSSL counts in `int`, so long input goes in slices. This size suits both directions.
constexpr std::size_t base64_slice = std::size_t{12} << 16;

std::optional<std::string> decode_base64(std::string_view text) {
  // OpenSSL takes a hyphen for the end of the data.
  if (text.contains('-')) return {};
  const std::unique_ptr<EVP_ENCODE_CTX, decltype(&EVP_ENCODE_CTX_free)> state(EVP_ENCODE_CTX_new(),
                                                                              EVP_ENCODE_CTX_free);
  if (!state) throw std::bad_alloc();
  EVP_DecodeInit(state.get());

  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  std::size_t size = 0;
  const auto feed = [&](std::string_view slice) {
    int added = 0;
    const int status = EVP_DecodeUpdate(
        state.get(), reinterpret_cast<unsigned char*>(bytes.data() + size), &added,
        reinterpret_cast<const unsigned char*>(slice.data()), static_cast<int>(slice.size()));
    size += added;
    return status >= 0;
  };
  for (std::size_t start = 0; start < text.size(); start += base64_slice) {
    if (!feed(text.substr(start, base64_slice))) return {};
  }
  // Padding is optional in a URI.
  const int left_over = EVP_ENCODE_CTX_num(state.get()) % 4;
  if (left_over != 0 && !feed(std::string(4 - left_over, '='))) return {};
  bytes.resize(size);
  return bytes;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return begins(uri, "data:"); }

std::string decode_data_uri(std::string_view uri, const Place& place) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) place.fail("a data: URI needs a comma before its data");
  const std::string_view header = uri.substr(0, comma);
  const std::string_view data = uri.substr(comma + 1);
  if (!is(header.substr(header.rfind(';') + 1), "base64")) return percent_decoded(data);

  std::optional<std::string> bytes =
      data.contains('%') ? decode_base64(percent_decoded(data)) : decode_base64(data);
  if (!bytes) place.fail("the data is not base64, which has only A-Z, a-z, 0-9, + and /");
  return std::move(*bytes);
}

std::string encode_data_uri(std::string_view media_type, std::string_view bytes) {
  std::string uri = "data:" + std::string(media_type) + ";base64,";
  std::size_t size = uri.size();
  uri.resize(size + (bytes.size() + 2) / 3 * 4);
  for (std::size_t start = 0; start < bytes.size(); start += base64_slice) {
    const std::string_view slice = bytes.substr(start, base64_slice);
    size += EVP_EncodeBlock(reinterpret_cast<unsigned char*>(uri.data() + size),
                            reinterpret_cast<const unsigned char*>(slice.data()),
                            static_cast<int>(slice.size()));
  }
  return uri;
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool escaped = text.size() >= 3 && text[0] == '%' &&
                         std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr == &text[2] + 1;
    bytes += escaped ? static_cast<char>(byte) : text[0];
    text.remove_prefix(escaped ? 3 : 1);
  }
  return bytes;
}

}  // namespace lambert::importer
