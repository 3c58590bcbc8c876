// STL, binary and text. Facet normals are ignored: many exporters leave them zero or wrong.

#include <atomic>

#include "api/import/base/parallel_reads.h"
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
  return is_utf16(bytes) || (begins(trimmed(without_byte_order_mark(bytes)), "solid") &&
                             !bytes.substr(0, stl_header_bytes).contains('\0'));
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

  const std::size_t run_corners = 3 * std::clamp<std::size_t>(facets / 16, 600, 3600);
  std::vector<WeldedRun<glm::vec3>> runs((3 * facets + run_corners - 1) / run_corners);
  std::atomic<bool> all_usable = true;
  const auto usable = [](const glm::vec3& position) { return is_usable(position); };
  Mesh mesh;
  resize_large(mesh.corners, 3 * facets);
  parallel_ranges(3 * facets, run_corners, context.control,
                  [&](std::size_t begin, std::size_t end) {
                    WeldedRun<glm::vec3>& run = runs[begin / run_corners];
                    run = weld_run({&mesh.corners[begin], end - begin},
                                   [&](std::size_t i) { return position_of(begin + i); });
                    if (!std::ranges::all_of(run.distinct, usable)) all_usable = false;
                  });
  if (all_usable) {
    join_runs(runs, mesh, context.control);
    return mesh;
  }

  std::size_t corner = 0;
  while (usable(position_of(corner))) ++corner;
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

/// Returns the corners of the facets in a piece of the file.
std::vector<Vec3> read_facets(TextReader text, bool is_last_piece) {
  std::vector<Vec3> corners;
  std::string_view word;
  while (text.has_word()) {
    word = text.word();
    if (is(word, "facet")) {
      read_facet(text, corners);
    } else if (is_any(word, {"solid", "endsolid"})) {
      text.rest_of_line();
    } else {
      text.fail(R"(expected "facet" or "endsolid", found )" + in_quotes(word));
    }
  }
  if (is_last_piece && !is(word, "endsolid")) text.fail_expecting(R"("facet" or "endsolid")");
  return corners;
}

Mesh read_text_stl(const File& file, Context& context) {
  const std::vector<TextReader> pieces =
      TextReader(file, TextReader::Layout::words, context.control).split(1 << 17, "facet");
  std::vector<WeldedRun<Vec3>> runs(pieces.size());
  std::vector<std::vector<std::uint32_t>> corners(pieces.size());
  parallel_reads(pieces.size(), context.control, [&](std::size_t i) {
    const std::vector<Vec3> positions = read_facets(pieces[i], i + 1 == pieces.size());
    corners[i].resize(positions.size());
    runs[i] = weld_run(corners[i], [&](std::size_t corner) { return positions[corner]; });
  });

  // So far this has taken less memory than the text of the facets does.
  std::size_t corner_count = 0;
  for (const auto& run : runs) corner_count += run.corner_count;
  context.spend_geometry({file}, corner_count / 3, 0);
  Mesh mesh;
  reserve_large(mesh.corners, corner_count);
  for (const auto& run : corners) mesh.corners.insert(mesh.corners.end(), run.begin(), run.end());
  join_runs(runs, mesh, context.control);
  return mesh;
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
