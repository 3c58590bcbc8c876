#include "api/import/scene_files.h"
#include "tests/fuzz/fuzz_model.h"

void lambert::fuzz(std::string_view bytes) {
  std::vector<std::string> warnings;
  check_scene(read_test_scene({"scene", bytes}, fuzz_limits, Control(), warnings));
}
