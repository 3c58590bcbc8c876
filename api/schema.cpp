// The schema has each key's type and range. Rules that join several values, such as that an index
// names a vertex, are the reader's alone. tests/api/schema.cpp holds the two against each other.

#include "api/schema.h"

#include "api/json/schema_parts.h"
#include "api/output/output.h"

namespace lambert {
namespace schema {
namespace {

std::string vector3() { return defined("vector"); }
std::string color() { return defined("color"); }
std::string light_color() { return defined("light_color"); }

std::string color_in(Range range) {
  return any_of({tuple(number(range), 3), number(range), text("^#[0-9a-fA-F]{6}$")});
}

std::string scene() {
  return object({
      {"renderer", word(allowed::renderers), "The algorithm that draws.", R"("zbuffer")"},
      {"width", integer(allowed::image_side), "In pixels.", "640"},
      {"height", integer(allowed::image_side), "In pixels.", "480"},
      {"antialias", integer(allowed::antialias), "Samples along each side of a pixel.", "1"},
      {"background", any_of({color(), word(allowed::words("transparent"))}),
       "Shown where nothing is hit.", "0"},
      {"camera", defined("camera"), "One view."},
      {"cameras", list(defined("camera"), 1), "Several views, each in a numbered folder."},
      {"ambient", light_color(), "The ambient light.", "0.1"},
      {"lights", list(defined("light")), "By default, a light at each view's camera."},
      {"materials", dictionary(defined("material")), "Materials by name."},
      required({"objects", list(defined("object")), "What to draw."}),
      {"shading", word(allowed::shadings), "How light varies across a face.", R"("phong")"},
      {"cull", word(allowed::culls), "The faces that the camera skips.", R"("none")"},
      {"depth_test", boolean(), "Z-buffer: false paints in the order given.", "true"},
      {"shadows", boolean(), "Ray tracer: whether surfaces block light.", "true"},
      {"max_bounces", integer(allowed::bounces), "Ray tracer: bounces after the camera ray.", "5"},
      {"radiosity", defined("radiosity"), "Ignored by the Z-buffer and the ray tracer."},
      {"conventions", defined("conventions"), "Choices on which courses and tools differ."},
      {"outputs", list(word(all_output_names()), 1), "The files to make.", R"(["color.png"])"},
      {"depth_scale", number(allowed::positive), "Steps of depth.png per unit; 1000 if it fits."},
  });
}

std::string conventions() {
  return object({
      {"handedness", word(allowed::handednesses), "Of the world's axes.", R"("right")"},
      {"front_face", word(allowed::front_faces), "The winding of a face's front.", R"("ccw")"},
      {"specular", word(allowed::specular_models), "The highlight's formula.", R"("phong")"},
      {"gamma", word(allowed::gammas), "How values are encoded.", R"("none")"},
      {"quantize", word(allowed::quantizations), "How values become bytes.", R"("round")"},
      {"pixel_center", number(allowed::share), "Where in a pixel its sample lies.", "0.5"},
      {"reflection", word(allowed::reflections), "How bounces join the local colour.", R"("add")"},
      {"interpolation", word(allowed::interpolations), "Z-buffer: how values cross a face.",
       R"("perspective")"},
  });
}

std::string radiosity() {
  return object({
      {"patches", integer(allowed::patches), "About how many patches to make.", "8000"},
      {"tolerance", number(allowed::share), "The share of the light that may stay unshot.",
       "0.001"},
      {"max_passes", integer(allowed::from_zero), "Stop after this many bounces.", "10000"},
  });
}

std::string camera() {
  const std::string intrinsics = object({
      required({"fx", number(allowed::positive), "The focal length in pixels, across."}),
      required({"fy", number(allowed::positive), "The focal length in pixels, down."}),
      required({"cx", number(), "The principal point's column."}),
      required({"cy", number(), "The principal point's row."}),
  });
  const std::string pose = object({
      required({"matrix", defined("matrix"), "A rotation and a translation."}),
      required({"maps", word(allowed::pose_maps), "Which way the matrix goes."}),
      required({"axes", word(allowed::pose_axes), "Whose camera axes it has."}),
  });
  return object({
      {"position", vector3(), "Without it or a pose, the camera frames the scene."},
      {"look_at", vector3(), "The point at the centre of the picture."},
      {"up", vector3(), "Towards the top of the picture; y by default."},
      {"pose", pose, "Instead of position, look_at and up."},
      {"azimuth", number(), "When framing: degrees around the scene.", "30"},
      {"elevation", number(allowed::elevation), "When framing: degrees above the scene.", "20"},
      {"projection", word(allowed::projections), "Of the rays.", R"("perspective")"},
      {"fov", number(allowed::fov), "Degrees between the picture's edges.", "45"},
      {"fov_axis", word(allowed::fov_axes), "The axis along which fov runs.", R"("y")"},
      {"view_height", number(allowed::positive), "Instead of fov: the window's height."},
      {"intrinsics", intrinsics, "Instead of fov: as OpenCV has them."},
      {"near", number(allowed::not_negative), "Nothing nearer is drawn."},
      {"far", number(allowed::far), "Nothing farther is drawn."},
  });
}

std::string light(std::string_view type, std::vector<Key> keys) {
  keys.push_back(required({"type", word({&type, 1}), "The kind of light."}));
  keys.push_back({"color", light_color(), "Multiplied by the intensity.", "1"});
  keys.push_back({"intensity", number(allowed::not_negative), "Multiplies the colour.", "1"});
  return object(keys);
}

std::vector<Key> lights() {
  const Key position = required({"position", vector3(), "Where the light is."});
  const Key direction = required({"direction", vector3(), "The way the light travels."});
  const Key attenuation{"attenuation", tuple(number(allowed::not_negative), 3),
                        "Constant, linear and quadratic.", "[1, 0, 0]"};
  const Key outer{"outer_angle", number(allowed::angle), "Dark beyond this from the axis.", "45"};
  const Key inner{"inner_angle", number(allowed::angle), "Full within this; outer_angle if none."};
  return {
      {"light", by_type(allowed::light_types), "A light."},
      {"point", light("point", {position, attenuation}), "Shines all around."},
      {"directional", light("directional", {direction}), "Shines from infinitely far."},
      {"spot", light("spot", {position, attenuation, direction, outer, inner}),
       "Shines in a cone."},
  };
}

std::string material() {
  const std::string texture = object({
      {"asset", text(), "A PNG or JPEG image."},
      {"filter", word(allowed::filters), "Between an image's texels.", R"("linear")"},
      {"wrap", word(allowed::wraps), "Beyond an image's edges.", R"("repeat")"},
      {"checker", tuple(color(), 2), "Instead of an image: two colours."},
      {"scale", number(allowed::positive), "A checker's squares per unit.", "1"},
  });
  return object({
      {"color", color(), "The base colour.", "1"},
      {"diffuse", color(), "The share of the lights that is scattered.", "1"},
      {"ambient", color(), "The share of the ambient light; by default as diffuse."},
      {"specular", color(), "The highlight's strength.", "0"},
      {"shininess", number(allowed::not_negative), "The highlight's exponent.", "32"},
      {"emission", light_color(), "Light of its own.", "0"},
      {"reflectivity", color(), "Ray tracer: the mirror ray's weight.", "0"},
      {"transparency", color(), "Ray tracer: the refracted ray's weight.", "0"},
      {"ior", number(allowed::positive), "The index of refraction.", "1.5"},
      {"unlit", boolean(), "Show the base colour as it is.", "false"},
      {"texture", texture, "Multiplies the base colour."},
  });
}

std::string transform() {
  const std::string about_axis = object({
      required({"axis", vector3(), "Through the origin."}),
      required({"degrees", number(), "Counter-clockwise when the axis points at the viewer."}),
  });
  return object({
      {"matrix", defined("matrix"), "Instead of the others."},
      {"scale", any_of({number(), vector3()}), "Applied first."},
      {"rotate", any_of({vector3(), about_axis}), "Degrees about x, y and z in turn, or one axis."},
      {"translate", vector3(), "Applied last."},
  });
}

Key shape(std::string_view type, const char* description, std::vector<Key> keys) {
  keys.push_back(required({"type", word({&type, 1}), "The kind of object."}));
  keys.push_back({"material", any_of({text(), defined("material")}), "A name, or a material."});
  keys.push_back({"shading", word(allowed::shadings), "Instead of the scene's."});
  keys.push_back({"id", integer(allowed::from_one), "Its value in object_id."});
  keys.push_back({"cast_shadows", boolean(), "Ray tracer: whether it blocks light.", "true"});
  keys.push_back({"transform", defined("transform"), "From its own space to its group's."});
  return {std::string(type), object(keys), description};
}

std::vector<Key> shapes() {
  const auto point = [](const char* name, const char* description) {
    return required({name, vector3(), description});
  };
  const std::string index = integer(allowed::from_zero);
  const Key segments{"segments", integer(allowed::segments), "Meridians, to draw it as a mesh."};
  const Key vertices = required({"vertices", list(vector3()), "Positions."});
  const Key normals{"normals", list(vector3()), "One for each vertex."};
  const Key uvs{"uvs", list(tuple(number(), 2)), "One for each vertex."};
  const Key colors{"colors", list(color()), "One for each vertex."};
  const Key size{"size", number(allowed::stroke_size), "In pixels.", "1"};
  const auto crease = [](const char* fallback) {
    return Key{"crease_angle", number(allowed::angle), "Sharper edges are not smoothed.", fallback};
  };
  return {
      {"object", by_type(allowed::object_types), "Something to draw."},
      shape("sphere", "A ball.",
            {{"center", vector3(), "Its centre.", "[0, 0, 0]"},
             {"radius", number(allowed::positive), "Its radius.", "1"},
             segments}),
      shape("plane", "A plane with no edge.",
            {point("point", "Any point on it."), point("normal", "Out of its front.")}),
      shape("box", "A box along the axes.",
            {point("min", "Its least corner."), point("max", "Its greatest corner.")}),
      shape("cylinder", "A cylinder or a cone.",
            {point("base", "The centre of one end."),
             point("top", "The centre of the other."),
             required({"radius", number(allowed::not_negative), "At the base."}),
             {"top_radius", number(allowed::not_negative), "By default the same; 0 gives a cone."},
             {"caps", boolean(), "Whether its ends are closed.", "true"},
             segments}),
      shape("polygon", "One face, which may be concave.",
            {required({"vertices", list(vector3(), 3), "Its corners."}), normals, uvs, colors}),
      shape("mesh", "Faces on shared vertices.",
            {vertices, required({"faces", list(list(index, 3)), "Vertex indices, from 0."}),
             normals, uvs, colors, crease("180")}),
      shape("model", "A model file.",
            {required({"asset", text(), "An OBJ, STL, PLY, glTF or GLB file."}), crease("40")}),
      shape("lines", "Unlit lines.",
            {vertices, required({"segments", list(tuple(index, 2)), "Pairs of vertex indices."}),
             colors, size}),
      shape("points", "Unlit points.", {vertices, colors, size}),
      shape("group", "Objects that share a transform and a material.",
            {required({"objects", list(defined("object")), "Its members."})}),
  };
}

std::string whole() {
  const std::string row = tuple(number(), 4);
  std::vector<Key> definitions{
      {"vector", tuple(number(), 3), "x, y and z."},
      {"matrix", any_of({tuple(row, 4), tuple(row, 3)}), "Rows; it multiplies column vectors."},
      {"color", color_in(allowed::share), "[r, g, b] from 0 to 1, one number, or #rrggbb."},
      {"light_color", color_in(allowed::not_negative), "A colour that may exceed 1."},
      {"conventions", conventions(), "Choices on which courses and tools differ."},
      {"radiosity", radiosity(), "Settings for radiosity."},
      {"camera", camera(), "A view of the scene."},
      {"material", material(), "How a surface looks."},
      {"transform", transform(), "A matrix, or a scale, a rotation and a translation."},
  };
  for (const std::vector<Key>& more : {lights(), shapes()}) {
    definitions.insert(definitions.end(), more.begin(), more.end());
  }
  return document(scene(), definitions);
}

}  // namespace
}  // namespace schema

std::string_view scene_schema() {
  static const std::string text = schema::whole();
  return text;
}

}  // namespace lambert
