#include "tests/fuzz/fuzz_model.h"

void lambert::fuzz(std::string_view bytes) { fuzz_model(bytes, SceneFormat::ply); }
