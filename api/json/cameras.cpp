#include "api/json/scene_reading.h"

namespace lambert {
namespace {

enum class PoseMaps { world_to_camera, camera_to_world };
enum class PoseAxes { opencv, opengl };

/// Wide enough for a rotation that was printed with three decimals.
constexpr double rigid_tolerance = 3e-3;

/// How far the columns are from being unit vectors at right angles.
double distance_from_rigid(const Mat3& matrix) {
  const Mat3 error = glm::transpose(matrix) * matrix - Mat3(1);
  return largest(glm::max(glm::abs(error[0]), glm::max(glm::abs(error[1]), glm::abs(error[2]))));
}

/// Newton's iteration for the polar decomposition; each step squares the error.
Mat3 nearest_rigid(Mat3 matrix) {
  for (int step = 0; step < 4 && distance_from_rigid(matrix) > 1e-14; ++step) {
    matrix = (matrix + glm::transpose(glm::inverse(matrix))) / 2.0;
  }
  return matrix;
}

/// Camera to world, with OpenCV's axes.
Mat4 read_pose(const Value& value, Handedness handedness) {
  Fields fields(value);
  const Value matrix_value = fields.required("matrix");
  Mat4 matrix(1);
  PoseMaps maps{};
  PoseAxes axes{};
  read_matrix(matrix_value, matrix);
  fields.required("maps").read_word(maps, allowed::pose_maps);
  fields.required("axes").read_word(axes, allowed::pose_axes);
  fields.finish();

  Mat3 turn(matrix);
  Vec3 eye(matrix[3]);
  if (distance_from_rigid(turn) > rigid_tolerance) {
    matrix_value.fail("is not rigid: a pose may rotate and move, but not scale or shear");
    return Mat4{1};
  }
  if (glm::determinant(turn) < 0 && handedness == Handedness::right) {
    matrix_value.fail(
        R"(is not rigid: it mirrors; flip one axis, or set "handedness" to "left" in "conventions")");
  }
  if (maps == PoseMaps::world_to_camera) {
    turn = glm::inverse(turn);
    eye = -(turn * eye);
  }
  const Vec3 flip = axes == PoseAxes::opengl ? Vec3(1, -1, -1) : Vec3(1);
  return translation(eye) * Mat4(nearest_rigid(turn)) * scaling(flip);
}

void read_placement(Fields& fields, Handedness handedness, Camera& camera) {
  const Value position = fields["position"];
  const Value look_at = fields["look_at"];
  const Value up = fields["up"];
  const Value pose = fields["pose"];
  const Value azimuth = fields["azimuth"];
  const Value elevation = fields["elevation"];
  exclude(pose, {&position, &look_at, &up, &azimuth, &elevation});
  if (!pose) exclude(position, {&azimuth, &elevation});

  if (Vec3 point(0); position.read(point)) camera.position = point;
  if (Vec3 point(0); look_at.read(point)) camera.look_at = point;
  const bool up_given = read_direction(up, camera.up);
  if (pose) camera.pose = read_pose(pose, handedness);
  azimuth.read(camera.azimuth);
  elevation.read(camera.elevation, allowed::elevation);

  if (!camera.position || (look_at && !camera.look_at)) return;
  const Vec3 forward = camera.look_at.value_or(Vec3(0)) - *camera.position;
  if (glm::length(forward) < smallest_number) {
    position.fail(look_at ? R"(is the same point as "look_at")"
                          : R"(is the same point as "look_at", which is the origin by default)");
  } else if (up_given &&
             glm::length(glm::cross(glm::normalize(forward), glm::normalize(camera.up))) < 1e-9) {
    up.fail("lies along the view, so it does not say which way is up");
  }
}

Intrinsics read_intrinsics(const Value& value) {
  Fields fields(value);
  Intrinsics intrinsics;
  fields.required("fx").read(intrinsics.fx, allowed::positive);
  fields.required("fy").read(intrinsics.fy, allowed::positive);
  fields.required("cx").read(intrinsics.cx);
  fields.required("cy").read(intrinsics.cy);
  fields.finish();
  return intrinsics;
}

void read_lens(Fields& fields, bool size_given, Camera& camera) {
  fields["projection"].read_word(camera.projection, allowed::projections);
  const Value fov = fields["fov"];
  const Value view_height = fields["view_height"];
  const Value intrinsics = fields["intrinsics"];
  exclude(intrinsics, {&fov, &view_height});
  if (!intrinsics) exclude(view_height, {&fov});

  fov.read(camera.fov, allowed::fov);
  fields["fov_axis"].read_word(camera.fov_axis, allowed::fov_axes);
  if (double height = 0; view_height.read(height, allowed::positive)) camera.view_height = height;
  if (!intrinsics) return;
  camera.intrinsics = read_intrinsics(intrinsics);
  if (!size_given) intrinsics.fail(R"(are in pixels, so the scene must give "width" and "height")");
}

void read_clip_planes(Fields& fields, Camera& camera) {
  fields["near"].read(camera.near, allowed::not_negative);
  const Value far = fields["far"];
  if (far.read(camera.far, allowed::far) && camera.far <= camera.near) {
    far.fail(R"(must be greater than "near")");
  }
  // People write a huge number to mean no plane at all.
  if (camera.far > largest_number * largest_number) camera.far = infinity;
}

Camera read_camera(const Value& value, bool size_given, Handedness handedness) {
  Fields fields(value);
  Camera camera;
  read_placement(fields, handedness, camera);
  read_lens(fields, size_given, camera);
  read_clip_planes(fields, camera);
  fields.finish();
  return camera;
}

}  // namespace

void read_cameras(Fields& scene, bool size_given, SceneReading& reading) {
  const Value one = scene["camera"];
  const Value many = scene["cameras"];
  exclude(one, {&many});
  std::vector<Camera>& cameras = reading.job.scene.cameras;
  const Handedness handedness = reading.job.scene.conventions.handedness;
  if (one) cameras = {read_camera(one, size_given, handedness)};
  if (!many.expect(Value::Type::list, "a list")) return;

  if (many.size() == 0) many.fail_expecting("at least one camera");
  refuse_over(many.pointer(), many.size(), reading.limits.views, "views");
  reading.job.numbered_views = true;
  cameras.clear();
  many.for_each_item(
      [&](const Value& item) { cameras.push_back(read_camera(item, size_given, handedness)); });
}

}  // namespace lambert
