#include "api/import/formats/ply_header.h"

namespace lambert::importer {
namespace {

constexpr std::size_t most_declarations = 1000;

Scalar ply_type(std::string_view word, const TextReader& text) {
  if (is_any(word, {"char", "int8"})) return Scalar::int8;
  if (is_any(word, {"uchar", "uint8"})) return Scalar::uint8;
  if (is_any(word, {"short", "int16"})) return Scalar::int16;
  if (is_any(word, {"ushort", "uint16"})) return Scalar::uint16;
  if (is_any(word, {"int", "int32"})) return Scalar::int32;
  if (is_any(word, {"uint", "uint32"})) return Scalar::uint32;
  if (is_any(word, {"float", "float32"})) return Scalar::float32;
  if (is_any(word, {"double", "float64"})) return Scalar::float64;
  text.fail("expected a type such as uchar, int, float or double, found " + in_quotes(word));
}

PlyRole scalar_role(std::string_view name) {
  if (is(name, "x")) return PlyRole::x;
  if (is(name, "y")) return PlyRole::y;
  if (is(name, "z")) return PlyRole::z;
  if (is_any(name, {"nx", "normal_x"})) return PlyRole::nx;
  if (is_any(name, {"ny", "normal_y"})) return PlyRole::ny;
  if (is_any(name, {"nz", "normal_z"})) return PlyRole::nz;
  if (is_any(name, {"u", "s", "texture_u", "texture_s"})) return PlyRole::u;
  if (is_any(name, {"v", "t", "texture_v", "texture_t"})) return PlyRole::v;
  if (is_any(name, {"red", "r", "diffuse_red"})) return PlyRole::red;
  if (is_any(name, {"green", "g", "diffuse_green"})) return PlyRole::green;
  if (is_any(name, {"blue", "b", "diffuse_blue"})) return PlyRole::blue;
  if (is(name, "texnumber")) return PlyRole::texture;
  if (is(name, "vertex1")) return PlyRole::from;
  if (is(name, "vertex2")) return PlyRole::to;
  return PlyRole::other;
}

PlyRole list_role(std::string_view name) {
  if (is_any(name, {"vertex_indices", "vertex_index"})) return PlyRole::indices;
  return is(name, "texcoord") ? PlyRole::uvs : PlyRole::other;
}

void read_ply_property(TextReader& text, PlyElement& element) {
  PlyProperty property;
  std::string_view type = text.word();
  if (is(type, "list")) {
    property.count_type = ply_type(text.word(), text);
    type = text.word();
  }
  property.type = ply_type(type, text);
  if (!text.has_word()) text.fail_expecting("the property's name");
  property.role = property.count_type ? list_role(text.word()) : scalar_role(text.word());
  if (element.has(property.role)) property.role = PlyRole::other;
  element.properties.push_back(property);
  if (element.properties.size() > most_declarations) text.fail("there are too many properties");
}

void read_ply_element(TextReader& text, PlyHeader& header) {
  const std::string_view name = text.word();
  if (header.find(name) != nullptr)
    text.fail("the element " + in_quotes(name) + " is declared twice");
  header.elements.push_back({name, static_cast<std::size_t>(text.integer(0, 4'294'967'295))});
  if (header.elements.size() > most_declarations) text.fail("there are too many elements");
}

std::optional<std::endian> read_ply_format(TextReader& text) {
  const std::string_view word = text.word();
  if (is(word, "binary_little_endian")) return std::endian::little;
  if (is(word, "binary_big_endian")) return std::endian::big;
  if (is(word, "ascii")) return {};
  text.fail("expected ascii, binary_little_endian or binary_big_endian, found " + in_quotes(word));
}

}  // namespace

const PlyProperty* PlyElement::find(PlyRole role) const {
  const auto found = std::ranges::find(properties, role, &PlyProperty::role);
  return found == properties.end() ? nullptr : &*found;
}

const PlyElement* PlyHeader::find(std::string_view name) const {
  const auto found = std::ranges::find_if(elements, [&](auto& e) { return is(e.name, name); });
  return found == elements.end() ? nullptr : &*found;
}

PlyHeader read_ply_header(TextReader& text) {
  text.next_line();
  text.expect("ply");
  PlyHeader header;
  bool has_format = false;
  while (text.next_line()) {
    const std::string_view keyword = text.word();
    if (is(keyword, "end_header")) {
      if (!has_format) text.fail("the header has no \"format\" line");
      return header;
    }
    if (is(keyword, "format")) {
      header.byte_order = read_ply_format(text);
      has_format = true;
    } else if (is(keyword, "element")) {
      read_ply_element(text, header);
    } else if (is(keyword, "property")) {
      if (header.elements.empty()) text.fail("a property must follow an element");
      read_ply_property(text, header.elements.back());
    } else if (is_any(keyword, {"comment", "obj_info"})) {
      if (is(text.word(), "TextureFile")) header.textures.push_back(text.rest_of_line());
      if (header.textures.size() > most_declarations) text.fail("there are too many textures");
    } else if (!header.elements.empty()) {  // Before them, some programs leave bare comments.
      text.fail(R"(expected "element", "property" or "end_header", found )" + in_quotes(keyword));
    }
  }
  text.fail_expecting("\"end_header\"");
}

}  // namespace lambert::importer
