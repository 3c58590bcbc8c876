// STL, binary and text. Facet normals are ignored: many exporters leave them zero or wrong.

#include <atomic>

#include "api/import/base/scalar.h"
#include "api/import/base/text_reader.h"
#include "api/import/formats/readers.h"
#include "api/import/formats/weld.h"

namespace lambert::importer {
namespace {

constexpr std::size_t stl_count_offset = 80;
constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_facet_bytes = 50;

std::uint64_t stated_facets(std::string_view bytes) {
  return load<std::uint32_t>(&bytes[stl_count_offset]);
}

/// A binary header may start with "solid" too, but the count after it has a zero byte.
bool is_text_stl(std::string_view bytes) {
  if (has_binary_stl_size(bytes)) return false;
  return is_utf16(bytes) ||
         (begins(trimmed(without_byte_order_mark(bytes)), "solid") &&
          bytes.substr(0, stl_header_bytes).find('\0') == std::string_view::npos);
}

std::uint64_t binary_facet_count(const File& file, Context& context) {
  const std::uint64_t size = file.bytes.size();
  if (size < stl_header_bytes) {
    Place::at_offset(file, size)
        .fail("text STL starts with \"solid\", and binary STL has at least 84 bytes; this has " +
              std::to_string(size));
  }
  const std::uint64_t count = stated_facets(file.bytes);
  // Programs that write to a pipe cannot go back to fill in the count.
  if (count == 0 && (size - stl_header_bytes) % stl_facet_bytes == 0) {
    return (size - stl_header_bytes) / stl_facet_bytes;
  }
  const std::uint64_t expected = stl_header_bytes + count * stl_facet_bytes;
  const std::string sizes = "a binary STL of " + std::to_string(count) + " triangles has " +
                            std::to_string(expected) + " bytes, but this has " +
                            std::to_string(size);
  if (size < expected) Place::at_offset(file, size).fail(sizes + "; it is cut short, or is no STL");
  if (size >= expected + stl_facet_bytes) {
    context.warn(Place::at_offset(file, expected), sizes + "; the rest is left out");
  }
  return count;
}

Mesh read_binary_stl(const File& file, Context& context) {
  const std::uint64_t facets = binary_facet_count(file, context);
  context.spend_geometry(Place::at_offset(file, stl_count_offset), facets, 0);

  const auto offset_of = [](std::size_t corner) {
    return stl_header_bytes + corner / 3 * stl_facet_bytes + (1 + corner % 3) * sizeof(glm::vec3);
  };
  const auto position_of = [&](std::size_t corner) {
    const char* bytes = file.bytes.data() + offset_of(corner);
    return glm::vec3(load<float>(bytes), load<float>(bytes + 4), load<float>(bytes + 8));
  };
  const auto is_sound = [](const glm::vec3& p) {
    return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) <= static_cast<float>(largest_number);
  };

  std::atomic<bool> all_sound = true;
  Mesh mesh = weld(3 * facets, context.control, [&](std::size_t corner) {
    const glm::vec3 position = position_of(corner);
    if (is_sound(position)) return position;
    all_sound.store(false, std::memory_order_relaxed);
    return glm::vec3(0);
  });
  if (all_sound) return mesh;

  std::size_t corner = 0;
  while (is_sound(position_of(corner))) ++corner;
  Place::at_offset(file, offset_of(corner))
      .fail("a vertex of triangle " + std::to_string(corner / 3) +
            " is not finite, or beyond 1e15");
}

void read_facet(TextReader& text, std::vector<Vec3>& corners) {
  // The normal is skipped unread, since it may hold any spelling of NaN, or be missing.
  for (int skipped = 0; skipped < 4 && !is(TextReader(text).word(), "outer"); ++skipped)
    text.word();
  text.expect("outer");
  text.expect("loop");
  for (int corner = 0; corner < 3; ++corner) {
    text.expect("vertex");
    corners.push_back(text.vector());
  }
  text.expect("endloop");
  text.expect("endfacet");
}

Mesh read_text_stl(const File& file, Context& context) {
  TextReader text(file, TextReader::Layout::words, context.control);
  std::vector<Vec3> corners;
  while (text.has_word()) {
    text.expect("solid");
    text.rest_of_line();
    for (std::string_view word = text.word(); !is(word, "endsolid"); word = text.word()) {
      if (word.empty()) text.fail_expecting("\"facet\" or \"endsolid\"");
      if (!is(word, "facet"))
        text.fail("expected \"facet\" or \"endsolid\", found " + in_quotes(word));
      if (corners.size() / 3 == context.limits.triangles) {
        text.place().check_size(corners.size() / 3 + 1, 0, context.limits);
      }
      read_facet(text, corners);
    }
    text.rest_of_line();
  }
  context.spend_geometry({file}, corners.size() / 3, 0);
  return weld(corners.size(), context.control, [&](std::size_t corner) { return corners[corner]; });
}

}  // namespace

bool has_binary_stl_size(std::string_view bytes) {
  return bytes.size() >= stl_header_bytes &&
         bytes.size() == stl_header_bytes + stated_facets(bytes) * stl_facet_bytes;
}

ParsedModel read_stl(const File& file, Context& context) {
  Mesh mesh =
      is_text_stl(file.bytes) ? read_text_stl(file, context) : read_binary_stl(file, context);
  mesh.crease_angle = context.options.crease_angle;
  ParsedModel model;
  model.materials = {plain_material(false)};
  if (!mesh.corners.empty()) model.add(std::move(mesh));
  return model;
}

}  // namespace lambert::importer
