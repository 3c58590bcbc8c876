#include "grading/image/raster.h"

#include <array>
#include <bit>
#include <vector>

#include "api/import/base/scalar.h"

namespace lambert::grading {
namespace {

template <class Stored>
void read_binary_rows(const File& file, const Raster& raster, const Control& control,
                      const RowSink& sink) {
  const std::size_t width = raster.width;
  const std::size_t height = raster.height;
  const std::size_t channels = raster.channels;
  const std::size_t per_row = raster.column_major ? 1 : width * channels;
  const std::size_t per_column = raster.column_major ? height : channels;
  const std::size_t per_channel = raster.column_major ? width * height : 1;
  const std::endian order = raster.big_endian ? std::endian::big : std::endian::little;
  const char* const numbers = file.bytes.data() + raster.start;

  std::vector<float> row(width * channels);
  for (std::size_t y = 0; y < height; ++y) {
    control.check();
    for (std::size_t c = 0; c < channels; ++c) {
      for (std::size_t x = 0; x < width; ++x) {
        const std::size_t index = y * per_row + x * per_column + c * per_channel;
        row[x * channels + c] =
            static_cast<float>(importer::load<Stored>(numbers + index * sizeof(Stored), order));
      }
    }
    sink(static_cast<int>(raster.bottom_up ? height - 1 - y : y), row);
  }
}

}  // namespace

std::size_t Raster::bytes_per_number() const {
  constexpr std::array<std::size_t, 5> sizes{0, 1, 2, 4, 8};
  return sizes.at(static_cast<std::size_t>(number));
}

void read_rows(const File& file, const Raster& raster, const Control& control,
               const RowSink& sink) {
  constexpr std::array readers{read_text_rows, read_binary_rows<std::uint8_t>,
                               read_binary_rows<std::uint16_t>, read_binary_rows<float>,
                               read_binary_rows<double>};
  readers.at(static_cast<std::size_t>(raster.number))(file, raster, control, sink);
}

}  // namespace lambert::grading
