#include "api/import/formats/obj_statements.h"

namespace lambert::importer {
namespace {

std::size_t count_words(TextReader& text) {
  std::size_t count = 0;
  while (!text.word().empty()) ++count;
  return count;
}

}  // namespace

Statement read_statement(TextReader& text) {
  const std::string_view word = text.word();
  if (is(word, "v")) return Statement::vertex;
  if (is(word, "f")) return Statement::face;
  if (is(word, "vt")) return Statement::uv;
  if (is(word, "vn")) return Statement::normal;
  if (is(word, "l")) return Statement::line;
  if (is(word, "p")) return Statement::point;
  if (is(word, "usemtl")) return Statement::use_material;
  if (is(word, "mtllib")) return Statement::library;
  const bool draws_nothing =
      is_any(word, {"g", "o", "s", "mg", "vp", "lod", "bevel", "c_interp", "d_interp", "usemap",
                    "maplib", "shadow_obj", "trace_obj"});
  return draws_nothing ? Statement::idle : Statement::unknown;
}

ObjCounts count_statements(TextReader text) {
  ObjCounts counts;
  while (text.next_line()) {
    const Statement statement = read_statement(text);
    if (statement == Statement::vertex) ++counts.vertices;
    if (statement == Statement::uv) ++counts.uvs;
    if (statement == Statement::normal) ++counts.normals;
    if (statement == Statement::point) counts.points += count_words(text);
    if (statement == Statement::line) {
      counts.segments += std::max<std::size_t>(count_words(text), 1) - 1;
    }
    if (statement == Statement::face) {
      ++counts.faces;
      counts.corners += std::max<std::size_t>(count_words(text), 3);
    }
  }
  return counts;
}

}  // namespace lambert::importer
