#include <cmath>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

/// Red and green above, blue and white below.
ImageTexture four_colors(Filter filter, Wrap wrap = Wrap::repeat, std::uint8_t green_alpha = 255) {
  const TextureImage image{
      2,
      2,
      {255, 0, 0, 255, 0, 255, 0, green_alpha, 0, 0, 255, 255, 255, 255, 255, 255},
      green_alpha < 128};
  return {std::make_shared<TextureImage>(image), filter, wrap, wrap};
}

constexpr Triple red{1, 0, 0};
constexpr Triple green{0, 1, 0};
constexpr Triple blue{0, 0, 1};
constexpr Triple white{1, 1, 1};

/// Fills the chart, with u = x/4 and v = y/4.
Scene textured_wall(const Material& material) {
  Scene scene = chart(R"("objects": [{"type": "mesh", "faces": [[0, 1, 2, 3]],
      "vertices": [[-12, -16, 0], [12, -16, 0], [12, 12, 0], [-12, 12, 0]],
      "uvs": [[-3, -4], [3, -4], [3, 3], [-3, 3]]}])");
  scene.objects[0].material = std::make_shared<Material>(material);
  return scene;
}

TEST_CASE("A texture starts at its bottom left, and its texels are centred on the halves") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Filter filter = GENERATE(Filter::nearest, Filter::linear);
  const Picture picture =
      painter.draw(textured_wall({.unlit = true, .texture = four_colors(filter)}));
  CHECK(picture.color(at(1, 1)) == blue);
  CHECK(picture.color(at(3, 1)) == white);
  CHECK(picture.color(at(1, 3)) == red);
  CHECK(picture.color(at(3, 3)) == green);
  if (filter == Filter::linear) {
    CHECK(picture.color(at(2, 3)) == Triple{0.5, 0.5, 0});
    CHECK(picture.color(at(2, 2)) == grey(0.5));
  }
}

TEST_CASE("A texture repeats, clamps or mirrors") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const auto check_top_row = [&](Wrap wrap, const std::vector<Triple>& outside, Triple on_edge) {
    const Picture picture =
        painter.draw(textured_wall({.unlit = true, .texture = four_colors(Filter::linear, wrap)}));
    CHECK(std::vector{picture.color(at(-3, 3)), picture.color(at(-1, 3)), picture.color(at(5, 3)),
                      picture.color(at(7, 3)), picture.color(at(1, -1))} == outside);
    CHECK(picture.color(at(4, 3)) == on_edge);
  };
  check_top_row(Wrap::repeat, {red, green, red, green, red}, {0.5, 0.5, 0});
  check_top_row(Wrap::clamp, {red, red, green, green, blue}, green);
  check_top_row(Wrap::mirror, {green, red, green, red, blue}, green);
}

TEST_CASE("A texture tints the ambient and diffuse terms, but not highlights or emission") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = textured_wall({.color = Color(0.5F),
                               .specular = Color(0.2F),
                               .emission = Color(0.1F),
                               .texture = four_colors(Filter::nearest)});
  scene.lights = {{{.type = LightType::directional, .direction = {0, 0, -1}}}};
  scene.shading = GENERATE(Shading::flat, Shading::gouraud, Shading::phong);
  CHECK(painter.draw(scene).color(at(1, 3)) == Triple{0.3 + 0.5 * 1.1, 0.3, 0.3});
}

TEST_CASE("Under sRGB, texels are decoded before they are filtered") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const TextureImage image{2, 1, {0, 0, 0, 255, 128, 128, 128, 255}, false};
  Scene scene = textured_wall(
      {.unlit = true, .texture = ImageTexture{std::make_shared<TextureImage>(image)}});
  CHECK(painter.draw(scene).color(at(3, 0)) == grey(128.0 / 255));
  scene.conventions.gamma = Gamma::srgb;
  const Picture picture = painter.draw(scene);
  CHECK(picture.color(at(3, 0)) == grey(0.215861));
  CHECK(picture.bytes(at(3, 0)) == grey(128));
  CHECK(picture.color(at(2, 0)) == grey(0.215861 / 2));
}

TEST_CASE("A texel with alpha under a half is a hole for the camera and for light") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = textured_wall({.texture = four_colors(Filter::nearest, Wrap::repeat, 127)});
  scene.objects.push_back(chart(objects({wall(-8, R"("id": 2, "material": {})")})).objects[0]);
  scene.ambient = Color(0);
  // The light that lands under a hole came through the hole one tile away.
  scene.lights = {{{.type = LightType::directional, .direction = {4, 0, -8}}}};
  const Picture picture = painter.draw(scene);
  CHECK(picture.object(at(1, 3)) == 1);
  CHECK(picture.object(at(3, 3)) == 2);
  CHECK(picture.depth(at(3, 3)) == Approx(18));
  CHECK(picture.color(at(3, 3)) == grey(8 / std::sqrt(80)));

  scene.lights = {{{.type = LightType::directional, .direction = {6, 0, -8}}}};
  CHECK(painter.draw(scene).color(at(3, 3)) == grey(painter.traces() ? 0 : 0.8));
}

TEST_CASE("Under affine interpolation, the holes are where the texture is drawn") {
  const Painter painter = each_painter_of(Renderer::zbuffer);
  CAPTURE(painter);
  // The hole starts at u = ½: in perspective that is at(5, y), and on the screen at(0, y).
  Scene scene = pinhole(R"("conventions": {"interpolation": "affine"},
      "objects": [{"type": "mesh", "faces": [[0, 1, 2, 3]], "uvs": [[0, 0], [1, 0], [1, 1], [0, 1]],
                   "vertices": [[-1, -1, -1], [3, -3, -3], [3, 3, -3], [-1, 1, -1]]}])");
  scene.objects[0].material = std::make_shared<Material>(
      Material{.unlit = true, .texture = four_colors(Filter::nearest, Wrap::repeat, 0)});
  const Picture picture = painter.draw(scene);
  CHECK(picture.color(at(-2, 8)) == red);
  CHECK(picture.object(at(2, 8)) == 0);
}

TEST_CASE("A hole's colour does not bleed into its rim") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture = painter.draw(
      textured_wall({.unlit = true, .texture = four_colors(Filter::linear, Wrap::repeat, 0)}));
  CHECK(picture.color(at(2, 2)) == Triple{2.0 / 3, 1.0 / 3, 2.0 / 3});
}

TEST_CASE("A checker alternates on the floors of its scaled coordinates") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const Picture picture =
      painter.draw(textured_wall({.unlit = true, .texture = Checker{{1, 0, 0}, {0, 0, 1}, 2}}));
  CHECK(picture.color(at(1, 1)) == red);
  CHECK(picture.color(at(3, 1)) == blue);
  CHECK(picture.color(at(-1, 1)) == blue);
  CHECK(picture.color(at(-1, -1)) == red);
  CHECK(picture.color(at(-3, -1)) == blue);
}

TEST_CASE("A texture stands upright and unmirrored on the front of each built-in shape") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string shape = GENERATE(
      R"({"type": "sphere", "radius": 6})", R"({"type": "sphere", "radius": 6, "segments": 12})",
      R"({"type": "box", "min": [-6, -6, -6], "max": [6, 6, 6]})",
      R"({"type": "cylinder", "base": [0, -6, 0], "top": [0, 6, 0], "radius": 6})",
      R"({"type": "plane", "point": [0, 0, 0], "normal": [0, 0, 1],
          "transform": {"scale": 12, "translate": [-6, -6, 0]}})");
  CAPTURE(shape);
  Scene scene = chart(objects({shape}));
  scene.objects[0].material =
      std::make_shared<Material>(Material{.unlit = true, .texture = four_colors(Filter::nearest)});
  const Picture picture = painter.draw(scene);
  CHECK(picture.color(at(-2, 2)) == red);
  CHECK(picture.color(at(2, 2)) == green);
  CHECK(picture.color(at(-2, -2)) == blue);
  CHECK(picture.color(at(2, -2)) == white);
}

}  // namespace
}  // namespace lambert::pictures
