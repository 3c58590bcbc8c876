#include "api/output/output.h"

#include <array>

namespace lambert {

std::span<const Output> all_outputs() {
  static constexpr std::array outputs{
      default_output,
      Output{"color.jpg", Content::color, FileType::jpg},
      Output{"color.npy", Content::color, FileType::npy},
      Output{"depth.npy", Content::depth, FileType::npy},
      Output{"depth.pfm", Content::depth, FileType::pfm},
      Output{"depth.png", Content::depth, FileType::png},
      Output{"depth_preview.png", Content::depth_preview, FileType::png},
      Output{"range.npy", Content::range, FileType::npy},
      Output{"range.pfm", Content::range, FileType::pfm},
      Output{"normal.npy", Content::normal, FileType::npy},
      Output{"normal.png", Content::normal, FileType::png},
      Output{"mask.png", Content::mask, FileType::png},
      Output{"object_id.npy", Content::object_id, FileType::npy},
      Output{"object_id.png", Content::object_id, FileType::png},
      Output{"face_id.npy", Content::face_id, FileType::npy},
      Output{"report.json", Content::report, FileType::json},
  };
  return outputs;
}

std::vector<std::string_view> all_output_names() {
  std::vector<std::string_view> names;
  for (const Output& output : all_outputs()) names.push_back(output.name);
  return names;
}

std::string_view media_type(std::string_view file_name) {
  if (file_name.ends_with(".png")) return "image/png";
  if (file_name.ends_with(".jpg")) return "image/jpeg";
  if (file_name.ends_with(".json")) return "application/json";
  return "application/octet-stream";
}

}  // namespace lambert
