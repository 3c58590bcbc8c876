#pragma once

#include <map>
#include <memory>

#include "api/import/formats/texture_batch.h"
#include "api/import/gltf/document.h"

namespace lambert::importer {

/// Which of a primitive's texture coordinates its material reads, and how they are moved first.
struct GltfUvs {
  std::uint64_t set = 0;
  Mat4 transform{1};
};

struct GltfMaterial {
  std::uint32_t index = 0;  ///< Among the model's.
  bool one_sided = true;
  bool invisible = false;
  std::optional<GltfUvs> uvs{};  ///< Without a texture it reads none.
};

/// Maps physically based materials to ours as they are asked for; docs/models.md has the table.
class GltfMaterials {
 public:
  GltfMaterials(GltfDocument& document, std::vector<Material>& materials)
      : document_(document), materials_(materials), textures_(document.context()) {}

  const GltfMaterial& of(const Json& primitive);
  /// Call it once, after the last material.
  void decode_textures() { textures_.decode(); }

 private:
  GltfMaterial convert(const Json& source);
  std::optional<ImageTexture> texture(const Json& info, double cutoff);
  std::shared_ptr<const TextureImage> image(const Json& source, double cutoff);

  GltfDocument& document_;
  std::vector<Material>& materials_;
  TextureBatch textures_;
  /// −1 and −2 are the plain material, without and with vertex colours.
  std::map<std::int64_t, GltfMaterial> converted_;
  std::map<const Json*, std::optional<File>> files_;  ///< By image.
};

/// glTF's colours are linear, so a scene without gamma needs them encoded to look the same.
Color gltf_color(const Vec3& linear, Gamma gamma);

}  // namespace lambert::importer
