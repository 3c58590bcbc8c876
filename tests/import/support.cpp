#include "tests/import/support.h"

#include "api/import/formats/readers.h"
#include "api/output/png.h"
#include "renderer/render.h"
#include "tests/catch.h"

namespace lambert::test {

Parsed parse(const std::string& name, std::string_view bytes, std::vector<File> others,
             const ModelOptions& options, const Limits& limits) {
  const MemoryFiles files(std::move(others));
  const Control control;
  importer::Context context{files, limits, control, options};
  // A copy of the exact size, so that the address sanitizer sees any read past the end.
  const std::vector<char> copy(bytes.begin(), bytes.end());
  return {importer::read_model({name, {copy.data(), copy.size()}}, {}, context), context.warnings};
}

Job job_of(const std::string& name, std::string_view bytes, std::vector<File> others,
           const Limits& limits) {
  const MemoryFiles files(std::move(others));
  return read_job({.bytes = bytes,
                   .format = scene_format_of_file(name).value_or(SceneFormat::json),
                   .name = name,
                   .files = &files,
                   .limits = limits},
                  Control());
}

Frame draw(const Scene& scene) {
  return render(scene, {.color = true, .depth = true, .object_id = true, .face_id = true});
}

glm::ivec3 pixel(const Frame& frame, int x, int y) {
  const std::size_t at = (static_cast<std::size_t>(y) * frame.width + x) * frame.color_channels;
  return {frame.color.at(at), frame.color.at(at + 1), frame.color.at(at + 2)};
}

double share_unlike(const Frame& a, const Frame& b, int tolerance) {
  REQUIRE(a.width == b.width);
  REQUIRE(a.color.size() == b.color.size());
  const std::uint8_t* first = a.color.data();
  const std::uint8_t* second = b.color.data();
  const std::size_t size = a.color.size();
  double unlike = 0;
  for (std::size_t at = 0; at < size; at += a.color_channels) {
    bool differs = false;
    for (int k = 0; k < a.color_channels; ++k) {
      differs = differs || std::abs(first[at + k] - second[at + k]) > tolerance;
    }
    unlike += differs ? 1 : 0;
  }
  return unlike / a.width / a.height;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return (error.kind() == InputError::Kind::too_large ? "too large: " : "") +
           std::string(error.what());
  }
  return "no error";
}

std::string error_of(const std::string& name, std::string_view bytes, const Limits& limits) {
  return error_of([&] { job_of(name, bytes, {}, limits); });
}

void check_has(const std::string& text, std::string_view part) {
  INFO(text << "\nshould hold\n" << part);
  CHECK(text.contains(part));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  REQUIRE(text.contains(from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
    text.replace(at, from.size(), to);
    at += to.size();
  }
  return text;
}

Points corner_positions(const Mesh& mesh) {
  Points points;
  for (const std::uint32_t vertex : mesh.corners) points.push_back(mesh.vertices.at(vertex));
  return points;
}

std::string png_of(int width, int height, const std::vector<std::uint8_t>& rgba) {
  return encode_png({rgba.data(), width, height, 4}, Control());
}

std::string binary_stl(const Points& corners, std::string header) {
  header.resize(80, ' ');
  std::string bytes = header + bytes_of({static_cast<std::uint32_t>(corners.size() / 3)});
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const glm::vec3 p = corners[i];
    if (i % 3 == 0) bytes.append(12, '\0');
    bytes += bytes_of({p.x, p.y, p.z});
    if (i % 3 == 2) bytes.append(2, '\0');
  }
  return bytes;
}

}  // namespace lambert::test
