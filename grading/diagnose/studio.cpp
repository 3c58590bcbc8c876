#include "grading/diagnose/studio.h"

#include "grading/diagnose/develop.h"
#include "grading/diagnose/scene_edits.h"
#include "renderer/scene/layout.h"

namespace lambert::grading {
namespace {

Camera resolved(const Camera& camera, const Scene& scene, const Control& control) {
  const bool frames_itself = !camera.pose && !camera.position;
  const View view =
      resolve_camera(camera, scene, frames_itself ? lay_out(scene, control).extent : Extent());
  return {.pose = translation(view.eye) * Mat4(view.axes),
          .projection = view.projection,
          .intrinsics = view.intrinsics,
          .near = view.near,
          .far = view.far};
}

/// The camera whose samples, at `center` in its pixels, are those at `offset` in the lattice's.
Camera aimed(Camera camera, const Intrinsics& lens, const Lattice& lattice, const Vec2& offset,
             double center) {
  const Vec2 axis = (Vec2(lens.cx - lattice.left, lens.cy - lattice.top) + (0.5 - offset)) /
                        Vec2(lattice.stride) +
                    (center - 0.5);
  camera.intrinsics = {lens.fx / lattice.stride, lens.fy / lattice.stride, axis.x, axis.y};
  return camera;
}

template <class Pixel>
constexpr Channels plain_channels{.color = std::is_same_v<Pixel, Rgba>,
                                  .depth = std::is_same_v<Pixel, float>};

template <class Pixel>
Image<Pixel> image_of(Frame frame, [[maybe_unused]] const Control& control) {
  if constexpr (std::is_same_v<Pixel, Rgba>) {
    return picture_of(frame.color, frame.width, frame.height, control);
  } else {
    DepthMap depths;
    depths.width = frame.width;
    depths.height = frame.height;
    depths.pixels = std::move(frame.depth.empty() ? frame.range : frame.depth);
    return depths;
  }
}

/// None where the renderer's own bytes will do.
std::optional<Tone> tone_for(const Hypothesis& slips, const Scene& scene, const Lattice& lattice) {
  Tone tone{scene.conventions.gamma == Gamma::srgb ? Curve::srgb : Curve::none,
            scene.conventions.quantize, includes(slips, MistakeId::no_clamp)};
  for (const Slip* slip : slips) tone.curve = slip->curve.value_or(tone.curve);
  const bool averages = scene.antialias > 1 && lattice.stride > 1;
  if (averages || tone.wraps || includes(slips, MistakeId::wrong_gamma)) return tone;
  return {};
}

}  // namespace

Studio::Studio(const Scene& scene, std::size_t view, const Control& control)
    : scene_(scene),
      camera_(scene.cameras.at(view)),
      prepared_(scene, control),
      resolved_(resolved(camera_, scene, control)) {}

double Studio::largest_ray_offset() const {
  // Twice the 0.001 that courses teach, unless the scene is too small for that to be harmless.
  const Bounds& bounds = prepared_.bounds();
  return 0.002 * (bounds.empty() ? 1 : std::min(largest(bounds.size()) / 2, 1.0));
}

template <class Pixel>
Image<Pixel> Studio::draw_right(const Vec2& shift, const Control& control) const {
  const double center = scene_.conventions.pixel_center;
  const Camera camera = shift == Vec2(0)
                            ? camera_
                            : aimed(resolved_, resolved_.intrinsics.value_or(Intrinsics()), whole(),
                                    center + shift, center);
  return image_of<Pixel>(prepared_.render(camera, plain_channels<Pixel>, control), control);
}

template <class Pixel>
Image<Pixel> Studio::draw(const Hypothesis& slips, const Lattice& lattice,
                          const Control& control) const {
  // A smaller picture would need a solution of its own.
  if (scene_.renderer == Renderer::radiosity && lattice != whole()) {
    return lattice.pick(draw<Pixel>(slips, whole(), control));
  }
  Channels channels = plain_channels<Pixel>;
  if constexpr (std::is_same_v<Pixel, Rgba>) {
    if (const std::optional<Tone> tone = tone_for(slips, scene_, lattice)) {
      channels = {.color = scene_.transparent, .linear_color = true};
      return develop(expose(slips, lattice, channels, control), *tone, control);
    }
  } else if (includes(slips, MistakeId::depth_along_ray)) {
    channels = {.range = true};
  }
  return image_of<Pixel>(std::move(expose(slips, lattice, channels, control).front()), control);
}

std::vector<Frame> Studio::expose(const Hypothesis& slips, const Lattice& lattice,
                                  const Channels& channels, const Control& control) const {
  Intrinsics lens = resolved_.intrinsics.value_or(Intrinsics());
  bool changes_scene = lattice != whole();
  for (const Slip* slip : slips) {
    if (slip->edit_lens) slip->edit_lens(lens);
    changes_scene |= static_cast<bool>(slip->edit_scene);
  }

  std::optional<PreparedScene> changed;
  if (changes_scene) {
    Scene scene = draft_.get([&] {
      Scene shared = scene_;
      shared.cameras = {resolved_};
      share_meshes(shared, control);
      return shared;
    });
    scene.width = lattice.columns;
    scene.height = lattice.rows;
    if (lattice.stride > 1) {
      scene.antialias = 1;
      // Their size is in pixels, so they would cover the gaps too.
      std::erase_if(scene.objects, [](const Object& object) {
        return std::holds_alternative<std::shared_ptr<const Strokes>>(object.shape);
      });
    }
    for (const Slip* slip : slips) {
      if (slip->edit_scene) slip->edit_scene(scene);
    }
    changed.emplace(scene, control);
  }

  const int n = lattice.stride > 1 && channels.linear_color ? scene_.antialias : 1;
  const double center = scene_.conventions.pixel_center;
  std::vector<Frame> frames;
  for (int k = 0; k < n * n; ++k) {
    const Vec2 offset = (Vec2(glm::ivec2(k % n, k / n)) + center) / Vec2(n);
    frames.push_back(
        (changed ? *changed : prepared_)
            .render(aimed(resolved_, lens, lattice, offset, center), channels, control));
  }
  return frames;
}

template Picture Studio::draw_right(const Vec2&, const Control&) const;
template DepthMap Studio::draw_right(const Vec2&, const Control&) const;
template Picture Studio::draw(const Hypothesis&, const Lattice&, const Control&) const;
template DepthMap Studio::draw(const Hypothesis&, const Lattice&, const Control&) const;

}  // namespace lambert::grading
