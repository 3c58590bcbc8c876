#include <cstdio>

#include "renderer/render.h"

int main() {
  const lambert::Scene scene{.objects = {{.shape = lambert::Sphere{}}}};
  const lambert::Frame frame = lambert::render(scene);
  std::printf("P6 %d %d 255\n", frame.width, frame.height);
  std::fwrite(frame.color.data(), 1, frame.color.size(), stdout);
}
