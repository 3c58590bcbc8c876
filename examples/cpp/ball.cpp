#include <print>

#include "renderer/render.h"

int main() {
  const lambert::Scene scene{.objects = {{.shape = lambert::Sphere{}}}};
  const lambert::Frame frame = lambert::render(scene);
  std::println("P6 {} {} 255", frame.width, frame.height);
  std::fwrite(frame.color.data(), 1, frame.color.size(), stdout);
}
