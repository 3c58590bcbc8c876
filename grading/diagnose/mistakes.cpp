#include "grading/diagnose/mistakes.h"

#include <array>

namespace lambert::grading {
namespace {

using enum KnownMistake::Shows;
using enum KnownMistake::Needs;

constexpr auto catalogue = std::to_array<KnownMistake>({
    {MistakeId::flipped_vertically, "flipped_vertically", in_both, any,
     "The picture is upside down. Row 0 of the file is the top, while y points up in the scene: "
     "use height - 1 - row where you turn one into the other."},
    {MistakeId::flipped_horizontally, "flipped_horizontally", in_both, any,
     "Left and right are swapped. Check the order of the cross product that gives the camera's "
     "right vector: in a right-handed scene it is forward × up."},
    {MistakeId::swapped_red_blue, "swapped_red_blue", in_color, any,
     "Red and blue are swapped. Write each pixel as R, G, B: OpenCV, BMP and pixels packed into an "
     "integer often hold B, G, R."},
    {MistakeId::wrong_gamma, "wrong_gamma", in_color, any,
     "The mid-tones are too bright or too dark. Check the last step from numbers to bytes: apply "
     "the sRGB curve once if the scene's gamma is \"srgb\", and otherwise no curve at all, not "
     "even a square root."},
    {MistakeId::no_clamp, "no_clamp", in_color, any,
     "Values outside 0 to 1 wrap round when they become bytes, so the brightest spots turn dark. "
     "Clamp each channel to 0 to 1 before you multiply by 255."},
    {MistakeId::wrong_pixel_center, "wrong_pixel_center", in_both, any,
     "The picture is off by up to half a pixel. Unless the scene says otherwise, pixel (x, y) is "
     "sampled at ((x + 0.5) / width, (y + 0.5) / height): check the 0.5, and divide by the size, "
     "not by the size - 1."},
    {MistakeId::wrong_fov_axis, "wrong_fov_axis", in_both, any,
     "The field of view is applied along the wrong axis. It is the vertical angle unless the "
     "scene's fov_axis is \"x\"; the other direction follows from width / height."},
    {MistakeId::fov_not_halved, "fov_not_halved", in_both, any,
     "The view is far too wide. The field of view is the full angle between the picture's edges, "
     "so half the window's size is tan(fov / 2), not tan(fov)."},
    {MistakeId::aspect_ignored, "aspect_ignored", in_both, any,
     "The picture is stretched, so spheres are not round. The window must be width / height times "
     "as wide as it is high; mind that this is not an integer division."},
    {MistakeId::no_depth_test, "no_depth_test", in_both, zbuffer,
     "Faces that are drawn later cover nearer ones. Write a pixel only if its depth is less than "
     "the one in the depth buffer, and store the new depth when you do."},
    {MistakeId::reversed_depth_test, "reversed_depth_test", in_both, zbuffer,
     "The farthest surface wins. Check the direction of the depth comparison, and the sign of z: a "
     "camera that looks along -z sees nearer points at larger z."},
    {MistakeId::wrong_culling, "wrong_culling", in_both, zbuffer_or_raytrace,
     "The wrong faces are skipped. A face's front is the side from which it runs "
     "counter-clockwise, and flipping y to get rows reverses the sign of its area. Skip only the "
     "faces that the scene's cull names."},
    {MistakeId::affine_interpolation, "affine_interpolation", in_color, zbuffer,
     "Values are interpolated linearly on the screen, which bends textures and shading on slanted "
     "faces. Interpolate value / depth and 1 / depth, then divide one by the other at each pixel."},
    {MistakeId::depth_along_ray, "depth_along_ray", in_depth, any,
     "These are distances along each ray, which grow towards the corners. Depth is measured along "
     "the view axis: multiply by the cosine between the ray and the camera's forward vector."},
    {MistakeId::wrong_shading_mode, "wrong_shading_mode", in_color, zbuffer_or_raytrace,
     "This is another kind of shading than the scene asks for. Flat shading uses the face's "
     "normal; Gouraud lights the vertices and interpolates colours; Phong interpolates normals and "
     "lights each pixel."},
    {MistakeId::wrong_specular_model, "wrong_specular_model", in_color, zbuffer_or_raytrace,
     "The highlights have the wrong size. Phong's model raises R·V to the shininess, and Blinn's "
     "raises N·H: use the one that the scene names, which by default is Phong's."},
    {MistakeId::no_specular, "no_specular", in_color, zbuffer_or_raytrace,
     "The highlights are missing. Add specular × max(R·V, 0)^shininess for each light, where R = "
     "2(N·L)N - L, and L and V both point away from the surface."},
    {MistakeId::no_ambient, "no_ambient", in_color, zbuffer_or_raytrace,
     "Everything is a little too dark, and unlit sides are black. Add the ambient term once, "
     "outside the loop over the lights, whether or not the point is in shadow."},
    {MistakeId::no_attenuation, "no_attenuation", in_color, zbuffer_or_raytrace,
     "The lights do not fade with distance. Divide each by c + l·d + q·d², and measure d before "
     "you normalise L."},
    {MistakeId::unclamped_cosine, "unclamped_cosine", in_color, zbuffer_or_raytrace,
     "Sides that face away from a light are too dark, since a negative N·L takes light away. Skip "
     "a light unless N·L > 0."},
    {MistakeId::unnormalized_normals, "unnormalized_normals", in_color, zbuffer_or_raytrace,
     "Faces are darker in the middle than at their corners, and highlights are weak. An "
     "interpolated normal is shorter than 1: normalise it again at each pixel."},
    {MistakeId::normals_by_model_matrix, "normals_by_model_matrix", in_color, zbuffer_or_raytrace,
     "Objects that are scaled unevenly are lit wrongly. Transform normals by the inverse transpose "
     "of the model matrix, not by the matrix itself, and then normalise them."},
    {MistakeId::no_shadows, "no_shadows", in_color, raytrace,
     "There are no shadows. Send a ray from each hit towards each light, and leave that light's "
     "diffuse and specular terms out if anything is in the way."},
    {MistakeId::shadow_past_light, "shadow_past_light", in_color, raytrace,
     "Objects beyond a light cast shadows. Count a shadow ray's hit only if it is nearer than the "
     "light."},
    {MistakeId::shadow_acne, "shadow_acne", in_color, raytrace,
     "Dark specks or stripes cover lit surfaces, since rounding lets shadow rays hit the surface "
     "that they start on. Start them a little off it: at point + 0.0001 × normal, say."},
    {MistakeId::no_reflection, "no_reflection", in_color, raytrace,
     "Mirrors reflect nothing. Trace a ray along D - 2(D·N)N from just off the surface, and add "
     "its colour times the reflectivity."},
    {MistakeId::wrong_reflection_weight, "wrong_reflection_weight", in_color, raytrace,
     "Reflections are mixed in with the wrong weight. By default the colour is local + "
     "reflectivity × reflected, with no other factor; local is scaled by 1 - reflectivity only if "
     "the scene's reflection is \"blend\"."},
    {MistakeId::too_few_bounces, "too_few_bounces", in_color, raytrace,
     "Reflections or refractions stop too soon. max_bounces counts the rays after the camera ray: "
     "look for an off-by-one in the test that ends the recursion."},
    {MistakeId::inverted_ior, "inverted_ior", in_color, raytrace,
     "Glass bends light the wrong way. The ratio in Snell's law is 1 / ior on the way in, where "
     "the ray meets the front of a surface, and ior on the way out."},
});

static_assert([] {
  for (std::size_t i = 0; i < catalogue.size(); ++i) {
    if (static_cast<std::size_t>(catalogue[i].id) != i) return false;
  }
  return true;
}());

}  // namespace

std::span<const KnownMistake> known_mistakes() { return catalogue; }

}  // namespace lambert::grading
