#include "api/output/jpeg.h"

#include <turbojpeg.h>

#include <memory>
#include <stdexcept>

#include "renderer/base/buffer.h"

namespace lambert {

std::string encode_jpeg(const PixelRows& image) {
  constexpr int quality = 92;
  constexpr int sampling = TJSAMP_444;  // Rendered edges are sharp in colour too.
  const std::unique_ptr<void, int (*)(tjhandle)> encoder(tjInitCompress(), tjDestroy);
  if (!encoder) throw std::bad_alloc();

  Buffer<unsigned char> file(tjBufSize(image.width, image.height, sampling));
  unsigned char* start = file.data();
  unsigned long size = file.size();
  if (tjCompress2(encoder.get(), image.bytes, image.width, 0, image.height, TJPF_RGB, &start, &size,
                  sampling, quality, TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT) != 0) {
    throw std::runtime_error(tjGetErrorStr2(encoder.get()));
  }
  return {reinterpret_cast<const char*>(start), size};
}

}  // namespace lambert
