#pragma once

#include <string>
#include <string_view>

#include "api/import/base/problems.h"

namespace lambert::importer {

bool is_data_uri(std::string_view uri);

/// The bytes that a `data:` URI holds (RFC 2397). Fails at `place` if it is malformed.
std::string decode_data_uri(std::string_view uri, const Place& place);

std::string encode_data_uri(std::string_view media_type, std::string_view bytes);

/// Turns %20 and the like back into bytes. A stray % stays.
std::string percent_decoded(std::string_view text);

}  // namespace lambert::importer
