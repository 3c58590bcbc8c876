#include "api/import/formats/image.h"

#include "tests/fuzz/fuzz.h"

void lambert::fuzz(std::string_view bytes) {
  const MemoryFiles files;
  const Control control;
  importer::Context context{files, fuzz_limits, control};
  importer::read_image({"image", bytes}, context);
}
