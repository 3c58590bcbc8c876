#include <rapidcheck.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "api/import/asset_loader.h"
#include "api/import/base/data_uri.h"
#include "tests/catch.h"
#include "tests/import/support.h"

namespace lambert::test {
namespace {

const std::string green_obj = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const std::string green_mtl = "newmtl m\nKd 0 1 0\n";

/// One job's loader, with all that it refers to.
struct Loading {
  explicit Loading(const FileSource* files, AssetCache* cache = nullptr)
      : loader(files, cache, limits, control, warnings) {}

  Color color_of(std::string_view asset) {
    const auto model = loader.load_model(asset, {});
    return model->materials.at(model->parts.at(0).material).color;
  }

  Limits limits;
  Control control;
  std::vector<std::string> warnings;
  AssetLoader loader;
};

/// An owner whose every upload is `bundle`.
MemoryFiles uploader(const std::string& owner, const std::vector<File>& bundle, int& reads,
                     std::vector<File> parts = {}) {
  const auto read = [bundle, &reads] {
    ++reads;
    return bundle;
  };
  return MemoryFiles(std::move(parts), [owner, read](std::string_view name) {
    return std::optional(Upload{owner + std::string(name), read});
  });
}

TEST_CASE("assets: a part, a data: URI and an upload give the same model") {
  int reads = 0;
  const std::vector<File> both{File::owning("a.mtl", green_mtl), File::owning("a.obj", green_obj)};
  const MemoryFiles files = uploader("ann", both, reads, both);
  Loading job(&files);
  for (const std::string& asset :
       {std::string("models/a.obj"), std::string("sha256:1"),
        importer::encode_data_uri("", green_obj), "data:," + replaced(green_obj, "\n", "%0A")}) {
    CHECK(job.color_of(asset) == Color(0, 1, 0));
    CHECK(job.loader.load_model(asset, {}) == job.loader.load_model(asset, {}));
  }
  CHECK(reads == 1);
}

TEST_CASE("assets: no name opens a path or a URL") {
  Loading job(nullptr);
  check_has(error_of([&] { job.color_of(LAMBERT_SOURCE_DIR "/tests/fuzz/seeds/stl/text.stl"); }),
            "there is no file");
  check_has(error_of([&] { job.color_of("https://example.invalid/a.obj"); }), "never opened");
  check_has(error_of([&] { job.color_of("sha256:1"); }), "was not uploaded");
}

TEST_CASE("assets: an upload sees only its own files, and repeats its warnings from the cache") {
  int reads = 0;
  AssetCache cache(1 << 20);
  const MemoryFiles files =
      uploader("ann", {File::owning("", green_obj)}, reads, {File::owning("a.mtl", green_mtl)});
  for (int round = 0; round < 2; ++round) {
    Loading job(&files, &cache);
    CHECK(job.color_of("sha256:1") == Color(0.8F));
    check_has(job.warnings.at(0), "a.mtl");
  }
  CHECK(reads == 1);
}

TEST_CASE("assets: folders tell files of one name apart, and without them it is an error") {
  const MemoryFiles files({File::owning("a/t.png", "1"), File::owning("b/t.png", "2")});
  CHECK(files.open_beside({"b/m.mtl"}, "t.png").value_or(File()).bytes == "2");
  check_has(error_of([&] { files.open("t.png"); }), "more than one");
}

TEST_CASE("assets: on disk, a model's files are found from its own folder") {
  namespace fs = std::filesystem;
  const fs::path folder =
      fs::temp_directory_path() / ("lambert-import-" + std::to_string(std::random_device()()));
  fs::create_directories(folder / "models/Paint");
  std::ofstream(folder / "models/a.obj") << replaced(green_obj, "a.mtl", R"(D:\art\paint\A.MTL)");
  std::ofstream(folder / "models/Paint/a.mtl") << green_mtl;
  const FolderFiles files(folder);
  CHECK(Loading(&files).color_of("models/a.obj") == Color(0, 1, 0));
  CHECK_FALSE(files.open("models"));
  fs::remove_all(folder);
}

TEST_CASE("cache: entries are told apart by owner and options") {
  int reads = 0;
  AssetCache cache(1 << 20);
  const auto load = [&](const std::string& owner, const ModelOptions& options) {
    const MemoryFiles files = uploader(owner, {File::owning("a.obj", green_obj)}, reads);
    return Loading(&files, &cache).loader.load_model("sha256:1", options);
  };
  const auto first = load("ann", {});
  CHECK(load("ann", {}) == first);
  CHECK(load("bob", {}) != first);
  CHECK(load("ann", {.gamma = Gamma::srgb}) != first);
  CHECK(load("ann", {.crease_angle = 10}) != first);
  CHECK(load("ann", {.own_materials = false}) != first);
  CHECK(reads == 5);
  CHECK(cache.usage().hits == 1);
}

TEST_CASE("cache: the entry used longest ago goes first") {
  const auto texture = [](std::size_t bytes) {
    return LoadedAsset{
        .image = std::make_shared<TextureImage>(TextureImage{.rgba = Buffer<std::uint8_t>(bytes)})};
  };
  AssetCache cache(250'000);
  cache.insert("a", texture(100'000));
  cache.insert("b", texture(100'000));
  CHECK(cache.find("a"));
  cache.insert("c", texture(100'000));
  cache.insert("huge", texture(300'000));
  CHECK((cache.find("a") && !cache.find("b") && cache.find("c") && !cache.find("huge")));
  cache.shrink_to(0);
  CHECK((cache.usage().entries == 0 && cache.usage().bytes == 0));
}

TEST_CASE("cache: a tree counts once it is built, and a stopped load leaves nothing") {
  int reads = 0;
  AssetCache cache(1 << 20);
  const MemoryFiles files = uploader("ann", {File::owning("a.obj", green_obj)}, reads);
  Loading stopped(&files, &cache);
  stopped.control.cancel();
  CHECK_THROWS_AS(stopped.color_of("sha256:1"), Stopped);
  CHECK(cache.usage().entries == 0);

  const auto model = Loading(&files, &cache).loader.load_model("sha256:1", {});
  const std::uint64_t before = cache.usage().bytes;
  std::get<0>(model->parts[0].geometry)->tree(Control());
  cache.trim();
  CHECK(cache.usage().bytes > before);
}

TEST_CASE("data: URIs give back any bytes, with or without padding") {
  const File file;
  CHECK(importer::decode_data_uri("data:;base64,TGFt\nYmVydA", {file}) == "Lambert");
  CHECK(importer::decode_data_uri("DATA:a/b;BASE64,TGFtYmVydA%3D%3D", {file}) == "Lambert");
  CHECK_THROWS_AS(importer::decode_data_uri("data:;base64,TGFt-mVy", {file}), InputError);
  CHECK_THROWS_AS(importer::decode_data_uri("data:;base64,TGFtY", {file}), InputError);
  CHECK(rc::check([&](const std::string& bytes, bool padded) {
    std::string uri = importer::encode_data_uri("a/b", bytes);
    while (!padded && uri.ends_with('=')) uri.pop_back();
    RC_ASSERT(importer::decode_data_uri(uri, {file}) == bytes);
  }));
  const std::string large(2'000'000, 'x');
  CHECK((importer::decode_data_uri(importer::encode_data_uri("", large), {file}) == large));
}

TEST_CASE("textures: each kind of PNG, and JPEG") {
  // Each is 8 by 8: (255, 0, 0) above (0, 0, 255), or white above black.
  const FolderFiles files(LAMBERT_SOURCE_DIR "/tests/fuzz/seeds/image");
  const std::string name = GENERATE("palette.png", "interlaced.png", "rgb16.png", "grey.png",
                                    "baseline.jpg", "progressive.jpg", "grey.jpg");
  const auto image = Loading(&files).loader.load_texture(name);
  REQUIRE((image->width == 8 && image->height == 8));
  const bool is_grey = name.starts_with("grey");
  const std::vector<int> top{255, is_grey ? 255 : 0, is_grey ? 255 : 0, 255};
  const std::vector<int> bottom{0, 0, is_grey ? 0 : 255, 255};
  for (int k = 0; k < 4; ++k) {
    CHECK(std::abs(image->rgba[k] - top[k]) <= 3);
    CHECK(std::abs(image->rgba[252 + k] - bottom[k]) <= 3);
  }
  CHECK_FALSE(image->has_holes);

  Loading limited(&files);
  limited.limits.pixels = 63;
  check_has(error_of([&] { limited.loader.load_texture(name); }), "too large: " + name);

  const File whole = files.open(name).value_or(File());
  const MemoryFiles cut({{name, whole.bytes.substr(0, whole.bytes.size() - 20)}});
  check_has(error_of([&] { Loading(&cut).loader.load_texture(name); }), name);
}

TEST_CASE("textures: low alpha makes holes, and all of a job's share a limit") {
  Loading job(nullptr);
  job.limits.pixels = 1;
  const auto load = [&](std::uint8_t alpha) {
    return job.loader.load_texture(importer::encode_data_uri("", png_of(1, 1, {1, 2, 3, alpha})));
  };
  CHECK((load(0)->has_holes && load(127)->has_holes));
  CHECK((!load(128)->has_holes && !load(255)->has_holes));
  check_has(error_of([&] { load(1); }), "pixels in the scene's textures");
}

}  // namespace
}  // namespace lambert::test
