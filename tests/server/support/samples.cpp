#include "tests/server/support/samples.h"

#include <minizip/unzip.h>
#include <spng.h>
#include <zlib.h>

#include <array>
#include <cstring>
#include <format>
#include <memory>
#include <stdexcept>

#include "tests/server/support/temp_folder.h"

namespace lambert::testing {
namespace {

using PngCodec = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

void require_sound(bool ok, const std::string& what) {
  if (!ok) throw std::runtime_error("a damaged " + what);
}

std::string unlit_material(Rgb color) {
  return std::format(R"("material":{{"unlit":true,"color":"#{:06x}"}})", color & 0xffffff);
}

}  // namespace

std::string flag_scene_of(const std::string& object, const std::string& more) {
  return "{" + more +
         R"("camera":{"projection":"orthographic","position":[0,0,2],"view_height":1},"objects":[)" +
         object + "]}";
}

std::string flag_scene(Rgb color, const std::string& more) {
  return flag_scene_of(R"({"type":"polygon","vertices":[[-9,-9,0],[0,-9,0],[0,9,0],[-9,9,0]],)" +
                           unlit_material(color) + "}",
                       more);
}

std::string wall_obj(int strips) {
  std::string text;
  for (int i = 0; i <= strips; ++i) {
    const std::string y = std::to_string(-9 + 18.0 * i / strips);
    text.append("v -9 ").append(y).append(" 0\nv 0 ").append(y).append(" 0\n");
    if (i > 0) text += "f -4 -3 -1 -2\n";
  }
  return text;
}

std::string unlit_model(const std::string& asset, Rgb color) {
  return R"({"type":"model","asset":")" + asset + "\"," + unlit_material(color) + "}";
}

bool is_flag(std::string_view png, Rgb color, int width, int height) {
  const Picture picture = decode_png(png);
  if (picture.width != width || picture.height != height) return false;
  for (int i = 0; i < width * height; ++i) {
    if (picture.at(i % width, i / width) != (i % width < width / 2 ? color : 0)) return false;
  }
  return true;
}

std::string endless_scene() {
  return R"({"renderer":"raytrace","width":4096,"height":4096,"antialias":4,"max_bounces":32,
    "camera":{"position":[0.3,0.2,0.5]},"lights":[{"type":"point","position":[0,0.5,0]}],
    "objects":[{"type":"sphere","material":{"color":0.1,"reflectivity":0.95}}]})";
}

std::string many_views_scene(int views) {
  std::string text = R"({"width":32,"height":16,"objects":[{"type":"sphere"}],"cameras":[)";
  for (int i = 0; i < views; ++i) {
    text.append(i == 0 ? "" : ",")
        .append(R"({"position":[0,0,)" + std::to_string(3 + i % 7) + "]}");
  }
  return text + "]}";
}

Rgb Picture::at(int x, int y) const {
  const std::size_t i = 3 * (static_cast<std::size_t>(y) * width + x);
  return rgb[i] << 16 | rgb[i + 1] << 8 | rgb[i + 2];
}

Picture decode_png(std::string_view png) {
  const PngCodec codec(spng_ctx_new(0), spng_ctx_free);
  spng_ihdr header{};
  require_sound(spng_set_png_buffer(codec.get(), png.data(), png.size()) == 0 &&
                    spng_get_ihdr(codec.get(), &header) == 0,
                "PNG");
  Picture picture{static_cast<int>(header.width), static_cast<int>(header.height),
                  std::vector<std::uint8_t>(std::size_t{3} * header.width * header.height)};
  require_sound(spng_decode_image(codec.get(), picture.rgb.data(), picture.rgb.size(),
                                  SPNG_FMT_RGB8, 0) == 0 &&
                    spng_decode_chunks(codec.get()) == 0,
                "PNG");
  return picture;
}

std::map<std::string, std::string> unzip(std::string_view archive) {
  const TempFolder folder;
  const std::unique_ptr<void, int (*)(void*)> zip(unzOpen64(folder.write("a.zip", archive).c_str()),
                                                  unzClose);
  require_sound(zip != nullptr, "ZIP");
  std::map<std::string, std::string> files;
  for (int more = unzGoToFirstFile(zip.get()); more == UNZ_OK; more = unzGoToNextFile(zip.get())) {
    unz_file_info64 info{};
    std::array<char, 256> name{};
    unzGetCurrentFileInfo64(zip.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0);
    std::string& bytes = files[name.data()] = std::string(info.uncompressed_size, '\0');
    require_sound(
        unzOpenCurrentFile(zip.get()) == UNZ_OK &&
            unzReadCurrentFile(zip.get(), bytes.data(), bytes.size()) == std::ssize(bytes) &&
            unzCloseCurrentFile(zip.get()) == UNZ_OK,
        "ZIP entry");
  }
  return files;
}

float first_float(std::string_view npy) {
  require_sound(npy.starts_with("\x93NUMPY"), "NPY");
  float value = 0;
  std::memcpy(&value, npy.substr(npy.find('\n', 10) + 1).data(), sizeof value);
  return value;
}

std::string blank_png(int side) {
  const PngCodec codec(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  const auto size = static_cast<std::uint32_t>(side);
  spng_ihdr header{size, size, 1, SPNG_COLOR_TYPE_GRAYSCALE, 0, 0, 0};
  spng_set_option(codec.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(codec.get(), &header);
  const std::vector<std::uint8_t> rows(std::size_t{size + 7} / 8 * size);
  int error =
      spng_encode_image(codec.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
  std::size_t length = 0;
  const std::unique_ptr<void, void (*)(void*)> bytes(
      spng_get_png_buffer(codec.get(), &length, &error), std::free);
  require_sound(error == 0, "PNG");
  return {static_cast<const char*>(bytes.get()), length};
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  packed.resize(size);
  return packed;
}

}  // namespace lambert::testing
