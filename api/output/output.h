#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace lambert {

enum class Content { color, depth, depth_preview, range, normal, mask, object_id, face_id, report };
enum class FileType { png, jpg, npy, pfm, json };

/// One kind of file that a job can make.
struct Output {
  std::string_view name;  ///< Such as `depth.npy`; the text is static.
  Content content;
  FileType type;

  bool operator==(const Output&) const = default;
};

inline constexpr Output default_output{"color.png", Content::color, FileType::png};

std::span<const Output> all_outputs();
/// In the same order.
std::vector<std::string_view> all_output_names();

/// The media type of an output, or of a file such as `0003/color.png`.
std::string_view media_type(std::string_view file_name);

}  // namespace lambert
