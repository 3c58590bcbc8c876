#include <cmath>
#include <format>

#include "grading/explain/explain.h"

namespace lambert::grading {
namespace {

std::string text_of(double number, int digits = 4) {
  const double shown = std::abs(number) < 1e-7 && digits == 4 ? 0 : number + 0.0;
  return std::format("{:.{}g}", shown, digits);
}

std::string text_of(const Vec3& v, int digits = 4) {
  return '(' + text_of(v.x, digits) + ", " + text_of(v.y, digits) + ", " + text_of(v.z, digits) +
         ')';
}

std::string text_of(const FaceName& name) {
  return "object " + std::to_string(name.object) + ", face " + std::to_string(name.face);
}

std::string equation_of(const glm::dvec4& plane) {
  const auto next = [](double term) {
    const std::string text = text_of(term);
    return text.starts_with('-') ? " - " + text.substr(1) : " + " + text;
  };
  return text_of(plane.x) + " x" + next(plane.y) + " y" + next(plane.z) + " z" + next(plane.w) +
         " = 0";
}

class Narrator {
 public:
  explicit Narrator(const Explanation& pixel) : pixel_(pixel) {}

  std::string tell() && {
    std::string bytes;
    for (const int byte : pixel_.color) bytes += (bytes.empty() ? "" : ", ") + std::to_string(byte);
    say(0, "Pixel (" + std::to_string(pixel_.x) + ", " + std::to_string(pixel_.y) + "): colour (" +
               bytes + "), " +
               (std::isinf(pixel_.depth)
                    ? "nothing hit"
                    : "depth " + text_of(pixel_.depth, 7) + ", " + text_of(pixel_.name)));
    for (const SampleWorking& sample : pixel_.samples) tell(sample);
    say(0, std::string(pixel_.samples.size() > 1 ? "\nThe samples are clamped and averaged"
                                                 : "\nThe sample is clamped") +
               (pixel_.conventions.gamma == Gamma::srgb ? ", sRGB-encoded" : "") +
               ", multiplied by 255 and " +
               (pixel_.conventions.quantize == Quantize::round ? "rounded: (" : "truncated: (") +
               bytes + ')');
    return std::move(text_);
  }

 private:
  void say(std::size_t level, const std::string& line) {
    text_.append(2 * level, ' ').append(line) += '\n';
  }

  void tell(const SampleWorking& sample) {
    say(0, "\nSample at (" + text_of(sample.at.x, 8) + ", " + text_of(sample.at.y, 8) + ')');
    if (!sample.faces.empty()) say(1, "Faces that cover it, in order:");
    for (const CoveringFace& face : sample.faces) tell(face);
    if (sample.faces_left_out > 0) say(2, "and " + std::to_string(sample.faces_left_out) + " more");
    if (!sample.corners.empty()) say(1, "Vertices of the triangle that was kept:");
    for (const TriangleCorner& corner : sample.corners) {
      say(2, text_of(corner.position) + ": normal " + text_of(corner.normal) + ", weight " +
                 text_of(corner.weight) + " (on the screen " + text_of(corner.screen_weight) + ')');
      if (corner.illumination) tell(*corner.illumination, 3);
    }
    if (sample.patch) {
      say(1, "It lies in " + about(*sample.patch) + ", which receives " +
                 text_of(sample.patch->direct) + " directly and " +
                 text_of(sample.patch->indirect) + " from other patches, most of all:");
    }
    for (const PatchSource& source : sample.sources) {
      say(2, about(source.patch) + ": form factor " + text_of(source.form_factor) + ", light " +
                 text_of(source.light));
    }
    tell(sample.ray, 1);
    if (sample.color != sample.ray.color)
      say(1, "Under lines and points: " + text_of(sample.color));
  }

  static std::string about(const PatchSummary& patch) {
    return "patch " + std::to_string(patch.index) + " of object " +
           std::to_string(patch.name.object) + " at " + text_of(patch.position);
  }

  void tell(const CoveringFace& face) {
    say(2, text_of(face.name) + ": " + std::string(fates.at(static_cast<std::size_t>(face.fate))) +
               ", depth " + text_of(face.depth, 7) + ", plane " + equation_of(face.plane));
    say(3, "one pixel to the right, the depth changes by " + text_of(face.depth_step) +
               (face.inverse_depth_step ? " and 1/depth by " + text_of(*face.inverse_depth_step)
                                        : ""));
  }

  void tell(const RayTree& ray, std::size_t level) {
    const bool is_first = ray.kind == RayTree::Kind::camera;
    say(level, "The " + std::string(ray_kinds.at(static_cast<std::size_t>(ray.kind))) +
                   " ray from " + text_of(ray.origin) + " along " + text_of(ray.direction) +
                   (is_first ? "" : ", weighted by " + text_of(ray.share)));
    if (!ray.hit) {
      say(level + 1, (ray.abridged ? "brings " : "hits nothing, and brings the background ") +
                         text_of(ray.color));
      return;
    }
    const RayHit& hit = *ray.hit;
    say(level + 1, std::string("hits the ") + (hit.front ? "front" : "back") + " of " +
                       text_of(hit.name) + " at " + text_of(hit.position) + ", after " +
                       text_of(hit.distance));
    if (hit.distance_from_center) {
      say(level + 1, "passing " + text_of(*hit.distance_from_center) + " from the sphere's centre");
    }
    tell(hit.illumination, level + 1);
    if (ray.local_share != Color(1)) say(level + 1, "weighted by " + text_of(ray.local_share));
    for (const RayTree& bounce : ray.bounces) tell(bounce, level + 1);
    if (!ray.bounces.empty()) say(level + 1, "in all     " + text_of(ray.color));
  }

  void tell(const Illumination& lit, std::size_t level) {
    say(level, "lit at " + text_of(lit.position) + " with N = " + text_of(lit.n) +
                   ", V = " + text_of(lit.v));
    say(level, "emission   " + text_of(lit.emission));
    say(level, "ambient    " + text_of(lit.ambient));
    for (std::size_t k = 0; k < lit.lights.size(); ++k) {
      const LightTerms& light = lit.lights[k];
      const bool blinn = pixel_.conventions.specular == SpecularModel::blinn;
      say(level,
          "light " + std::to_string(k) + ": L = " + text_of(light.l) +
              ", N·L = " + text_of(glm::dot(lit.n, light.l)) +
              (blinn
                   ? ", H = " + text_of(light.h) + ", N·H = " + text_of(glm::dot(lit.n, light.h))
                   : ", R = " + text_of(light.r) + ", R·V = " + text_of(glm::dot(light.r, lit.v))));
      if (light.blocked_by) {
        say(level + 1, "in the shadow of " + text_of(*light.blocked_by));
        continue;
      }
      say(level + 1, "diffuse  " + text_of(light.diffuse));
      say(level + 1, "specular " + text_of(light.specular));
    }
    if (lit.clamped) say(level, "clamped    " + text_of(*lit.clamped));
    if (lit.from_emitters) say(level, "emitters   " + text_of(*lit.from_emitters));
    if (lit.from_patches) say(level, "patches    " + text_of(*lit.from_patches));
    say(level, "local      " + text_of(lit.local));
  }

  const Explanation& pixel_;
  std::string text_;
};

}  // namespace

std::string explanation_text(const Explanation& explanation) {
  return Narrator(explanation).tell();
}

}  // namespace lambert::grading
