#include "bench/harness/model_files.h"

#include <charconv>

namespace lambert::bench {
namespace {

template <class T>
void append_bytes(std::string& file, const T& value) {
  file.append(reinterpret_cast<const char*>(&value), sizeof(value));
}

void append_size(std::string& file, std::size_t size) {
  append_bytes(file, static_cast<std::uint32_t>(size));
}

template <class Vector>
void append_line(std::string& file, std::string_view keyword, const Vector& numbers) {
  file += keyword;
  for (int k = 0; k < 3; ++k) {
    std::array<char, 32> digits{};
    file.append(digits.data(), std::to_chars(digits.begin(), digits.end(), numbers[k]).ptr);
    file += k == 2 ? '\n' : ' ';
  }
}

glm::uvec3 triangle_of(const Mesh& mesh, std::size_t face) {
  return {mesh.face(face)[0], mesh.face(face)[1], mesh.face(face)[2]};
}

std::string write_binary_stl(const Mesh& mesh) {
  std::string file(80, ' ');
  append_size(file, mesh.face_count());
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    append_bytes(file, glm::vec3(0, 0, 1));
    for (const std::uint32_t i : mesh.face(face)) append_bytes(file, glm::vec3(mesh.vertices[i]));
    file.append(2, '\0');
  }
  return file;
}

std::string write_text_stl(const Mesh& mesh) {
  std::string file = "solid knot\n";
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    file += "facet normal 0 0 1\nouter loop\n";
    for (const std::uint32_t i : mesh.face(face)) {
      append_line(file, "vertex ", glm::vec3(mesh.vertices[i]));
    }
    file += "endloop\nendfacet\n";
  }
  return file += "endsolid knot\n";
}

std::string ply_header(const Mesh& mesh, const std::string& format) {
  return "ply\nformat " + format + " 1.0\nelement vertex " + std::to_string(mesh.vertices.size()) +
         "\nproperty float x\nproperty float y\nproperty float z\nelement face " +
         std::to_string(mesh.face_count()) +
         "\nproperty list uchar int vertex_indices\nend_header\n";
}

std::string write_text_ply(const Mesh& mesh) {
  std::string file = ply_header(mesh, "ascii");
  for (const Vec3& vertex : mesh.vertices) append_line(file, "", glm::vec3(vertex));
  for (std::size_t i = 0; i < mesh.face_count(); ++i) append_line(file, "3 ", triangle_of(mesh, i));
  return file;
}

std::string write_obj(const Mesh& mesh) {
  std::string file;
  for (const Vec3& vertex : mesh.vertices) append_line(file, "v ", glm::vec3(vertex));
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    append_line(file, "f ", triangle_of(mesh, face) + 1U);
  }
  return file;
}

/// With normals, since glTF means a mesh without them to be flat.
std::string write_glb(const Mesh& mesh) {
  std::string data;
  for (const Vec3& vertex : mesh.vertices) append_bytes(data, glm::vec3(vertex));
  for (const glm::vec3& normal : mesh.normals.values) append_bytes(data, normal);
  for (const std::uint32_t corner : mesh.corners) append_bytes(data, corner);

  const std::size_t vertices = mesh.vertices.size();
  const auto accessor = [](std::size_t offset, std::size_t count, const std::string& kind) {
    return R"({"bufferView": 0, "byteOffset": )" + std::to_string(offset) + R"(, "count": )" +
           std::to_string(count) + ", " + kind + "}";
  };
  const std::string floats = R"("componentType": 5126, "type": "VEC3")";
  const std::string length = R"("byteLength": )" + std::to_string(data.size());
  std::string json =
      R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
          "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
          "buffers": [{)" +
      length + R"(}], "bufferViews": [{"buffer": 0, )" + length + R"(}], "accessors": [)" +
      accessor(0, vertices, floats) + "," + accessor(12 * vertices, vertices, floats) + "," +
      accessor(24 * vertices, mesh.corners.size(), R"("componentType": 5125, "type": "SCALAR")") +
      "]}";
  json.resize((json.size() + 3) / 4 * 4, ' ');

  std::string file = "glTF";
  append_size(file, 2);
  append_size(file, 28 + json.size() + data.size());
  append_size(file, json.size());
  append_size(file += "JSON" + json, data.size());
  return file.append("BIN\0", 4) += data;
}

}  // namespace

std::string write_binary_ply(const Mesh& mesh) {
  std::string file = ply_header(mesh, "binary_little_endian");
  for (const Vec3& vertex : mesh.vertices) append_bytes(file, glm::vec3(vertex));
  for (std::size_t face = 0; face < mesh.face_count(); ++face) {
    append_bytes(file += '\3', triangle_of(mesh, face));
  }
  return file;
}

const std::array<ModelFormat, 6> model_formats{{{"stl", "stl", write_binary_stl},
                                                {"ply", "ply", write_binary_ply},
                                                {"obj", "obj", write_obj},
                                                {"glb", "glb", write_glb},
                                                {"stl-text", "stl", write_text_stl},
                                                {"ply-text", "ply", write_text_ply}}};

}  // namespace lambert::bench
