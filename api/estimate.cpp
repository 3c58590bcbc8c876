#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "api/job.h"
#include "api/json/reading_memory.h"
#include "api/output/encode.h"
#include "renderer/scene/tessellate.h"

namespace lambert {
namespace {

struct SceneSize {
  std::uint64_t held_bytes = 0;      ///< By the Scene itself.
  std::uint64_t drawn = 0;           ///< Triangles and other primitives, after instancing.
  std::uint64_t to_triangulate = 0;  ///< Those that are not in a model, which is ready already.
  std::uint64_t in_models = 0;       ///< Those whose tree is yet to be built, each counted once.
  std::uint64_t to_tessellate = 0;   ///< Those of built-in shapes.
  std::uint64_t instances = 0;
  std::uint64_t meshes = 0;  ///< That the job has to make or to triangulate.
  bool bounces = false;
};

std::uint64_t mesh_bytes(const Mesh& mesh) {
  return bytes_held(mesh.vertices) + bytes_held(mesh.corners) + bytes_held(mesh.face_ends) +
         bytes_held(mesh.normals.values) + bytes_held(mesh.uvs.values) +
         bytes_held(mesh.colors.values);
}

class SceneMeter {
 public:
  SceneSize measure(const Scene& scene) {
    size_.held_bytes = bytes_held(scene.objects);
    for (const Object& object : scene.objects) {
      if (object.material) add_material(*object.material);
      add_shape(object.shape, primitive_count(object, scene));
    }
    return size_;
  }

 private:
  void add_material(const Material& material) {
    size_.held_bytes += sizeof(Material);
    size_.bounces |= largest(material.reflectivity + material.transparency) > 0;
    const auto* texture = std::get_if<ImageTexture>(&material.texture);
    if (texture != nullptr && is_new(texture->image.get())) {
      size_.held_bytes += bytes_held(texture->image->rgba);
    }
  }

  void add_shape(const Shape& shape, std::uint64_t primitives) {
    size_.drawn += primitives;
    if (const auto* model = std::get_if<std::shared_ptr<const Model>>(&shape)) {
      size_.instances += (*model)->parts.size();
      if (!is_new(model->get())) return;
      size_.held_bytes += (*model)->memory_bytes();
      size_.in_models += triangles_without_a_tree(**model);
      return;
    }
    ++size_.instances;
    size_.to_triangulate += primitives;
    if (const auto* mesh = std::get_if<std::shared_ptr<const Mesh>>(&shape)) {
      ++size_.meshes;
      size_.held_bytes += sizeof(Mesh) + mesh_bytes(**mesh);
    } else if (const auto* strokes = std::get_if<std::shared_ptr<const Strokes>>(&shape)) {
      size_.held_bytes += bytes_held((*strokes)->vertices) + bytes_held((*strokes)->segments) +
                          bytes_held((*strokes)->colors);
    } else if (primitives > 1) {
      ++size_.meshes;
      size_.to_tessellate += primitives;
    }
  }

  std::uint64_t triangles_without_a_tree(const Model& model) {
    std::uint64_t count = 0;
    for (const Model::Part& part : model.parts) {
      const auto* mesh = std::get_if<std::shared_ptr<const SharedMesh>>(&part.geometry);
      if (mesh == nullptr || (*mesh)->has_tree() || !is_new(mesh->get())) continue;
      count += (*mesh)->triangles().triangles.size();
    }
    return count;
  }

  bool is_new(const void* shared) { return seen_.insert(shared).second; }

  SceneSize size_;
  std::unordered_set<const void*> seen_;
};

std::uint64_t pixels_of_a_view(const Scene& scene) {
  return static_cast<std::uint64_t>(scene.width) * scene.height;
}

std::uint64_t frame_bytes_per_pixel(const Channels& channels) {
  const auto bytes = [](bool wanted, std::uint64_t size) { return wanted ? size : 0; };
  return bytes(channels.color, 4) + bytes(channels.linear_color, 12) + bytes(channels.depth, 4) +
         bytes(channels.range, 4) + bytes(channels.normal, 12) + bytes(channels.object_id, 4) +
         bytes(channels.face_id, 4);
}

std::uint64_t file_bytes_per_pixel(const Output& output, const Scene& scene) {
  const bool is_picture = output.type == FileType::png || output.type == FileType::jpg;
  switch (output.content) {
    case Content::color:
      if (is_picture) return scene.transparent ? 4 : 3;
      return 12;
    case Content::normal:
      return is_picture ? 3 : 12;
    case Content::depth_preview:
    case Content::mask:
      return 1;
    case Content::report:
      return 0;
    default:
      return is_picture ? 2 : 4;
  }
}

// The factors in these three were measured, on meshes and on many small objects.

std::uint64_t renderer_bytes(const Scene& scene, const SceneSize& size) {
  const std::uint64_t prepared =
      80 * size.to_triangulate + 70 * size.to_tessellate + 600 * size.instances + 700 * size.meshes;
  if (scene.renderer == Renderer::zbuffer) return prepared;
  const std::uint64_t trees = 60 * size.to_triangulate + 120 * size.in_models;
  if (scene.renderer == Renderer::raytrace) return prepared + trees;
  const std::uint64_t fragments = 80 * std::min<std::uint64_t>(size.drawn, 2'000'000);
  return prepared + trees + fragments + std::uint64_t{2600} * scene.radiosity.patches;
}

/// The Z-buffer keeps the triangles that cover a sample, and few scenes are over 8 deep.
std::uint64_t renderer_bytes_per_view(const Scene& scene, const SceneSize& size) {
  if (scene.renderer != Renderer::zbuffer) return 0;
  const std::uint64_t samples = pixels_of_a_view(scene) * scene.antialias * scene.antialias;
  return 70 * std::min(size.drawn, 8 * samples);
}

double renderer_seconds(const Scene& scene, const SceneSize& size) {
  const auto views = static_cast<double>(scene.cameras.size());
  const double samples =
      views * static_cast<double>(pixels_of_a_view(scene)) * scene.antialias * scene.antialias;
  const double lights = scene.lights ? static_cast<double>(scene.lights->size()) : 1;
  const auto drawn = static_cast<double>(size.drawn);
  const double preparing =
      80e-9 * static_cast<double>(size.to_triangulate) + 1e-6 * static_cast<double>(size.instances);
  if (scene.renderer == Renderer::zbuffer) {
    return preparing + views * drawn * 15e-9 + samples * (2 + lights) * 1e-9;
  }
  const double rays = scene.renderer == Renderer::radiosity
                          ? samples * (30 + lights) + 2000.0 * scene.radiosity.patches
                          : samples * (1 + lights) * (size.bounces ? 1 + scene.max_bounces : 1);
  const double building = 300e-9 * static_cast<double>(size.to_triangulate + size.in_models);
  return preparing + building + rays * (2 + std::log2(1 + drawn)) * 0.7e-9;
}

std::size_t views_at_once(const Scene& scene, std::uint64_t view_bytes) {
  constexpr std::uint64_t bytes_for_views = std::uint64_t{32} << 20;
  constexpr std::size_t most_views = 32;
  if (scene.renderer == Renderer::radiosity) return 1;  // A view may need a solution of its own.
  return std::clamp<std::size_t>(std::min(bytes_for_views / view_bytes, scene.cameras.size()), 1,
                                 most_views);
}

}  // namespace

Estimate estimate(const Job& job) {
  const Scene& scene = job.scene;
  const SceneSize size = SceneMeter().measure(scene);
  const std::uint64_t pixels = pixels_of_a_view(scene);
  Estimate result;
  std::uint64_t largest_file = 0;
  for (const Output& output : job.outputs) {
    constexpr std::uint64_t header = 1024;  // Or a view's part of the report.
    const std::uint64_t file = header + pixels * file_bytes_per_pixel(output, scene);
    largest_file = std::max(largest_file, file);
    result.output_bytes += file * scene.cameras.size();
  }
  // A picture is held as strips, and then joined.
  const std::uint64_t view_bytes = pixels * frame_bytes_per_pixel(channels_for(job.outputs)) +
                                   2 * largest_file + renderer_bytes_per_view(scene, size);
  result.views_at_once = views_at_once(scene, view_bytes);
  constexpr std::uint64_t scratch_bytes = std::uint64_t{2} << 20;
  result.peak_bytes = size.held_bytes + renderer_bytes(scene, size) +
                      result.views_at_once * view_bytes + scratch_bytes;
  result.core_seconds =
      renderer_seconds(scene, size) + 0.7e-9 * static_cast<double>(result.output_bytes);
  return result;
}

std::uint64_t certain_output_bytes(const Job& job) {
  std::uint64_t per_pixel = 0;
  for (const Output& output : job.outputs) {
    const bool is_raw = output.type == FileType::npy || output.type == FileType::pfm;
    if (is_raw) per_pixel += file_bytes_per_pixel(output, job.scene);
  }
  return per_pixel * pixels_of_a_view(job.scene) * job.scene.cameras.size();
}

std::uint64_t bytes_to_read(SceneFormat format, std::uint64_t request_bytes) {
  return request_bytes * (format == SceneFormat::stl ? 4 : 8);
}

std::uint64_t bytes_to_read(SceneFormat format, std::string_view bytes) {
  return format == SceneFormat::json ? bytes_to_read_json(bytes)
                                     : bytes_to_read(format, bytes.size());
}

}  // namespace lambert
