// Reading model files from memory, against Assimp, and the memory that a ray-traced model takes.

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "api/import/formats/readers.h"
#include "bench/harness/command.h"
#include "bench/harness/meshes.h"
#include "bench/harness/model_files.h"
#include "bench/harness/table.h"
#include "bench/harness/timing.h"
#include "bench/harness/topic.h"
#include "tests/server/support/temp_folder.h"

namespace lambert::bench {
namespace {

/// Depends on every triangle's place and winding.
template <class CornerOf>
double enclosed_volume(std::size_t triangles, CornerOf corner) {
  double sum = 0;
  for (std::size_t i = 0; i < triangles; ++i) {
    sum += glm::dot(corner(i, 0), glm::cross(corner(i, 1), corner(i, 2))) / 6;
  }
  return sum;
}

double enclosed_volume(const Mesh& mesh) {
  return enclosed_volume(mesh.face_count(),
                         [&](std::size_t i, int k) { return mesh.vertices[mesh.face(i)[k]]; });
}

double enclosed_volume(const aiMesh& mesh) {
  return enclosed_volume(mesh.mNumFaces, [&](std::size_t i, int k) {
    const aiVector3D& p = mesh.mVertices[mesh.mFaces[i].mIndices[k]];
    return Vec3(p.x, p.y, p.z);
  });
}

/// The best of several runs, leaving out the time to free what `load` returns, and to check it.
template <class Load, class Check>
double best_load_ms(Load load, Check check_result) {
  double best = infinity;
  double spent = 0;
  for (int run = 0; spent < 500 || (run < 5 && spent < 3000); ++run) {
    std::optional<decltype(load())> result;
    const double took = time_ms([&] { result.emplace(load()); });
    if (run == 0 && result) check_result(*result);
    best = std::min(best, took);
    spent += took;
  }
  return best;
}

void add_load_row(Table& table, const std::string& row, const ModelFormat& format,
                  const Mesh& mesh) {
  const File file = File::owning(std::string("knot.") + format.extension, format.write(mesh));
  const double volume = enclosed_volume(mesh);
  const auto check_mesh = [&](const auto& loaded, std::size_t triangles) {
    check(triangles == mesh.face_count() && std::abs(enclosed_volume(loaded) / volume - 1) < 1e-4,
          row + ": a reader gave another mesh");
  };
  const auto assimp_ms = [&](unsigned steps) {
    return best_load_ms(
        [&] {
          auto assimp = std::make_unique<Assimp::Importer>();
          assimp->ReadFileFromMemory(file.bytes.data(), file.bytes.size(), steps, format.extension);
          return assimp;
        },
        [&](const auto& assimp) {
          const aiScene* scene = assimp->GetScene();
          if (!check(scene != nullptr, row + ": " + assimp->GetErrorString())) return;
          check_mesh(*scene->mMeshes[0], scene->mMeshes[0]->mNumFaces);
        });
  };

  const MemoryFiles files;
  const Limits limits;
  const Control control;
  const auto parse = [&] {
    importer::Context context{files, limits, control};
    return importer::read_model(file, {}, context);
  };
  const double read = best_load_ms(parse, [&](const importer::ParsedModel& model) {
    const auto& loaded = std::get<Mesh>(model.shapes.at(0));
    check_mesh(loaded, loaded.face_count());
  });
  const double ready = best_load_ms([&] { return importer::finish_model(parse(), control); },
                                    [&](const Model& model) {
                                      check(model.triangle_count() == mesh.face_count(),
                                            row + ": triangles were lost");
                                    });
  const double peer_read = assimp_ms(0);
  const double peer_ready = assimp_ms(aiProcess_JoinIdenticalVertices | aiProcess_GenSmoothNormals);
  table.add({row, figure(static_cast<double>(file.bytes.size()) / read / 1000), figure(read),
             figure(peer_read), ratio(peer_read, read), figure(ready), figure(peer_ready),
             ratio(peer_ready, ready)});
}

void compare_loading(Selection& rows) {
  Table table("Reading a model; and that with shared vertices and normals, ready to draw",
              {"file, triangles", "MB/s", "read, ms", "Assimp, ms", "ratio", "ready, ms",
               "Assimp, ms", "ratio"});
  for (const auto& [size, triangles] : {std::pair("-10k", 10'000), {"-2m", 2'000'000}}) {
    for (const ModelFormat& format : model_formats) {
      const std::string row = std::string(format.name) + size;
      if (rows.wants(row)) add_load_row(table, row, format, knot_mesh(triangles));
    }
  }
}

/// Of `lambert render`, or 0 if it fails. GNU time is a small parent: a child of this program would
/// start with this program's peak.
double peak_bytes_to_trace(const std::string& bytes, const std::string& extension) {
  const testing::TempFolder folder;
  run_command({"/usr/bin/time", "-f", "%M", "-o", folder / "peak", LAMBERT_PROGRAM, "render",
               "--renderer", "raytrace", "-o", folder / "knot.png",
               folder.write("knot." + extension, bytes)});
  return std::stod(folder.read("peak")) * 1024;
}

void measure_memory(Selection& rows) {
  constexpr double mebibyte = 1 << 20;
  Table table("Peak memory to ray trace 2 million triangles at 640×480",
              {"file", "file, MiB", "peak, MiB", "bytes a triangle beyond the file and 40 MiB"});
  for (const ModelFormat& format : std::span(model_formats).first(4)) {
    const std::string row(format.name);
    if (!rows.wants(row)) continue;
    const Mesh mesh = knot_mesh(2'000'000);
    const std::string bytes = format.write(mesh);
    const auto size = static_cast<double>(bytes.size());
    const double peak = peak_bytes_to_trace(bytes, format.extension);
    if (!check(peak > 0, row + ": lambert render failed")) continue;
    table.add({row, figure(size / mebibyte), figure(peak / mebibyte),
               figure((peak - size - 40 * mebibyte) / static_cast<double>(mesh.face_count()))});
  }
}

const Topic load_topic("load", "reading each model format, against Assimp", compare_loading);
const Topic memory_topic("memory", "the peak memory of a ray-traced model", measure_memory);

}  // namespace
}  // namespace lambert::bench
