#include "api/import/formats/mtl.h"

namespace lambert::importer {
namespace {

/// "Material #25" is a name, but in "red # the roof" it ends early. Both readings are tried.
std::string_view without_comment(std::string_view name) {
  return trimmed(name.substr(0, name.find('#')));
}

std::optional<File> open_named(const File& referrer, std::string_view name, Context& context) {
  context.control.check();
  if (std::optional<File> file = context.files.open_beside(referrer, name)) return file;
  name = without_comment(name);
  if (name.size() > 2 && name.front() == '"' && name.back() == '"') {
    name = name.substr(1, name.size() - 2);
  }
  return context.files.open_beside(referrer, name);
}

struct MtlMap {
  std::string_view file;
  glm::vec2 scale{1};
  glm::vec2 offset{0};
  bool clamp = false;
};

/// A material's statements, as they stand.
struct MtlValues {
  std::optional<Color> kd;
  Color ks{0};
  Color ke{0};
  float ns = 32;
  float ni = 1;
  std::optional<float> d;
  std::optional<float> tr;
  double illum = 2;
  MtlMap map_kd;
  bool has_map_ke = false;
};

Color read_mtl_color(TextReader& text) {
  const double first = text.number();
  const Vec3 color = text.has_word() ? Vec3{first, text.number(), text.number()} : Vec3(first);
  return glm::max(Color(color), 0.0F);
}

/// Some programs write bytes for what should run from 0 to 1.
Color read_reflectance(TextReader& text) {
  const Color color = read_mtl_color(text);
  return glm::min(largest(color) > 10 ? color / 255.0F : color, 1.0F);
}

MtlMap read_map(TextReader& text) {
  MtlMap map;
  while (TextReader(text).word().starts_with('-')) {
    const TextReader before = text;
    const std::string_view option = text.word();
    if (is_any(option, {"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"})) {
      glm::vec2 values(text.number(), is(option, "-s") ? 1 : 0);
      if (TextReader(text).try_number()) values.y = static_cast<float>(text.number());
      text.try_number();
      if (is(option, "-s")) map.scale = values;
      if (is(option, "-o")) map.offset = values;
    } else if (is_any(option, {"-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type"})) {
      const bool on = is(text.word(), "on");
      if (is(option, "-clamp")) map.clamp = on;
    } else {
      text = before;  // The file's name starts with a hyphen.
      break;
    }
  }
  map.file = text.rest_of_line();
  return map;
}

void read_mtl_statement(std::string_view key, TextReader& text, MtlValues& values) {
  const auto scalar = [&] { return static_cast<float>(text.number()); };
  if (is_any(TextReader(text).word(), {"", "spectral", "xyz", "-halo"})) return;
  if (is(key, "Kd")) values.kd = read_reflectance(text);
  if (is(key, "Ks")) values.ks = read_reflectance(text);
  if (is(key, "Ke")) values.ke = read_mtl_color(text);
  if (is(key, "Ns")) values.ns = scalar();
  if (is(key, "Ni")) values.ni = scalar();
  if (is(key, "d")) values.d = scalar();
  if (is(key, "Tr")) values.tr = scalar();
  if (is(key, "illum")) values.illum = text.number();
  if (is(key, "map_Kd")) values.map_kd = read_map(text);
  if (is(key, "map_Ke")) values.has_map_ke = true;
}

MtlValues read_mtl_values(TextReader text) {
  MtlValues values;
  while (text.next_line()) {
    if (!is_ascii(TextReader(text).word())) text.fail_expecting(R"(a keyword such as "Kd")");
    const std::string_view key = text.word();
    if (is(key, "newmtl")) break;
    read_mtl_statement(key, text, values);
  }
  return values;
}

/// docs/models.md has this as a table.
Material map_mtl(const MtlValues& values, const std::shared_ptr<const TextureImage>& image) {
  Material material{.color = values.kd.value_or(Color(0.8F))};
  if (image) {
    const Wrap wrap = values.map_kd.clamp ? Wrap::clamp : Wrap::repeat;
    material.texture = ImageTexture{image, Filter::linear, wrap, wrap};
    if (!values.kd || *values.kd == Color(0)) material.color = Color(1);
  }
  // Alone, the factor of an emission map would light the whole surface.
  if (!values.has_map_ke) material.emission = values.ke;
  // With an exponent of 0 the highlight would cover everything, which nobody means.
  if (values.illum >= 2 && values.ns >= 1) {
    material.specular = values.ks;
    material.shininess = std::min(values.ns, 10000.0F);
  }
  const bool refracts = values.illum == 6 || values.illum == 7;
  if (values.illum == 3 || values.illum == 5 || refracts) material.reflectivity = values.ks;

  // Programs disagree on which way d and Tr run, and none means a surface to be invisible.
  const float opacity = values.d.value_or(1 - values.tr.value_or(0));
  if (opacity > 0 && opacity < 1) {
    material.diffuse = material.ambient = Color(opacity);
    material.transparency = Color(1 - opacity);
    material.ior = refracts ? std::clamp(values.ni, 1.0F, 10.0F) : 1;
  }
  return material;
}

}  // namespace

void MtlLibraries::add(std::string_view names) {
  if (names.empty() || add_file(names)) return;
  // A space may be part of one name, or stand between several.
  std::string_view missing = names;
  for (std::string_view rest = without_comment(names); !rest.empty();) {
    const std::string_view name = rest.substr(0, rest.find_first_of(" \t"));
    rest = trimmed(rest.substr(name.size()));
    if (add_file(name)) {
      if (missing == names) missing = {};
    } else if (missing.empty()) {
      missing = name;
    }
  }
  if (missing.empty()) return;
  library_is_missing_ = true;
  context_.warn({obj_}, "the material library " + in_quotes(missing) +
                            " was not found, so its materials are drawn grey");
}

bool MtlLibraries::add_file(std::string_view name) {
  const std::optional<File> file = open_named(obj_, name, context_);
  if (!file) return false;
  const auto [entry, is_new] = libraries_.emplace(file->name, *file);
  if (!is_new) return true;

  TextReader text(entry->second, TextReader::Layout::continued_lines, context_.control);
  while (text.next_line()) {
    if (!is(text.word(), "newmtl")) continue;
    const std::string_view material = text.rest_of_line();
    definitions_.emplace(material, Definition{&entry->second, text});
    definitions_.emplace(without_comment(material), Definition{&entry->second, text});
    Place{*file}.check_limit(definitions_.size(), most_materials, "materials");
  }
  return true;
}

std::optional<MtlMaterial> MtlLibraries::material(std::string_view name) {
  auto found = definitions_.find(name);
  if (found == definitions_.end()) found = definitions_.find(without_comment(name));
  if (found == definitions_.end()) {
    // Blender's words for no material.
    if (!library_is_missing_ && !is_any(name, {"", "(null)", "None"})) {
      context_.warn({obj_},
                    "no material library defines " + in_quotes(name) + ", so it is drawn grey");
    }
    return {};
  }
  const MtlValues values = read_mtl_values(found->second.text);
  const MtlMap& map = values.map_kd;
  const File& library = *found->second.library;
  std::shared_ptr<const TextureImage> image;
  if (!map.file.empty()) {
    image = textures_.add(open_named(library, map.file, context_), map.file, {library});
  }
  return MtlMaterial{map_mtl(values, image), map.scale, map.offset};
}

}  // namespace lambert::importer
