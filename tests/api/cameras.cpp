#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/api/helpers.h"

namespace lambert::test {
namespace {

std::string seen_by(const std::string& camera) {
  return scene_with(R"("camera": {)" + camera + '}');
}

std::string pose(const std::string& matrix, const std::string& maps, const std::string& axes) {
  return R"("pose": {"matrix": )" + matrix + R"(, "maps": ")" + maps + R"(", "axes": ")" + axes +
         "\"}";
}

Mat4 pose_read(const std::string& camera) {
  return read(seen_by(camera)).scene.cameras[0].pose.value_or(Mat4(0));
}

TEST_CASE("the four forms of a pose give one camera") {
  // At (5, 1, 0), looking along −x with y up: right is −z and down is −y.
  const Mat4 expected({0, 0, -1, 0}, {0, -1, 0, 0}, {-1, 0, 0, 0}, {5, 1, 0, 1});
  const std::string camera = GENERATE(
      pose("[[0,0,-1,5], [0,-1,0,1], [-1,0,0,0], [0,0,0,1]]", "camera_to_world", "opencv"),
      pose("[[0,0,1,5], [0,1,0,1], [-1,0,0,0]]", "camera_to_world", "opengl"),
      pose("[[0,0,-1,0], [0,-1,0,1], [-1,0,0,5]]", "world_to_camera", "opencv"),
      pose("[[0,0,-1,0], [0,1,0,-1], [1,0,0,-5], [0,0,0,1]]", "world_to_camera", "opengl"));
  CHECK(pose_read(camera) == expected);
}

TEST_CASE("a rotation printed with three decimals is made exactly rigid") {
  const Mat4 read_back = pose_read(
      pose("[[0.707,-0.707,0,0], [0.707,0.707,0,0], [0,0,1,0]]", "camera_to_world", "opencv"));
  CHECK(read_back[0].x == Approx(std::sqrt(0.5)).epsilon(1e-12));
}

TEST_CASE("a camera that has no one meaning is a mistake") {
  const auto posed = [](const std::string& matrix) {
    return pose(matrix, "camera_to_world", "opencv");
  };
  const std::string intrinsics = R"("intrinsics": {"fx": 1, "fy": 1, "cx": 0, "cy": 0})";
  const auto [camera, key, words] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {R"("position": [0, 0, 0])", "position", "same point"},
      {R"("position": [0, 5, 0], "up": [0, 1, 0])", "up", "along the view"},
      {R"("up": [0, 0, 0])", "up", "no direction"},
      {R"("position": [0, 0, 5], "azimuth": 10)", "azimuth", "not both"},
      {R"("fov": 180)", "fov", "must be"},
      {R"("fov": 40, "view_height": 2)", "fov", "not both"},
      {R"("near": 2, "far": 2)", "far", "greater than"},
      {intrinsics, "intrinsics", R"("width" and "height")"},
      {posed("[[2,0,0,0], [0,2,0,0], [0,0,2,0]]"), "pose/matrix", "not rigid"},
      {posed("[[-1,0,0,0], [0,1,0,0], [0,0,1,0]]"), "pose/matrix", "mirrors"},
      {posed("[[1,0,0,0], [0,1,0,0], [0,0,1,0], [1,2,3,1]]"), "pose/matrix", "transpose"},
      {R"("pose": {"matrix": [[1,0,0,0], [0,1,0,0], [0,0,1,0]], "axes": "opencv"})", "pose/maps",
       "required"},
  }));
  check_mistake(seen_by(camera), "/camera/" + key, words);
}

TEST_CASE("looking along the default up is no mistake") {
  CHECK(read(seen_by(R"("position": [0, 5, 0])")).scene.cameras[0].position == Vec3(0, 5, 0));
}

TEST_CASE("the reported camera, pasted into the scene, gives the same depths") {
  nlohmann::json scene = nlohmann::json::parse(R"({"width": 24, "height": 16,
    "objects": [{"type": "sphere", "center": [1, 2, 3]}, {"type": "sphere", "center": [2, 2, 2]}],
    "outputs": ["depth.npy"]})");
  scene["camera"]["projection"] = GENERATE("perspective", "orthographic");
  scene["conventions"]["handedness"] = GENERATE("right", "left");
  scene["conventions"]["pixel_center"] = GENERATE(0.5, 0.0);
  const Results framed = run(scene.dump());
  scene["camera"] = nlohmann::json::parse(framed.report.json)["views"][0]["camera"];
  const auto expected = npy_numbers<float>(framed.files.at("depth.npy"));
  const auto actual = npy_numbers<float>(run(scene.dump()).files.at("depth.npy"));
  CHECK(std::ranges::count_if(expected, [](float depth) { return std::isfinite(depth); }) > 20);
  CHECK(std::ranges::equal(expected, actual, [](float a, float b) { return a == Approx(b); }));
}

}  // namespace
}  // namespace lambert::test
