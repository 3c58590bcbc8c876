#include "grading/explain/explain.h"

#include "grading/view.h"

namespace lambert::grading {

PixelChoice PixelChoice::read(std::string_view x, std::string_view y, std::string_view view) {
  return {whole_number("x", x), whole_number("y", y), whole_number("view", view)};
}

Explanation explain_pixel(const Scene& scene, const PixelChoice& pixel, const Control& control) {
  require_view(scene, pixel.view);
  if (pixel.x < 0 || pixel.y < 0 || pixel.x >= scene.width || pixel.y >= scene.height) {
    refuse(InputError::Kind::wrong, "",
           "the picture has no pixel (" + std::to_string(pixel.x) + ", " + std::to_string(pixel.y) +
               "): x runs from 0 to " + std::to_string(scene.width - 1) + ", and y from 0 to " +
               std::to_string(scene.height - 1));
  }
  return explain(scene, scene.cameras[pixel.view], pixel.x, pixel.y, control);
}

}  // namespace lambert::grading
