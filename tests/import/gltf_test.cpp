#include "api/import/base/data_uri.h"
#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const Points gltf_square{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};

/// A small glTF whose parts a test can replace. Accessor 0 is a square, with a float between its
/// positions; `data` and `accessors` add to that, in buffer view 1.
struct Gltf {
  std::string primitive = R"("mode": 5)";
  std::string attributes{};
  std::string data = "....";
  std::string accessors{};
  std::string nodes = R"({"mesh": 0})";
  std::string rest{};

  std::string buffer() const {
    return bytes_of<float>({0, 0, 0, 9, 1, 0, 0, 9, 0, 1, 0, 9, 1, 1, 0, 9}) + data;
  }
  std::string json(const std::string& buffer_uri) const {
    return R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes +
           R"(], "meshes": [{"primitives": [{"attributes": {"POSITION": 0)" + attributes + "}, " +
           primitive + R"(}]}], "buffers": [{)" + buffer_uri + R"(}],
           "bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16},
                           {"buffer": 0, "byteOffset": 64, "byteLength": )" +
           std::to_string(data.size()) + R"(}],
           "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"})" +
           accessors + "]" + rest + "}";
  }
  std::string text() const {
    return json(R"("uri": ")" + importer::encode_data_uri("application/gltf-buffer", buffer()) +
                '"');
  }
  std::string glb() const {
    const auto size = [](std::size_t n) { return bytes_of({static_cast<std::uint32_t>(n)}); };
    const std::string chunks = size(json("").size()) + "JSON" + json("") + size(buffer().size()) +
                               std::string("BIN\0", 4) + buffer();
    return "glTF" + size(2) + size(12 + chunks.size()) + chunks;
  }
  Parsed read(const ModelOptions& options = {}) const {
    return parse("a.gltf", text(), {}, options);
  }
};

/// A square whose texture has the alphas 100 and 200.
Gltf with_material(const std::string& material) {
  const std::string picture = png_of(2, 1, {255, 0, 0, 100, 0, 255, 0, 200});
  return {.primitive = R"("mode": 5, "material": 0)",
          .attributes = R"(, "TEXCOORD_0": 0)",
          .rest = R"(, "materials": [)" + material +
                  R"(], "textures": [{"source": 0, "sampler": 0}],
                  "samplers": [{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}],
                  "images": [{"uri": ")" +
                  importer::encode_data_uri("image/png", picture) + R"("}])"};
}

TEST_CASE("glTF: the buffer may be inline, in a GLB, or in a file beside it") {
  const Gltf gltf;
  for (const Parsed& model :
       {parse("unnamed", "\xEF\xBB\xBF" + gltf.text()), parse("unnamed", gltf.glb()),
        parse("a.gltf", gltf.json(R"("uri": "data/a%20b.bin")"),
              {File::owning("a b.bin", gltf.buffer())})}) {
    CHECK(model.mesh().vertices == gltf_square);
    CHECK(model.mesh().crease_angle == 0);
    CHECK(model.model.placements[0].part.one_sided);
  }
}

TEST_CASE("glTF: each mode") {
  const auto read = [](int mode) { return Gltf{R"("mode": )" + std::to_string(mode)}.read(); };
  using Segments = std::vector<glm::uvec2>;
  CHECK(read(0).strokes().segments.empty());
  CHECK(read(1).strokes().segments == Segments{{0, 1}, {2, 3}});
  CHECK(read(2).strokes().segments == Segments{{0, 1}, {1, 2}, {2, 3}, {3, 0}});
  CHECK(read(3).strokes().segments == Segments{{0, 1}, {1, 2}, {2, 3}});
  CHECK(read(4).mesh().corners == Indices{0, 1, 2});
  CHECK(read(5).mesh().corners == Indices{0, 1, 2, 1, 3, 2});
  CHECK(read(6).mesh().corners == Indices{1, 2, 0, 2, 3, 0});
}

TEST_CASE("glTF: a primitive keeps only the vertices that its indices use") {
  const std::string count = GENERATE("3", "4");
  const Gltf gltf{.primitive = R"("indices": 1)",
                  .data = bytes_of<std::uint16_t>({3, 2, 1, 1}),
                  .accessors = R"(, {"bufferView": 1, "componentType": 5123, "type": "SCALAR",
                                     "count": )" +
                               count + "}"};
  CHECK(corner_positions(gltf.read().mesh()) == Points{{1, 1, 0}, {0, 1, 0}, {1, 0, 0}});
  CHECK(gltf.read().mesh().vertices.size() == 3);
}

TEST_CASE("glTF: sparse and normalised accessors") {
  const Gltf gltf{.attributes = R"(, "NORMAL": 1)",
                  .data = bytes_of<std::int8_t>({1, 3, 127, 0, 0, 0, -128, 0}),
                  .accessors = R"(, {"componentType": 5120, "normalized": true, "count": 4,
                      "type": "VEC3", "sparse": {"count": 2,
                      "indices": {"bufferView": 1, "componentType": 5121},
                      "values": {"bufferView": 1, "byteOffset": 2}}})"};
  CHECK(gltf.read().mesh().normals.values ==
        std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, -1, 0}});
}

TEST_CASE("glTF: nodes compose, and share their mesh") {
  const Parsed gltf = Gltf{.nodes = R"({"children": [1, 2], "translation": [10, 0, 0]},
      {"mesh": 0, "rotation": [0, 0, 0.70710678, 0.70710678], "scale": [-2, 1, 1]},
      {"mesh": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,0,1]},
      {"mesh": 0, "scale": [0, 0, 0]})"}
                          .read();
  REQUIRE(gltf.model.placements.size() == 2);
  CHECK(gltf.model.shapes.size() == 1);
  const auto moved = [&](int i) {
    return transform_point(gltf.model.placements[i].part.transform, {1, 0, 0});
  };
  CHECK(glm::distance(moved(0), Vec3(10, -2, 0)) < 1e-12);
  CHECK(moved(1) == Vec3(11, 5, 0));
  check_has(gltf.warnings.at(0), "/nodes/3");
}

TEST_CASE("glTF: morph weights, joints and instances place the vertices") {
  const Gltf morphed{.primitive = R"("mode": 5, "targets": [{"POSITION": 0}])",
                     .nodes = R"({"mesh": 0, "weights": [0.5]})"};
  CHECK(morphed.read().mesh().vertices[3] == Vec3(1.5, 1.5, 0));

  const Parsed skinned =
      Gltf{.attributes = R"(, "JOINTS_0": 1, "WEIGHTS_0": 2)",
           .data = std::string(16, '\x20'),
           .accessors = R"(, {"componentType": 5121, "count": 4, "type": "VEC4"},
               {"bufferView": 1, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC4"})",
           .nodes = R"({"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 0, 2]})",
           .rest = R"(, "skins": [{"joints": [1]}])"}
          .read();
  CHECK(glm::distance(skinned.mesh().vertices[3], Vec3(1, 1, 2)) < 1e-12);
  CHECK(skinned.model.placements[0].part.transform == Mat4(1));

  const Parsed instanced = Gltf{.nodes = R"({"mesh": 0, "extensions":
      {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}})"}
                               .read();
  CHECK(instanced.model.placements.at(3).part.transform == translation({1, 1, 0}));
}

TEST_CASE("glTF: textures keep their sampler, and their coordinates are turned over") {
  const Parsed gltf = with_material(R"({"doubleSided": true, "pbrMetallicRoughness":
      {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
      {"offset": [0, 0.25], "scale": [2, 1], "rotation": 1.5707963267948966}}}}})")
                          .read();
  const auto& texture = std::get<ImageTexture>(gltf.material().texture);
  CHECK(texture.filter == Filter::nearest);
  CHECK(texture.wrap_u == Wrap::clamp);
  CHECK(texture.wrap_v == Wrap::mirror);
  CHECK_FALSE(gltf.model.placements[0].part.one_sided);
  // (1, 0) is scaled to (2, 0), turned to (0, −2) and moved to (0, −1.75), from the top.
  CHECK(glm::distance(gltf.mesh().uvs.values[1], glm::vec2(0, 2.75)) < 1e-6);
}

TEST_CASE("glTF: only masks and blends have holes") {
  const auto holes = [](const std::string& mode) {
    const Parsed gltf =
        with_material("{" + mode + R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})")
            .read();
    const TextureImage& image = *std::get<ImageTexture>(gltf.material().texture).image;
    return image.has_holes ? int{image.rgba[3] < 128} + int{image.rgba[7] < 128} : 0;
  };
  CHECK(holes("") == 0);
  CHECK(holes(R"("alphaMode": "BLEND",)") == 1);
  CHECK(holes(R"("alphaMode": "MASK",)") == 1);
  CHECK(holes(R"("alphaMode": "MASK", "alphaCutoff": 0.25,)") == 0);
  CHECK(holes(R"("alphaMode": "MASK", "alphaCutoff": 0.9,)") == 2);
}

TEST_CASE("glTF: colours are linear, and an emission map does not light everything") {
  const Gltf gltf = with_material(R"({"alphaMode": "BLEND", "emissiveFactor": [1, 1, 1],
      "emissiveTexture": {"index": 0},
      "pbrMetallicRoughness": {"baseColorFactor": [0.2140411, 0, 1, 0.25]}})");
  CHECK(gltf.read().material().color.r == Approx(0.5));
  CHECK(gltf.read({.gamma = Gamma::srgb}).material().color.r == Approx(0.2140411));
  CHECK(gltf.read().material().transparency == Color(0.75F));
  CHECK(gltf.read().material().emission == Color(0));
}

TEST_CASE("glTF: errors point at the place") {
  const auto error = [](const Gltf& gltf) { return error_of("a.gltf", gltf.text()); };
  const auto changed = [](std::string_view from, std::string_view to) {
    return error_of("a.gltf", replaced(Gltf().text(), from, to));
  };
  check_has(error({.rest = R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])"}),
            "a.gltf, /extensionsRequired/0: the model requires the extension "
            "\"KHR_draco_mesh_compression\"");
  check_has(error({.nodes = R"({"mesh": 1})"}), "/nodes/0/mesh: index 1 is out of range");
  check_has(error({.nodes = R"({"children": [0]})", .rest = R"(, "scenes": [{"nodes": [0]}])"}),
            "its own ancestor");
  check_has(error({.primitive = R"("indices": 1)",
                   .accessors = R"(, {"bufferView": 1, "componentType": 5121, "count": 3,
                                      "type": "SCALAR"})"}),
            "/accessors/1: element 0 is the index 46, and there are 4 vertices");
  check_has(changed(R"("count": 4)", R"("count": 5)"), "/accessors/0: it ends at byte 76");
  check_has(changed(R"("count": 4)", R"("count": 4e9)"), "too large");
  check_has(changed(R"("byteLength": 64)", R"("byteLength": 99)"), "/bufferViews/0");
  check_has(changed("2.0", "1.0"), "only glTF 2");
  check_has(changed("base64,", "base64,*"), "/buffers/0/uri: the data is not base64");
  check_has(changed(R"("accessors":)", R"("accessors")"), "line 4");
  check_has(error_of("a.gltf", Gltf().json(R"("uri": "/etc/hostname")")), "was not found");
  check_has(error_of("a.glb", Gltf().glb().substr(0, 100)), "offset 8: the GLB is cut short");
  check_has(error({.rest = R"(, "extras": )" + std::string(99, '[') + std::string(99, ']')}),
            "too large");
  check_has(
      error_of("a.gltf", Gltf{.nodes = R"({"mesh": 0}, {"mesh": 0})"}.text(), {.triangles = 3}),
      "too large: a.gltf, /nodes/1");
}

TEST_CASE("glTF: a mirrored node keeps its front, and one side only is drawn") {
  const auto covered = [](const std::string& scale, Renderer renderer) {
    Scene scene =
        job_of("a.gltf", Gltf{.nodes = R"({"mesh": 0, "scale": )" + scale + "}"}.text()).scene;
    scene.renderer = renderer;
    scene.width = scene.height = 32;
    return draw(scene).covered_pixels;
  };
  const Renderer renderer = GENERATE(Renderer::zbuffer, Renderer::raytrace);
  CHECK(covered("[1, 1, 1]", renderer) > 100);
  CHECK(covered("[-1, 1, 1]", renderer) == covered("[1, 1, 1]", renderer));
  CHECK(covered("[1, 1, -1]", renderer) == 0);
}

}  // namespace
}  // namespace lambert::test
