#pragma once

#include <bit>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "api/import/base/parsed_model.h"
#include "api/job.h"
#include "renderer/frame/frame.h"

namespace lambert::test {

using Indices = std::vector<std::uint32_t>;
using Points = std::vector<Vec3>;

struct Parsed {
  importer::ParsedModel model;
  std::vector<std::string> warnings;

  const Mesh& mesh(std::size_t shape = 0) const { return std::get<Mesh>(model.shapes.at(shape)); }
  const Strokes& strokes(std::size_t shape = 0) const {
    return std::get<Strokes>(model.shapes.at(shape));
  }
  const Material& material(std::size_t placement = 0) const {
    return model.materials.at(model.placements.at(placement).part.material);
  }
};

/// Reads a model, beside which lie `others`.
Parsed parse(const std::string& name, std::string_view bytes, std::vector<File> others = {},
             const ModelOptions& options = {}, const Limits& limits = {});

/// Reads a scene in the format that its name says.
Job job_of(const std::string& name, std::string_view bytes, std::vector<File> others = {},
           const Limits& limits = {});

/// With colour, depth and ids.
Frame draw(const Scene& scene);
glm::ivec3 pixel(const Frame& frame, int x, int y);
/// The share of the pixels in which a channel differs by more than `tolerance`.
double share_unlike(const Frame& a, const Frame& b, int tolerance);

/// The message of the InputError that `work` throws, after "too large: " if it is of that kind.
std::string error_of(const std::function<void()>& work);
std::string error_of(const std::string& name, std::string_view bytes, const Limits& limits = {});

/// Fails the test unless `part` is in `text`.
void check_has(const std::string& text, std::string_view part);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// Where each corner of a mesh is.
Points corner_positions(const Mesh& mesh);

/// An 8-bit RGBA picture, the top row first.
std::string png_of(int width, int height, const std::vector<std::uint8_t>& rgba);
std::string binary_stl(const Points& corners, std::string header = {});

template <class T>
std::string bytes_of(std::initializer_list<T> values, std::endian order = std::endian::little) {
  std::string bytes;
  for (const T value : values) {
    const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if (order == std::endian::native) {
      bytes.append(raw.begin(), raw.end());
    } else {
      bytes.append(raw.rbegin(), raw.rend());
    }
  }
  return bytes;
}

}  // namespace lambert::test
