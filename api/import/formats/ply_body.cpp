#include "api/import/formats/ply_body.h"

#include <format>
#include <numeric>

#include "api/import/formats/ply_values.h"

namespace lambert::importer {
namespace {

/// One row's plain numbers, by role.
class PlyRow {
 public:
  double& operator[](PlyRole role) { return values_[static_cast<std::size_t>(role)]; }
  glm::vec3 attribute(PlyRole first) const {
    const double* from = &values_[static_cast<std::size_t>(first)];
    return {usable_or_zero(from[0]), usable_or_zero(from[1]), usable_or_zero(from[2])};
  }

 private:
  std::array<double, static_cast<std::size_t>(PlyRole::other) + 1> values_{};
};

/// What an element's colours are divided by, if it has any.
std::optional<float> color_scale(const PlyElement& element) {
  const PlyProperty* red = element.find(PlyRole::red);
  if (red == nullptr || !element.has(PlyRole::green) || !element.has(PlyRole::blue)) return {};
  if (red->type == Scalar::uint16) return 65535;
  return is_integer(red->type) ? 255 : 1;
}

template <class Values>
class PlyBody {
 public:
  PlyBody(const PlyHeader& header, Values values, Context& context)
      : header_(header), values_(values), context_(context) {}

  PlyGeometry read(std::size_t bytes) {
    check_counts(bytes);
    for (const PlyElement& element : header_.elements) {
      if (is(element.name, "vertex")) {
        read_vertices(element);
      } else if (is(element.name, "face") || is(element.name, "tristrips")) {
        read_faces(element);
      } else if (is(element.name, "edge") && element.has(PlyRole::to)) {
        read_edges(element);
      } else if (!element.properties.empty()) {
        read_rows(element, [] {});
      }
    }
    if (values_.has_more()) {
      context_.warn(values_.place(), "there is more than the header declares, and it is left out");
    }
    return std::move(result_);
  }

 private:
  std::size_t rows_of(std::string_view name) const {
    const PlyElement* element = header_.find(name);
    return element != nullptr ? element->count : 0;
  }

  /// The header's counts decide how much memory is reserved, so the file must bear them out.
  void check_counts(std::size_t bytes) {
    const std::size_t drawn = rows_of("face") + rows_of("tristrips") + rows_of("edge");
    is_point_cloud_ = drawn == 0;
    vertex_count_ = rows_of("vertex");
    const Place place = values_.place();
    place.check_size(is_point_cloud_ ? vertex_count_ : drawn, vertex_count_, context_.limits);
    std::size_t needed = 0;
    for (const PlyElement& element : header_.elements) {
      for (const PlyProperty& property : element.properties) {
        needed += element.count * Values::least_bytes(property.count_type.value_or(property.type));
      }
      if (needed > bytes + 1) {
        place.fail(ends_early(element) + ", which take at least " + std::to_string(needed) +
                   " bytes, and " + std::to_string(bytes) + " follow it");
      }
    }
  }

  std::uint32_t whole_below(double value, std::size_t bound, const char* what) const {
    if (value >= 0 && value < static_cast<double>(bound)) {
      const auto whole = static_cast<std::uint32_t>(value);
      if (whole == value) return whole;
    }
    fail_range(value, bound, what);
  }

  [[noreturn]] void fail_range(double value, std::size_t bound, const char* what) const {
    values_.place().fail(std::format(
        "{} must be a whole number from 0 and under {}, and this is {}", what, bound, value));
  }

  std::uint32_t vertex_index(double value) const {
    return whole_below(value, vertex_count_, "a vertex index");
  }

  /// Fills `row_` and calls `finish_row` for each row. `read_list(property, length)` may read a
  /// list and return true, or leave it to be skipped.
  template <class FinishRow, class ReadList>
  void read_rows(const PlyElement& element, FinishRow finish_row, ReadList read_list) {
    row_ = {};
    for (std::size_t i = 0; i < element.count; ++i) {
      if (i % 8192 == 0) context_.control.check();
      values_.start_row(element);
      for (const PlyProperty& property : element.properties) {
        if (!property.count_type) {
          row_[property.role] = values_.read(property.type);
          continue;
        }
        const std::uint32_t length =
            whole_below(values_.read(*property.count_type), 3 * triangle_limit(context_.limits) + 1,
                        "the length of a list");
        if (read_list(property, length)) continue;
        for (std::uint32_t k = 0; k < length; ++k) values_.read(property.type);
      }
      finish_row();
    }
  }

  template <class FinishRow>
  void read_rows(const PlyElement& element, FinishRow finish_row) {
    read_rows(element, finish_row, [](const PlyProperty&, std::uint32_t) { return false; });
  }

  void read_vertices(const PlyElement& element) {
    if (!element.has(PlyRole::x) || !element.has(PlyRole::y) || !element.has(PlyRole::z)) {
      values_.place().fail("the header gives the vertices no x, y and z");
    }
    Mesh& mesh = result_.mesh;
    const bool has_normals = element.has(PlyRole::nx) && !is_point_cloud_;
    const PlyElement* faces = header_.find("face");
    const bool has_uvs = element.has(PlyRole::u) && (faces == nullptr || !faces->has(PlyRole::uvs));
    const std::optional<float> scale = color_scale(element);
    reserve_large(mesh.vertices, element.count);
    if (has_normals) mesh.normals.values.reserve(element.count);
    if (has_uvs) mesh.uvs.values.reserve(element.count);
    if (scale) mesh.colors.values.reserve(element.count);

    read_rows(element, [&] {
      const Vec3 position(row_[PlyRole::x], row_[PlyRole::y], row_[PlyRole::z]);
      if (!is_usable(position)) {
        if (is_point_cloud_) return;  // A scanner's way to say that it saw nothing there.
        values_.place().fail("vertex " + std::to_string(mesh.vertices.size()) +
                             " is not finite, or beyond 1e15");
      }
      mesh.vertices.push_back(position);
      if (has_normals) mesh.normals.values.push_back(row_.attribute(PlyRole::nx));
      if (has_uvs) mesh.uvs.values.emplace_back(row_.attribute(PlyRole::u));
      if (scale) mesh.colors.values.push_back(row_.attribute(PlyRole::red) / *scale);
    });
  }

  void read_faces(const PlyElement& element) {
    if (element.count == 0) return;
    if (!element.has(PlyRole::indices)) {
      values_.place().fail("the header gives the faces no list called vertex_indices");
    }
    if (!result_.mesh.corners.empty()) values_.place().fail("there are both faces and strips");
    Mesh& mesh = result_.mesh;
    const bool are_strips = is(element.name, "tristrips");
    const bool has_uvs = element.has(PlyRole::uvs) && !are_strips;
    const std::optional<float> scale = color_scale(element);
    const bool picks_textures = element.has(PlyRole::texture) && header_.textures.size() > 1;
    reserve_large(mesh.corners, 3 * element.count);

    const auto read_list = [&](const PlyProperty& property, std::uint32_t length) {
      if (property.role == PlyRole::indices) {
        are_strips ? read_strips(property.type, length) : read_polygon(property.type, length);
        return true;
      }
      if (property.role != PlyRole::uvs || !has_uvs || length % 2 != 0) return false;
      for (std::uint32_t k = 0; k < length; k += 2) {
        mesh.uvs.values.push_back({usable_or_zero(values_.read(property.type)),
                                   usable_or_zero(values_.read(property.type))});
      }
      return true;
    };
    const auto finish_row = [&] {
      if (mesh.corners.size() > 3 * context_.limits.triangles) {
        values_.place().check_size(mesh.triangle_count(), 0, context_.limits);
      }
      if (has_uvs) mesh.uvs.values.resize(mesh.corners.size(), glm::vec2(0));
      if (scale) {
        result_.face_colors.resize(mesh.face_count(), row_.attribute(PlyRole::red) / *scale);
      }
      if (picks_textures) {
        const double texture = std::max(row_[PlyRole::texture], 0.0);
        mesh.face_materials.resize(mesh.face_count(),
                                   whole_below(texture, header_.textures.size(), "texnumber"));
      }
    };
    read_rows(element, finish_row, read_list);
    if (has_uvs) {
      mesh.uvs.indices.resize(mesh.corners.size());
      std::ranges::iota(mesh.uvs.indices, 0);
    }
  }

  void read_polygon(Scalar type, std::uint32_t length) {
    if (length < 3) values_.place().fail("a face needs at least three vertices");
    Mesh& mesh = result_.mesh;
    const std::size_t first = mesh.corners.size();
    for (std::uint32_t k = 0; k < length; ++k) {
      mesh.corners.push_back(vertex_index(values_.read(type)));
    }
    end_face(mesh, first);
  }

  /// Each index makes a triangle with the two before it, and −1 starts afresh.
  void read_strips(Scalar type, std::uint32_t length) {
    glm::uvec3 last(0);
    std::size_t run = 0;
    for (std::uint32_t k = 0; k < length; ++k) {
      const double value = values_.read(type);
      run = value == -1 ? 0 : run + 1;
      if (run == 0) continue;
      last = {last.y, last.z, vertex_index(value)};
      if (run < 3) continue;
      if (run % 2 == 0) {
        result_.mesh.corners.insert(result_.mesh.corners.end(), {last.y, last.x, last.z});
      } else {
        result_.mesh.corners.insert(result_.mesh.corners.end(), {last.x, last.y, last.z});
      }
    }
  }

  void read_edges(const PlyElement& element) {
    read_rows(element, [&] {
      result_.edges.push_back({vertex_index(row_[PlyRole::from]), vertex_index(row_[PlyRole::to])});
    });
  }

  const PlyHeader& header_;
  Values values_;
  Context& context_;
  std::size_t vertex_count_ = 0;
  bool is_point_cloud_ = false;
  PlyRow row_;
  PlyGeometry result_;
};

}  // namespace

PlyGeometry read_ply_body(const File& file, const PlyHeader& header, const TextReader& text,
                          Context& context) {
  const std::size_t start = text.offset_of_next_line();
  const std::size_t bytes = file.bytes.size() - start;
  if (!header.byte_order) return PlyBody(header, PlyText(text), context).read(bytes);
  return PlyBody(header, PlyBinary(file, start, *header.byte_order), context).read(bytes);
}

}  // namespace lambert::importer
