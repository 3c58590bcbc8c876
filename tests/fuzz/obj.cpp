#include "tests/fuzz/fuzz_model.h"

// The input is an OBJ file, then a form feed, then its material library.
void lambert::fuzz(std::string_view bytes) {
  const std::string_view obj = bytes.substr(0, bytes.find('\f'));
  fuzz_model(obj, SceneFormat::obj, {{"a.mtl", bytes.substr(obj.size())}});
}
