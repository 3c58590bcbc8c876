#include <algorithm>

#include "tests/grading/files.h"

namespace lambert::grading {
namespace {

/// Of a 9×7 picture: each pixel's grey, as `write` puts it.
std::vector<int> greys(const std::function<std::vector<int>(int)>& write) {
  std::vector<int> samples;
  for (int i = 0; i < 63; ++i) {
    const std::vector<int> pixel = write(i * 37 % 256);
    samples.insert(samples.end(), pixel.begin(), pixel.end());
  }
  return samples;
}

TEST_CASE("one picture reads the same from every kind of file") {
  using V = std::vector<int>;
  const V rgb = greys([](int g) { return V{g, g, g}; });
  const V wide = greys([](int g) { return V{257 * g, 257 * g, 257 * g}; });
  std::string text;
  std::string wide_bytes;
  std::vector<float> floats;
  for (const int level : rgb) {
    text += std::to_string(level) + (level % 5 == 0 ? "# a comment\r\n" : " \t");
    wide_bytes.append(2, static_cast<char>(level));
    floats.push_back(static_cast<float>(level) / 255);
  }
  const std::string bytes = bytes_of<std::uint8_t>({rgb.begin(), rgb.end()});

  std::vector<std::string> files{
      "P3\n# made by hand\n9 7\n255\n" + text,
      "\xEF\xBB\xBFP3 9#width\n7 255 " + text,
      "P6\n#\n9 7\n255\n" + bytes,
      "P6\r\n9 7\r\n255\r\n" + bytes,
      "P6 9 7 255\n" + bytes + "\n",
      "P6 9 7 65535\n" + wide_bytes,
      npy_file("{'descr': '|u1', 'fortran_order': False, 'shape': (7, 9, 3), }", bytes),
      npy_file(R"({"shape":(7,9,3),"descr":"<f4","fortran_order":False})", bytes_of(floats))};
  for (const bool interlaced : {false, true}) {
    const auto add = [&](int type, int bits, const V& samples) {
      files.push_back(png_file(9, 7, samples, {type, bits, interlaced}));
    };
    add(0, 8, greys([](int g) { return V{g}; }));
    add(0, 16, greys([](int g) { return V{257 * g}; }));
    add(2, 8, rgb);
    add(2, 16, wide);
    add(3, 8, greys([](int g) { return V{255 - g}; }));
    add(4, 8, greys([](int g) { return V{g, 255}; }));
    add(6, 16, greys([](int g) { return V{257 * g, 257 * g, 257 * g, 65535}; }));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    CAPTURE(i);
    const Comparison result =
        compare_bytes(pgm_file(9, greys([](int g) { return V{g}; })), files[i], {.tolerance = 0});
    CHECK(result.bad_pixels == 0);
    CHECK(result.kind == Kind::color);
  }
}

TEST_CASE("one depth buffer reads the same from every kind of file") {
  const float none = std::numeric_limits<float>::infinity();
  std::string big_endian = bytes_of<float>({none, 5, 4, 3, 2, 1});
  std::ranges::reverse(big_endian);
  const std::string file = GENERATE_COPY(
      depth_file(3, {1, 2, 3, 4, 5, none}),
      npy_file("{'descr': '<f8', 'fortran_order': True, 'shape': (2, 3), }",
               bytes_of<double>({1, 4, 2, 5, 3, none})),
      npy_file("{'descr': '>f4', 'fortran_order': False, 'shape': (2, 3, 1), }", big_endian),
      "Pf\n3 2\n-1.0\n" + bytes_of<float>({4, 5, none, 1, 2, 3}),
      png_file(3, 2, {1000, 2000, 3000, 4000, 5000, 0}, {0, 16, true}));
  CHECK(image_file(file).depths(1000, Control()).pixels == Buffer<float>{1, 2, 3, 4, 5, none});
}

TEST_CASE("a damaged file is refused with its cause") {
  const auto why = [](const std::string& bytes) {
    return error_of([&] { image_file(bytes).picture(Control()); });
  };
  CHECK(why("").contains("empty"));
  CHECK(why("GIF89a").contains("no PNG"));
  CHECK(why("\xFF\xFEP").contains("UTF-16"));
  CHECK(why("P3 1 1 255\n1 2\n300").contains("line 3: expected a clamped colour value"));
  CHECK(why("P3 1 1 255 1 2").contains("the end of the file"));
  CHECK(why("P3 1 1 255 1 2 3 4").contains("more numbers"));
  CHECK(why("P6 2 1 255\nabc").contains("calls for 6 bytes of pixels, and there are 3"));
  CHECK(why("P6\r\n1 1\r\n255\r\na\r\nc").contains("binary mode"));
  CHECK(why("P6 0 1 255\n").contains("the width"));
  CHECK(why(npy_file("{'descr': '<i8', 'fortran_order': False, 'shape': (1, 1)}", ""))
            .contains("float32"));
  CHECK(why(depth_file(1, {1})).contains("it holds depths"));
  CHECK(why(png_file(1, 1, {1, 2, 3}).substr(0, 45)).contains("cut short"));
}

TEST_CASE("floats that are no picture are not clamped into one") {
  const auto why = [](const std::vector<float>& numbers) {
    const std::string file =
        npy_file("{'descr': '<f4', 'fortran_order': False, 'shape': (1, 2, 3)}", bytes_of(numbers));
    return error_of([&] { compare_bytes(file, file); });
  };
  CHECK(why({17, 12, 4, 0.5, 0.2F, 0.1F}).empty());  // A lamp beside a wall.
  CHECK(why({200, 30, 0, 64, 64, 1}).contains("divide them by 255"));
  CHECK(why({0, 0, 1, -0.6F, 0, 0.8F}).contains("negative"));
}

TEST_CASE("a header that claims a huge picture takes no memory") {
  const std::string huge = "P3 16000000 16000000 255 0";
  CHECK(error_of([&] { compare_bytes(huge, huge); }).contains("limit"));
  CHECK(compare_bytes(pgm_file(1, {0}), huge).message ==
        "The size is 16000000×16000000, and should be 1×1.");
}

}  // namespace
}  // namespace lambert::grading
