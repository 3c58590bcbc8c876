#pragma once

#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "api/job.h"
#include "tests/catch.h"

namespace lambert::test {

inline Job read(Request request, const std::string& text) {
  request.bytes = text;
  return read_job(request, Control());
}

inline Job read(const std::string& text) { return read({}, text); }

/// A scene of no objects, and these other members.
inline std::string scene_with(const std::string& members) {
  return R"({"objects": [], )" + members + '}';
}

inline std::string scene_of(const std::string& objects) {
  return R"({"objects": [)" + objects + "]}";
}

inline InputError error_of(const std::string& text, const Request& request = {}) {
  try {
    read(request, text);
  } catch (const InputError& error) {
    return error;
  }
  FAIL("accepted: " << text);
  throw std::logic_error("unreachable");
}

/// The scene has one mistake, at `pointer`, and its message has these `words`.
inline void check_mistake(const std::string& text, const std::string& pointer,
                          const std::string& words, const Request& request = {}) {
  const InputError error = error_of(text, request);
  INFO(text << "\n" << error.what());
  CHECK(error.kind() == InputError::Kind::wrong);
  REQUIRE(error.mistakes().size() == 1);
  CHECK(error.mistakes()[0].pointer == pointer);
  CHECK(error.mistakes()[0].detail.contains(words));
}

struct Results {
  std::vector<std::string> order;
  std::map<std::string, std::string> files;
  Report report;
};

inline Results run(const Job& job) {
  Results results;
  Control control;
  results.report = run_job(job, control, [&](const std::string& name, std::string bytes) {
    results.order.push_back(name);
    results.files[name] = std::move(bytes);
  });
  return results;
}

inline Results run(const std::string& text) { return run(read(text)); }

template <class T>
std::vector<T> numbers_in(std::string_view bytes) {
  std::vector<T> numbers(bytes.size() / sizeof(T));
  std::memcpy(numbers.data(), bytes.data(), bytes.size());
  return numbers;
}

template <class T>
std::vector<T> npy_numbers(std::string_view file) {
  const auto header_length = numbers_in<std::uint16_t>(file.substr(8, 2))[0];
  return numbers_in<T>(file.substr(10 + header_length));
}

struct DecodedPng {
  int width = 0;
  int height = 0;
  int bits = 0;
  int color_type = 0;
  std::vector<std::uint8_t> bytes;  ///< As the file has them.

  int level16(std::size_t pixel) const { return bytes[2 * pixel] * 256 + bytes[2 * pixel + 1]; }
};

/// By libspng, which checks every checksum.
DecodedPng decode_png(const std::string& file);

}  // namespace lambert::test
