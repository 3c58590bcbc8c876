#include "api/import/convert/scene_writer.h"

#include <algorithm>
#include <unordered_map>

#include "api/import/base/data_uri.h"
#include "api/import/convert/json_text.h"
#include "api/import/convert/triangulate_scene.h"
#include "api/json/vocabulary.h"
#include "api/output/png.h"
#include "api/wording.h"

namespace lambert {
namespace json_text {
namespace {

Raw write_conventions(const Conventions& conventions) {
  return Members()
      .set_word("handedness", conventions.handedness, allowed::handednesses)
      .set_word("front_face", conventions.front_face, allowed::front_faces)
      .set_word("specular", conventions.specular, allowed::specular_models)
      .set_word("gamma", conventions.gamma, allowed::gammas)
      .set_word("quantize", conventions.quantize, allowed::quantizations)
      .set_unless(0.5, "pixel_center", conventions.pixel_center)
      .set_word("reflection", conventions.reflection, allowed::reflections)
      .set_word("interpolation", conventions.interpolation, allowed::interpolations)
      .object();
}

Raw write_radiosity(const RadiositySettings& settings) {
  const RadiositySettings usual;
  return Members()
      .set_unless(usual.patches, "patches", settings.patches)
      .set_unless(usual.tolerance, "tolerance", settings.tolerance)
      .set_unless(usual.max_passes, "max_passes", settings.max_passes)
      .object();
}

Raw write_camera(const Camera& camera) {
  const Camera usual;
  Members json;
  if (camera.pose) {
    json.set("pose", Members()
                         .set("matrix", *camera.pose)
                         .set("maps", "camera_to_world")
                         .set("axes", "opencv")
                         .object());
  } else if (camera.position) {
    json.set("position", *camera.position);
  } else {
    json.set("azimuth", camera.azimuth).set("elevation", camera.elevation);
  }
  if (camera.look_at) json.set("look_at", *camera.look_at);
  json.set_unless(usual.up, "up", camera.up)
      .set_word("projection", camera.projection, allowed::projections);
  if (const auto& lens = camera.intrinsics) {
    json.set("intrinsics", Members()
                               .set("fx", lens->fx)
                               .set("fy", lens->fy)
                               .set("cx", lens->cx)
                               .set("cy", lens->cy)
                               .object());
  } else if (camera.view_height) {
    json.set("view_height", *camera.view_height);
  } else {
    json.set("fov", camera.fov);
  }
  return json.set_word("fov_axis", camera.fov_axis, allowed::fov_axes)
      .set_unless(usual.near, "near", camera.near)
      .set_unless(usual.far, "far", camera.far)
      .object();
}

Raw write_light(const Light& light) {
  Members json;
  json.set("type", word_for(light.type, allowed::light_types)).set("color", light.color);
  if (light.type != LightType::directional) {
    json.set("position", light.position)
        .set_unless(Light().attenuation, "attenuation", light.attenuation);
  }
  if (light.type != LightType::point) json.set("direction", light.direction);
  if (light.type == LightType::spot) {
    json.set("outer_angle", light.outer_angle).set("inner_angle", light.inner_angle);
  }
  return json.object();
}

void write_shape(const Sphere& sphere, Members& json) {
  json.set("type", "sphere")
      .set("center", sphere.center)
      .set("radius", sphere.radius)
      .set_unless(0, "segments", sphere.segments);
}

void write_shape(const Plane& plane, Members& json) {
  json.set("type", "plane").set("point", plane.point).set("normal", plane.normal);
}

void write_shape(const Box& box, Members& json) {
  json.set("type", "box").set("min", box.min).set("max", box.max);
}

void write_shape(const Cylinder& cylinder, Members& json) {
  json.set("type", "cylinder")
      .set("base", cylinder.base)
      .set("top", cylinder.top)
      .set("radius", cylinder.radius)
      .set_unless(cylinder.radius, "top_radius", cylinder.top_radius)
      .set_unless(true, "caps", cylinder.caps)
      .set_unless(0, "segments", cylinder.segments);
}

/// A scene's own meshes have their attributes by vertex, as JSON does.
void write_shape(const std::shared_ptr<const Mesh>& mesh, Members& json) {
  std::vector<std::span<const std::uint32_t>> faces(mesh->face_count());
  for (std::size_t face = 0; face < faces.size(); ++face) faces[face] = mesh->face(face);
  json.set("type", "mesh")
      .set("vertices", mesh->vertices)
      .set("faces", faces)
      .set_unless({}, "normals", mesh->normals.values)
      .set_unless({}, "uvs", mesh->uvs.values)
      .set_unless({}, "colors", mesh->colors.values)
      .set_unless(Mesh().crease_angle, "crease_angle", mesh->crease_angle);
}

void write_shape(const std::shared_ptr<const Strokes>& strokes, Members& json) {
  json.set("type", strokes->segments.empty() ? "points" : "lines")
      .set("vertices", strokes->vertices)
      .set_unless({}, "segments", strokes->segments)
      .set_unless({}, "colors", strokes->colors)
      .set_unless(1.0F, "size", strokes->size);
}

void write_shape(const std::shared_ptr<const Model>& /*model*/, Members& /*json*/) {
  throw std::logic_error("models are made into meshes before they are written");
}

/// One item a line, indented as a member of the scene.
Raw in_lines(const std::vector<Raw>& items) {
  std::string text = "[";
  for (const Raw& item : items) (text += text.size() == 1 ? "\n    " : ",\n    ") += item.text;
  return {text + (items.empty() ? "]" : "\n  ]")};
}

template <class Item, class Write>
std::vector<Raw> write_each(const std::vector<Item>& items, Write write) {
  std::vector<Raw> written;
  written.reserve(items.size());
  for (const Item& item : items) written.push_back(write(item));
  return written;
}

class SceneWriter {
 public:
  SceneWriter(const Control& control, std::vector<std::string>& warnings)
      : control_(control), warnings_(warnings) {}

  std::string write(const Job& job) {
    const Scene scene = triangulate_models(job.scene, control_, warnings_);
    Members json(",\n  ");
    write_settings(scene, json);
    const std::vector<Raw> cameras = write_each(scene.cameras, write_camera);
    job.numbered_views ? json.set("cameras", in_lines(cameras)) : json.set("camera", cameras[0]);
    if (scene.lights) json.set("lights", in_lines(write_each(*scene.lights, write_light)));

    // If one id must be given they all are, lest a default one clash with it.
    std::int32_t place = 0;
    for (const Object& object : scene.objects) ids_are_places_ &= object.id == ++place;
    const Raw objects = in_lines(
        write_each(scene.objects, [&](const Object& object) { return write_object(object); }));
    if (!names_.empty()) json.set("materials", Raw{"{\n    " + materials_.text() + "\n  }"});
    json.set("objects", objects);

    std::vector<std::string_view> outputs(job.outputs.size());
    std::ranges::transform(job.outputs, outputs.begin(), &Output::name);
    json.set_unless({default_output.name}, "outputs", outputs);
    if (job.depth_scale) json.set("depth_scale", *job.depth_scale);
    return "{\n  " + json.text() + "\n}\n";
  }

 private:
  static void write_settings(const Scene& scene, Members& json) {
    const Scene usual;
    json.set("renderer", word_for(scene.renderer, allowed::renderers))
        .set("width", scene.width)
        .set("height", scene.height)
        .set_unless(usual.antialias, "antialias", scene.antialias)
        .set_unless(usual.background, "background", scene.background)
        .set("ambient", scene.ambient)
        .set_word("shading", scene.shading, allowed::shadings)
        .set_word("cull", scene.cull, allowed::culls)
        .set_unless(usual.depth_test, "depth_test", scene.depth_test)
        .set_unless(usual.shadows, "shadows", scene.shadows)
        .set_unless(usual.max_bounces, "max_bounces", scene.max_bounces);
    if (scene.transparent) json.set("background", "transparent");
    json.set_unless(Raw{"{}"}, "conventions", write_conventions(scene.conventions))
        .set_unless(Raw{"{}"}, "radiosity", write_radiosity(scene.radiosity));
  }

  Raw write_object(const Object& object) {
    control_.check();
    Members json;
    std::visit([&](const auto& shape) { write_shape(shape, json); }, object.shape);
    if (object.material) json.set("material", name_of(*object.material));
    if (object.transform != Mat4(1)) {
      json.set("transform", Members().set("matrix", object.transform).object());
    }
    if (object.shading) {
      json.set("shading", word_for(*object.shading, allowed::shadings));
    }
    if (!ids_are_places_) json.set("id", object.id);
    return json.set_unless(true, "cast_shadows", object.cast_shadows).object();
  }

  const std::string& name_of(const Material& material) {
    const auto [entry, is_new] = names_.try_emplace(&material);
    if (is_new) {
      entry->second = "material" + std::to_string(names_.size());
      materials_.set(entry->second, write_material(material));
    }
    return entry->second;
  }

  Raw write_material(const Material& material) {
    const Material usual;
    Members json;
    json.set("color", material.color)
        .set_unless(usual.diffuse, "diffuse", material.diffuse)
        .set_unless(material.diffuse, "ambient", material.ambient)
        .set_unless(usual.specular, "specular", material.specular)
        .set_unless(usual.shininess, "shininess", material.shininess)
        .set_unless(usual.emission, "emission", material.emission)
        .set_unless(usual.reflectivity, "reflectivity", material.reflectivity)
        .set_unless(usual.transparency, "transparency", material.transparency)
        .set_unless(usual.ior, "ior", material.ior)
        .set_unless(false, "unlit", material.unlit);
    if (const auto* checker = std::get_if<Checker>(&material.texture)) {
      json.set("texture", Members()
                              .set("checker", std::vector{checker->even, checker->odd})
                              .set("scale", checker->scale)
                              .object());
    } else if (const auto* texture = std::get_if<ImageTexture>(&material.texture)) {
      json.set("texture", write_texture(*texture));
    }
    return json.object();
  }

  Raw write_texture(const ImageTexture& texture) {
    if (texture.wrap_u != texture.wrap_v) {
      warnings_.push_back("the texture of material" + std::to_string(names_.size()) +
                          " wraps differently along u and v, and keeps only the way along u");
    }
    const TextureImage& image = *texture.image;
    const std::string png = encode_png({image.rgba.data(), image.width, image.height, 4}, control_);
    return Members()
        .set("asset", importer::encode_data_uri("image/png", png))
        .set_word("filter", texture.filter, allowed::filters)
        .set_word("wrap", texture.wrap_u, allowed::wraps)
        .object();
  }

  const Control& control_;
  std::vector<std::string>& warnings_;
  Members materials_{",\n    "};
  std::unordered_map<const Material*, std::string> names_;
  bool ids_are_places_ = true;
};

}  // namespace
}  // namespace json_text

std::string write_scene(const Job& job, const Control& control,
                        std::vector<std::string>& warnings) {
  return json_text::SceneWriter(control, warnings).write(job);
}

void check_written_scene(std::string_view json, const Limits& limits, const Control& control,
                         std::vector<std::string>& warnings) {
  try {
    read_job({.bytes = json, .limits = limits}, control);
  } catch (const InputError& error) {
    const std::string cause = error.what();
    if (error.kind() != InputError::Kind::too_large) {
      throw InputError(error.kind(), "once converted, this would be no valid scene: " + cause);
    }
    warnings.push_back("to read the converted scene, Lambert needs a higher limit: " + cause);
  }
}

std::string write_model_scene(std::string_view asset) {
  return "{\n  \"objects\": [\n    {\"type\": \"model\", \"asset\": " + json_string(asset) +
         "}\n  ]\n}\n";
}

}  // namespace lambert
