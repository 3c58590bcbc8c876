// The file is cut into pieces, and each is read twice, in parallel. The first pass only counts.
// That checks the limits before any memory is taken, and tells each piece how much comes before
// it, which is where it writes and what its negative indices count back from.

#include "api/import/formats/obj_geometry.h"

#include <charconv>
#include <numeric>
#include <utility>

#include "api/import/base/parallel_reads.h"
#include "api/import/formats/obj_statements.h"

namespace lambert::importer {
namespace {

/// The second pass over one piece.
class ObjPiece {
 public:
  ObjPiece(const TextReader& text, const ObjCounts& before, const ObjCounts& total,
           ObjGeometry& geometry)
      : text_(text), before_(before), done_(before), total_(total), geometry_(geometry) {}

  void read() {
    while (text_.next_line()) {
      const TextReader line = text_;
      if (!read_line()) note_unknown(line);
    }
  }

  /// Adds what could not be written in place. Called on the pieces in order.
  void hand_over(Context& context) {
    Mesh& mesh = geometry_.mesh;
    if (!colors_.empty()) {
      mesh.colors.values.resize(total_.vertices, Color(no_color));
      std::ranges::copy(colors_, &mesh.colors.values[before_.vertices]);
    }
    geometry_.uses.insert(geometry_.uses.end(), uses_.begin(), uses_.end());
    geometry_.libraries.insert(geometry_.libraries.end(), libraries_.begin(), libraries_.end());
    if (first_unknown_ && context.warnings.empty()) {
      context.warn(first_unknown_->place(),
                   in_quotes(first_unknown_->rest_of_line()) +
                       " is not a vertex, face, line or point, so it and its like are left out");
    }
  }

 private:
  bool read_line() {
    Mesh& mesh = geometry_.mesh;
    switch (read_statement(text_)) {
      case Statement::vertex:
        read_vertex();
        break;
      case Statement::uv:
        mesh.uvs.values[done_.uvs++] = {attribute(), text_.has_word() ? attribute() : 0};
        break;
      case Statement::normal:
        mesh.normals.values[done_.normals++] = {attribute(), attribute(), attribute()};
        break;
      case Statement::face:
        read_face();
        break;
      case Statement::line:
        read_segments();
        break;
      case Statement::point:
        while (text_.has_word()) geometry_.points[done_.points++] = read_corner().x;
        break;
      case Statement::use_material:
        use_material();
        break;
      case Statement::library:
        add_library();
        break;
      case Statement::idle:
        break;
      case Statement::unknown:
        return false;
    }
    return true;
  }

  /// Programs add statements of their own. But "v1 2 3" is a damaged vertex, and to skip it would
  /// shift every index after it.
  void note_unknown(TextReader line) {
    const std::string_view word = TextReader(line).word();
    const bool has_digits = word.find_first_of("0123456789") != std::string_view::npos;
    if (!is_ascii(word) || (has_digits && !is(word, "curv2"))) {
      line.fail_expecting(R"(a keyword such as "v" or "f")");
    }
    if (!first_unknown_) first_unknown_ = line;
  }

  void read_vertex() {
    const std::size_t vertex = done_.vertices++;
    geometry_.mesh.vertices[vertex] = text_.vector();
    if (!text_.has_word()) return;
    const double fourth = text_.number();
    if (!text_.has_word()) return;  // It was a weight, which only curves use.
    colors_.resize(vertex - before_.vertices, Color(no_color));
    const double green = text_.number();
    colors_.emplace_back(fourth, green, text_.number());
  }

  float attribute() {
    if (const std::optional<double> value = text_.try_number()) return usable_or_zero(*value);
    if (!TextReader(text_).word().contains(".#")) text_.number();
    text_.word();  // Microsoft's spelling of NaN.
    return 0;
  }

  void read_face() {
    const auto add = [&](const glm::uvec3& corner) {
      Mesh& mesh = geometry_.mesh;
      mesh.corners[done_.corners] = corner.x;
      if (total_.uvs != 0) mesh.uvs.indices[done_.corners] = corner.y;
      if (total_.normals != 0) mesh.normals.indices[done_.corners] = corner.z;
      ++done_.corners;
    };
    const glm::uvec3 first = read_corner();
    const glm::uvec3 second = read_corner();
    const glm::uvec3 third = read_corner();
    add(first);
    add(second);
    add(third);
    while (text_.has_word()) add(read_corner());
    std::vector<std::uint32_t>& ends = geometry_.mesh.face_ends;
    if (!ends.empty()) ends[done_.faces] = static_cast<std::uint32_t>(done_.corners);
    ++done_.faces;
  }

  void read_segments() {
    std::uint32_t from = read_corner().x;
    do {
      const std::uint32_t to = read_corner().x;
      geometry_.segments[done_.segments++] = {std::exchange(from, to), to};
    } while (text_.has_word());
  }

  /// The indices of a vertex, its texture coordinates and its normal, from v, v/t, v//n or v/t/n.
  glm::uvec3 read_corner() {
    const std::string_view word = text_.word();
    if (word.empty()) text_.fail("too few vertices: a face needs three, and a line two");
    const char* at = word.data();
    const char* end = at + word.size();
    const auto next = [&] {
      std::int64_t index = 0;
      if (at != end && *at == '+') ++at;
      const auto [stop, error] = std::from_chars(at, end, index);
      at = stop;
      if (error == std::errc::result_out_of_range || (at != end && *at != '/')) fail_corner(word);
      if (at != end) ++at;
      return index;
    };
    const std::int64_t vertex = next();
    const std::int64_t uv = next();
    const std::int64_t normal = next();
    if (at != end) fail_corner(word);
    // Some programs write 0 for "none", or strip the lists but leave the faces' references to them.
    const auto optional = [&](std::int64_t index, std::size_t done, std::size_t total,
                              const char* things) {
      return index == 0 || total == 0 ? total : resolve(index, done, total, things);
    };
    return {resolve(vertex, done_.vertices, total_.vertices, "vertices"),
            optional(uv, done_.uvs, total_.uvs, "texture coordinates"),
            optional(normal, done_.normals, total_.normals, "normals")};
  }

  [[noreturn]] void fail_corner(std::string_view word) const {
    text_.fail("expected whole numbers as in 1, 1/2, 1//3 or 1/2/3, found " + in_quotes(word));
  }

  std::size_t resolve(std::int64_t index, std::size_t done, std::size_t total,
                      const char* things) const {
    const auto resolved =
        static_cast<std::size_t>(index < 0 ? static_cast<std::int64_t>(done) + index : index - 1);
    if (resolved >= total) fail_index(index, index < 0 ? done : total, things);
    return resolved;
  }

  [[noreturn]] void fail_index(std::int64_t index, std::size_t count, const char* things) const {
    text_.fail("index " + std::to_string(index) + " is out of range: there are " +
               std::to_string(count) + " " + things + (index < 0 ? " so far" : ", counted from 1"));
  }

  void use_material() {
    const ObjGeometry::MaterialUse use{
        text_.rest_of_line(), static_cast<std::uint32_t>(done_.faces),
        static_cast<std::uint32_t>(done_.segments), static_cast<std::uint32_t>(done_.points)};
    const bool last_is_idle = !uses_.empty() && uses_.back().faces == use.faces &&
                              uses_.back().segments == use.segments &&
                              uses_.back().points == use.points;
    if (last_is_idle) uses_.pop_back();
    uses_.push_back(use);
  }

  void add_library() {
    const std::string_view name = text_.rest_of_line();
    if (libraries_.empty() || libraries_.back() != name) libraries_.push_back(name);
  }

  TextReader text_;
  ObjCounts before_;
  ObjCounts done_;
  const ObjCounts& total_;
  ObjGeometry& geometry_;
  std::vector<Color> colors_;
  std::vector<ObjGeometry::MaterialUse> uses_;
  std::vector<std::string_view> libraries_;
  std::optional<TextReader> first_unknown_;
};

template <class T>
void make_room(Attribute<T>& attribute, std::size_t values, std::size_t corners) {
  if (values == 0) return;
  attribute.values.resize(values + 1, T(0));
  resize_large(attribute.indices, corners);
}

ObjGeometry make_room(const ObjCounts& total) {
  ObjGeometry geometry;
  Mesh& mesh = geometry.mesh;
  resize_large(mesh.vertices, total.vertices);
  resize_large(mesh.corners, total.corners);
  if (total.corners != 3 * total.faces) mesh.face_ends.resize(total.faces);
  make_room(mesh.uvs, total.uvs, total.corners);
  make_room(mesh.normals, total.normals, total.corners);
  geometry.segments.resize(total.segments);
  geometry.points.resize(total.points);
  return geometry;
}

}  // namespace

ObjGeometry read_obj_geometry(const File& file, Context& context) {
  const std::vector<TextReader> texts =
      TextReader(file, TextReader::Layout::continued_lines, context.control).split(1 << 16);
  std::vector<ObjCounts> before(texts.size() + 1);
  parallel_tasks(texts.size(), context.control,
                 [&](std::size_t i) { before[i + 1] = count_statements(texts[i]); });
  std::partial_sum(before.begin(), before.end(), before.begin());

  const ObjCounts& total = before.back();
  const std::size_t drawn = total.corners - 2 * total.faces + total.segments + total.points;
  context.spend_geometry({file}, drawn != 0 ? drawn : total.vertices,
                         std::max({total.vertices, total.uvs, total.normals}));

  ObjGeometry geometry = make_room(total);
  std::vector<ObjPiece> pieces;
  pieces.reserve(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    pieces.emplace_back(texts[i], before[i], total, geometry);
  }
  parallel_reads(pieces.size(), context.control, [&](std::size_t i) { pieces[i].read(); });
  for (ObjPiece& piece : pieces) piece.hand_over(context);
  return geometry;
}

}  // namespace lambert::importer
