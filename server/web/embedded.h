#pragma once

#include <span>
#include <string_view>

namespace lambert::server {

/// A file of the playground, which web.cmake has built into the program.
struct EmbeddedFile {
  std::string_view name;  ///< Its path under /web/.
  std::string_view bytes;
};

std::span<const EmbeddedFile> embedded_files();

}  // namespace lambert::server
