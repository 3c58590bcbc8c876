#include "api/output/encode.h"

#include <cmath>
#include <stdexcept>

#include "api/output/arrays.h"
#include "api/output/depth_image.h"
#include "api/output/jpeg.h"

namespace lambert {
namespace {

DerivedImage color_over_black(const Frame& frame, const Control& control) {
  return {frame, control, [rgba = frame.color.data()](std::size_t i) {
            const auto blend = [pixel = rgba + 4 * i](int channel) {
              return static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
            };
            return Rgb8{blend(0), blend(1), blend(2)};
          }};
}

/// −1 … 1 becomes 0 … 255. No unit vector is black, so black can mean that nothing is hit.
DerivedImage normal_image(const Frame& frame, const Control& control) {
  return {frame, control, [normals = frame.normal.data()](std::size_t i) {
            const float* const n = normals + 3 * i;
            if (n[0] == 0 && n[1] == 0 && n[2] == 0) return Rgb8{};
            const auto level = [](float x) { return static_cast<std::uint8_t>(x * 127.5F + 128); };
            return Rgb8{level(n[0]), level(n[1]), level(n[2])};
          }};
}

DerivedImage mask_image(const Frame& frame, const Control& control) {
  return {frame, control, [depth = frame.depth.data()](std::size_t i) {
            return std::isinf(depth[i]) ? Grey8{0} : Grey8{255};
          }};
}

DerivedImage id_image(const Frame& frame, const Control& control) {
  return {frame, control, [ids = frame.object_id.data()](std::size_t i) { return grey16(ids[i]); }};
}

std::string encode_color(const Frame& frame, FileType type, const Control& control) {
  if (type == FileType::npy) return encode_npy(frame.linear_color, frame.width, frame.height);
  const PixelRows rows{frame.color.data(), frame.width, frame.height, frame.color_channels};
  if (type == FileType::png) return encode_png(rows, control);
  if (frame.color_channels == 3) return encode_jpeg(rows, control);
  return encode_jpeg(color_over_black(frame, control).rows(), control);
}

}  // namespace

Channels channels_for(std::span<const Output> outputs) {
  Channels channels;
  for (const auto& [name, content, type] : outputs) {
    channels.color |= content == Content::color && type != FileType::npy;
    channels.linear_color |= content == Content::color && type == FileType::npy;
    channels.depth |=
        content == Content::depth || content == Content::depth_preview || content == Content::mask;
    channels.range |= content == Content::range;
    channels.normal |= content == Content::normal;
    channels.object_id |= content == Content::object_id;
    channels.face_id |= content == Content::face_id;
  }
  // A report alone still tells of the rays that the picture takes.
  if (outputs.size() == 1 && outputs[0].content == Content::report) channels.color = true;
  return channels;
}

std::string encode(const Frame& frame, const Output& output, double depth_scale,
                   const Control& control) {
  control.check();
  const bool is_png = output.type == FileType::png;
  const auto png = [&](const DerivedImage& image) { return encode_png(image.rows(), control); };
  const auto npy = [&](const auto& values) {
    return encode_npy(values, frame.width, frame.height);
  };
  const auto distances = [&](const Buffer<float>& values) {
    return output.type == FileType::npy ? npy(values)
                                        : encode_pfm(values, frame.width, frame.height);
  };
  switch (output.content) {
    case Content::color:
      return encode_color(frame, output.type, control);
    case Content::depth:
      return is_png ? png(depth_image(frame, depth_scale, control)) : distances(frame.depth);
    case Content::depth_preview:
      return png(depth_preview(frame, control));
    case Content::range:
      return distances(frame.range);
    case Content::normal:
      return is_png ? png(normal_image(frame, control)) : npy(frame.normal);
    case Content::mask:
      return png(mask_image(frame, control));
    case Content::object_id:
      return is_png ? png(id_image(frame, control)) : npy(frame.object_id);
    case Content::face_id:
      return npy(frame.face_id);
    case Content::report:
      break;
  }
  throw std::logic_error("a report is not made from one frame");
}

}  // namespace lambert
