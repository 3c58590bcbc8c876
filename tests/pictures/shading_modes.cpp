#include <cmath>

#include "tests/catch.h"
#include "tests/pictures/picture.h"

namespace lambert::pictures {
namespace {

constexpr const char* head_on =
    R"("ambient": 0, "lights": [{"type": "directional", "direction": [0, 0, -1]}],)";

/// A square of ±8 at z = 0, as a mesh with further members.
std::string square_mesh(const std::string& members) {
  return objects({R"({"type": "mesh", "faces": [[0, 1, 2, 3]],
      "vertices": [[-8, -8, 0], [8, -8, 0], [8, 8, 0], [-8, 8, 0]], )" +
                  members + "}"});
}

TEST_CASE("Flat, Gouraud and Phong shading of a square whose normals lean apart") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  Scene scene = chart(head_on + square_mesh(R"("material": {},
      "normals": [[-0.6, 0, 0.8], [0.6, 0, 0.8], [0.6, 0, 0.8], [-0.6, 0, 0.8]])"));
  const Triple phong_at_4 = grey(0.8 / std::hypot(0.3, 0.8));
  CHECK(painter.draw(scene).color(at(0, 1)) == grey(1));
  CHECK(painter.draw(scene).color(at(4, 1)) == phong_at_4);
  CHECK(painter.draw(scene).normal(at(4, 1)) == unit(0.3, 0, 0.8));

  scene.shading = Shading::gouraud;
  CHECK(painter.draw(scene).color(at(4, 1)) == (painter.traces() ? phong_at_4 : grey(0.8)));

  scene.objects[0].shading = Shading::flat;
  CHECK(painter.draw(scene).color(at(4, 1)) == grey(1));
  CHECK(painter.draw(scene).normal(at(4, 1)) == Triple{0, 0, 1});
}

TEST_CASE("The Z-buffer lights a flat polygon once, at the mean of its vertices") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // The vertices' mean is the origin. The centre of the area is not, nor that of any triangle.
  const Picture picture = painter.draw(chart(R"("shading": "flat", "ambient": 0,
      "lights": [{"type": "point", "position": [3, 0, 4]}],
      "objects": [{"type": "polygon", "material": {},
                   "vertices": [[-9, -9, 0], [9, -9, 0], [5, 5, 0], [0, 8, 0], [-5, 5, 0]]}])"));
  CHECK(picture.color(at(3, 0)) == grey(painter.traces() ? 1 : 0.8));
  CHECK(picture.color(at(-5, -8)) == grey(painter.traces() ? 4.0 / 12 : 0.8));
}

TEST_CASE("Gouraud shading lights the vertices, and misses a highlight between them") {
  const Painter painter = each_painter_of(Renderer::zbuffer);
  CAPTURE(painter);
  Scene scene =
      chart(R"("ambient": 0, "lights": [{"type": "point", "position": [0, 0, 4]}],)" +
            square_mesh(R"("material": {"diffuse": 0.3, "specular": 0.6, "shininess": 2})"));
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(0.9));
  scene.shading = Shading::gouraud;  // N·L and R·V are ⅓ at each vertex.
  CHECK(painter.draw(scene).color(at(0, 0)) == grey(0.3 / 3 + 0.6 / 9));
}

TEST_CASE("Gouraud colours are clamped before they are interpolated") {
  const Painter painter = each_painter_of(Renderer::zbuffer);
  CAPTURE(painter);
  Scene scene = chart(R"("ambient": 3, "lights": [],)" + square_mesh(R"("colors": [0, 1, 1, 0])"));
  CHECK(painter.draw(scene).color(at(-4, 1)) == grey(0.75));
  scene.shading = Shading::gouraud;
  CHECK(painter.draw(scene).color(at(-4, 1)) == grey(0.25));
}

TEST_CASE("A vertex normal is the mean of its polygons' unit normals, within the crease angle") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // A roof whose slopes face (∓0.6, 0, 0.8), 73.7° apart. The left one is far larger.
  const auto normal_with = [&](const std::string& crease_angle) {
    const Scene scene = chart(R"("objects": [{"type": "mesh", "faces": [[0, 1, 4, 5], [1, 2, 3, 4]],
        "vertices": [[-40, -8, -30], [0, -8, 0], [8, -8, -6], [8, 8, -6], [0, 8, 0], [-40, 8, -30]],
        "crease_angle": )" + crease_angle +
                              "}]");
    return painter.draw(scene).normal(at(4, 1));
  };
  CHECK(normal_with("null") == unit(0.3, 0, 0.9));
  CHECK(normal_with("74") == unit(0.3, 0, 0.9));
  CHECK(normal_with("73") == Triple{0.6, 0, 0.8});
}

TEST_CASE("Normals stay at right angles to a stretched surface") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string shape = GENERATE(
      R"("type": "plane", "point": [0, 0, 0], "normal": [3, 0, 4])",
      R"("type": "polygon", "vertices": [[-4, -5, 3], [4, -5, -3], [0, 5, 0]])",
      R"("type": "sphere", "center": [-3, 0, -4], "radius": 5)",
      R"("type": "cylinder", "base": [-3, -5, -4], "top": [-3, 5, -4], "radius": 5)",
      R"("type": "mesh", "vertices": [[-4, -5, 0], [4, -5, 0], [0, 5, 0]], "faces": [[0, 1, 2]],
         "normals": [[3, 0, 4], [3, 0, 4], [3, 0, 4]])");
  CAPTURE(shape);
  const Scene scene = chart(objects({"{" + shape + R"(, "transform": {"scale": [2, 1, 1]}})"}));
  CHECK(painter.draw(scene).normal(at(0, 0)) == unit(3.0 / 2, 0, 4));
}

TEST_CASE("A surface is lit on whichever side the viewer is") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string members =
      GENERATE(R"("material": {}, "transform": {"rotate": [0, 180, 0]})",
               R"("material": {}, "normals": [[0, 0, -1], [0, 0, -1], [0, 0, -1], [0, 0, -1]])");
  Scene scene = chart(head_on + square_mesh(members));
  scene.shading = GENERATE(Shading::flat, Shading::gouraud, Shading::phong);
  CAPTURE(members, scene.shading);
  const Picture picture = painter.draw(scene);
  CHECK(picture.color(at(2, 1)) == grey(1));
  CHECK(picture.normal(at(2, 1)) == Triple{0, 0, 1});
}

TEST_CASE("Interpolation is right in perspective unless the Z-buffer is told otherwise") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  // Black at depth 1 to white at depth 3. The middle of the picture is a quarter of the way along.
  Scene scene = pinhole(R"("objects": [{"type": "mesh", "faces": [[0, 1, 2, 3]],
      "vertices": [[-1, -1, -1], [3, -3, -3], [3, 3, -3], [-1, 1, -1]],
      "colors": [0, 1, 1, 0], "material": {"unlit": true}}])");
  scene.shading = GENERATE(Shading::gouraud, Shading::phong);
  CHECK(painter.draw(scene).color(at(0, 2)) == grey(0.25));

  scene.conventions.interpolation = GENERATE(Interpolation::affine, Interpolation::scanline);
  const Picture on_screen = painter.draw(scene);
  CHECK(on_screen.color(at(0, 2)) == grey(painter.traces() ? 0.25 : 0.5));
  CHECK(on_screen.depth(at(0, 2)) == Approx(1.5));
}

TEST_CASE("Scanline interpolation sees the whole polygon, and the others its fan") {
  const Painter painter = each_painter_of(Renderer::zbuffer);
  CAPTURE(painter);
  Scene scene = chart(square_mesh(R"("colors": [0, 0, 1, 0], "material": {"unlit": true})"));
  scene.shading = GENERATE(Shading::gouraud, Shading::phong);
  CHECK(painter.draw(scene).color(at(4, 0)) == grey(0.5));
  CHECK(painter.draw(scene).color(at(-4, 6)) == grey(0.25));

  // On an upright square it is bilinear.
  scene.conventions.interpolation = Interpolation::scanline;
  CHECK(painter.draw(scene).color(at(4, 0)) == grey(0.75 * 0.5));
  CHECK(painter.draw(scene).color(at(-4, 6)) == grey(0.25 * 0.875));
}

TEST_CASE("Scanline interpolation keeps to its own span of a concave polygon") {
  const Painter painter = each_painter_of(Renderer::zbuffer);
  CAPTURE(painter);
  // A notch from above. Row y = 4 has spans from −8 to −4 and from 4 to 8.
  const Picture picture = painter.draw(chart(R"("conventions": {"interpolation": "scanline"},
      "objects": [{"type": "mesh", "faces": [[0, 1, 2, 3, 4]], "material": {"unlit": true},
        "vertices": [[-8, -8, 0], [8, -8, 0], [8, 8, 0], [0, 0, 0], [-8, 8, 0]],
        "colors": [0, 0, [1, 0, 0], [0, 1, 0], [0, 0, 1]]}])"));
  CHECK(picture.color(at(6, 4)) == Triple{(0.5 + 0.75) / 2, 0.5 / 2, 0});
  CHECK(picture.color(at(-6, 4)) == Triple{0, 0.5 / 2, (0.5 + 0.75) / 2});
}

TEST_CASE("The base colour is the product of the material's and the vertices'") {
  const Painter painter = each_painter();
  CAPTURE(painter);
  const std::string colors = R"("colors": [[1, 0.5, 0], [1, 0.5, 0], [1, 0.5, 0], [1, 0.5, 0]])";
  CHECK(painter.draw(chart(head_on + square_mesh(colors))).color(at(2, 1)) == Triple{1, 0.5, 0});
  CHECK(painter.draw(chart(head_on + square_mesh(colors + R"(, "material": {"color": 0.5})")))
            .color(at(2, 1)) == Triple{0.5, 0.25, 0});
}

}  // namespace
}  // namespace lambert::pictures
