#include "api/import/gltf/primitive.h"

#include <numeric>

#include "api/import/gltf/accessor.h"
#include "renderer/base/parallel.h"

namespace lambert::importer {
namespace {

/// In the order of glTF's codes.
enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode mode_of(const Json& primitive) {
  return primitive["mode"] ? static_cast<Mode>(primitive["mode"].index(7)) : Mode::triangles;
}

/// The vertices that a primitive uses, and the order in which it visits them.
struct VertexUse {
  std::vector<std::uint32_t> elements;  ///< For each vertex, its place in the accessors.
  std::vector<std::uint32_t> sequence;  ///< Indices into `elements`.
};

std::vector<std::uint32_t> counting(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::ranges::iota(numbers, 0);
  return numbers;
}

std::vector<std::uint32_t> read_indices(const Accessor& indices, std::size_t vertex_count) {
  std::vector<std::uint32_t> sequence;
  resize_large(sequence, indices.size());
  for (std::size_t i = 0; i < sequence.size(); ++i) {
    const double index = indices.at<1>(i).x;
    if (index < 0 || index >= static_cast<double>(vertex_count)) {
      indices.json().fail("element " + std::to_string(i) + " is the index " +
                          std::to_string(static_cast<std::int64_t>(index)) + ", and there are " +
                          std::to_string(vertex_count) + " vertices");
    }
    sequence[i] = static_cast<std::uint32_t>(index);
  }
  return sequence;
}

/// Many primitives may each draw a little of one long list, so each keeps only what it uses.
VertexUse read_vertex_use(GltfDocument& document, const Json& primitive, std::size_t vertex_count) {
  if (!primitive["indices"]) return {counting(vertex_count), counting(vertex_count)};
  const Accessor indices(document, primitive["indices"], 1);
  if (!is_integer(indices.type())) indices.json().fail("indices must be of an integer type");
  VertexUse use{{}, read_indices(indices, vertex_count)};

  if (vertex_count <= use.sequence.size()) {
    std::vector<std::uint32_t> renumbered(vertex_count);
    for (const std::uint32_t element : use.sequence) renumbered[element] = 1;
    for (std::uint32_t element = 0; element < vertex_count; ++element) {
      if (renumbered[element] == 0) continue;
      renumbered[element] = static_cast<std::uint32_t>(use.elements.size());
      use.elements.push_back(element);
    }
    for (std::uint32_t& index : use.sequence) index = renumbered[index];
    return use;
  }
  use.elements = use.sequence;
  std::ranges::sort(use.elements);
  use.elements.erase(std::ranges::unique(use.elements).begin(), use.elements.end());
  for (std::uint32_t& index : use.sequence) {
    index = static_cast<std::uint32_t>(std::ranges::lower_bound(use.elements, index) -
                                       use.elements.begin());
  }
  return use;
}

std::vector<std::uint32_t> assemble_triangles(Mode mode, std::vector<std::uint32_t> sequence) {
  if (mode == Mode::triangles) {
    sequence.resize(sequence.size() / 3 * 3);
    return sequence;
  }
  std::vector<std::uint32_t> corners;
  corners.reserve(3 * (sequence.size() - 2));
  for (std::size_t i = 0; i + 2 < sequence.size(); ++i) {
    if (mode == Mode::triangle_fan) {
      corners.insert(corners.end(), {sequence[i + 1], sequence[i + 2], sequence[0]});
    } else {  // Every other triangle of a strip runs backwards.
      corners.insert(corners.end(),
                     {sequence[i], sequence[i + 1 + i % 2], sequence[i + 2 - i % 2]});
    }
  }
  return corners;
}

std::vector<glm::uvec2> assemble_segments(Mode mode, const std::vector<std::uint32_t>& sequence) {
  std::vector<glm::uvec2> segments;
  if (mode == Mode::points) return segments;
  for (std::size_t i = 0; i + 1 < sequence.size(); i += mode == Mode::lines ? 2 : 1) {
    segments.emplace_back(sequence[i], sequence[i + 1]);
  }
  if (mode == Mode::line_loop) segments.emplace_back(sequence.back(), sequence.front());
  return segments;
}

/// Reads the attributes of the vertices that a primitive uses.
class VertexReader {
 public:
  VertexReader(GltfDocument& document, const Json& primitive, const GltfPose& pose,
               std::vector<std::uint32_t> elements, std::size_t vertex_count)
      : document_(document),
        primitive_(primitive),
        attributes_(primitive["attributes"]),
        pose_(pose),
        elements_(std::move(elements)),
        vertex_count_(vertex_count) {}

  std::vector<Vec3> positions() const {
    std::vector<Vec3> positions = posed("POSITION", 1);
    if (!std::ranges::all_of(positions, [](const Vec3& p) { return is_usable(p); })) {
      attributes_["POSITION"].fail("a position is not finite, or beyond 1e15");
    }
    return positions;
  }

  std::vector<glm::vec3> normals() const {
    if (!attributes_["NORMAL"]) return {};
    const std::vector<Vec3> normals = posed("NORMAL", 0);
    return each<glm::vec3>(
        [&](std::size_t i) { return is_usable(normals[i]) ? normals[i] : Vec3(0); });
  }

  std::vector<glm::vec2> uvs(const GltfUvs& use) const {
    const std::string name = "TEXCOORD_" + std::to_string(use.set);
    const Json index = attributes_[name];
    if (!index) return {};
    const Accessor uvs = accessor(index, 2);
    return each<glm::vec2>([&](std::size_t i) {
      const Vec3 uv = transform_point(use.transform, Vec3(uvs.at<2>(elements_[i]), 0));
      return glm::vec2(usable_or_zero(uv.x), usable_or_zero(1 - uv.y));  // glTF's v runs down.
    });
  }

  std::vector<Color> colors() const {
    if (!attributes_["COLOR_0"]) return {};
    Accessor colors = accessor(attributes_["COLOR_0"], 3);
    colors.normalize();
    return each<Color>([&](std::size_t i) {
      const Vec3 color = colors.at<3>(elements_[i]);
      return gltf_color(is_usable(color) ? glm::min(color, 1.0) : Vec3(0),
                        document_.context().options.gamma);
    });
  }

 private:
  Accessor accessor(const Json& index, std::size_t components) const {
    return {document_, index, components, vertex_count_};
  }

  template <class T, class ValueOf>
  std::vector<T> each(ValueOf value_of) const {
    std::vector<T> values;
    resize_large(values, elements_.size());
    parallel_each(values.size(), document_.context().control,
                  [&](std::size_t i) { values[i] = value_of(i); });
    return values;
  }

  /// `w` is 1 for points, which joints move, and 0 for directions, which they only turn.
  std::vector<Vec3> posed(const char* name, double w) const {
    const Accessor rest = accessor(attributes_[name], 3);
    std::vector<Vec3> values = each<Vec3>([&](std::size_t i) { return rest.at<3>(elements_[i]); });

    const std::vector<Json> targets = primitive_["targets"].items();
    for (std::size_t t = 0; t < std::min(targets.size(), pose_.morph_weights.size()); ++t) {
      if (pose_.morph_weights[t] == 0 || !targets[t][name]) continue;
      const Accessor offsets = accessor(targets[t][name], 3);
      values = each<Vec3>([&](std::size_t i) {
        return values[i] + pose_.morph_weights[t] * offsets.at<3>(elements_[i]);
      });
    }
    if (pose_.joints.empty() || !attributes_["JOINTS_0"]) return values;
    return skinned(values, w);
  }

  std::vector<Vec3> skinned(const std::vector<Vec3>& values, double w) const {
    const Accessor joints = accessor(attributes_["JOINTS_0"], 4);
    const Accessor weights = accessor(attributes_["WEIGHTS_0"], 4);
    return each<Vec3>([&](std::size_t i) {
      const glm::dvec4 joint = joints.at<4>(elements_[i]);
      const glm::dvec4 weight = weights.at<4>(elements_[i]);
      glm::dvec4 sum(0);
      for (int k = 0; k < 4; ++k) {
        if (weight[k] == 0) continue;
        const bool exists = joint[k] >= 0 && joint[k] < static_cast<double>(pose_.joints.size());
        if (!exists) joints.json().fail("a vertex names a joint that the skin lacks");
        sum +=
            weight[k] * pose_.joints[static_cast<std::size_t>(joint[k])] * glm::dvec4(values[i], w);
      }
      const double total = weight.x + weight.y + weight.z + weight.w;
      return total > 0 ? Vec3(sum) / total : values[i];
    });
  }

  GltfDocument& document_;
  const Json& primitive_;
  Json attributes_;
  const GltfPose& pose_;
  std::vector<std::uint32_t> elements_;
  std::size_t vertex_count_;
};

}  // namespace

std::uint64_t drawn_count(GltfDocument& document, const Json& primitive) {
  const Json positions = primitive["attributes"]["POSITION"];
  if (!positions) return 0;
  const Json indices = primitive["indices"];
  const std::uint64_t n =
      document.item("accessors", indices ? indices : positions)["count"].whole();
  switch (mode_of(primitive)) {
    case Mode::points:
      return n;
    case Mode::lines:
      return n / 2;
    case Mode::line_loop:
      return n < 2 ? 0 : n;
    case Mode::line_strip:
      return n < 2 ? 0 : n - 1;
    case Mode::triangles:
      return n / 3;
    default:
      return n < 3 ? 0 : n - 2;
  }
}

ParsedModel::Shape read_primitive(GltfDocument& document, const Json& primitive,
                                  const GltfMaterial& material, const GltfPose& pose) {
  const std::size_t vertex_count =
      Accessor(document, primitive["attributes"]["POSITION"], 3).size();
  VertexUse use = read_vertex_use(document, primitive, vertex_count);
  const VertexReader vertices(document, primitive, pose, std::move(use.elements), vertex_count);
  const Mode mode = mode_of(primitive);
  if (mode < Mode::triangles) {
    return Strokes{vertices.positions(), assemble_segments(mode, use.sequence), vertices.colors()};
  }
  Mesh mesh{vertices.positions(), assemble_triangles(mode, std::move(use.sequence))};
  mesh.normals.values = vertices.normals();
  mesh.colors.values = vertices.colors();
  if (material.uvs) mesh.uvs.values = vertices.uvs(*material.uvs);
  // The format says that a primitive without normals is flat.
  const ModelOptions& options = document.context().options;
  mesh.crease_angle = mesh.normals.values.empty() ? 0 : options.crease_angle;
  return mesh;
}

}  // namespace lambert::importer
