#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "server/base/bytes.h"

namespace lambert::server {

/// Throws std::system_error for `errno`.
[[noreturn]] void throw_system_error(const std::string& what);

/// With any that lead to it, unless it is there. Only its owner may enter a new one.
void make_private_folder(const std::string& path);

/// An open file or socket, which closes when this is destroyed. Failures are std::system_errors.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  /// With the flags of open(2). By default a file that it makes is for its owner alone.
  Descriptor(const std::string& path, int flags, unsigned mode = 0600);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

  void write(std::string_view bytes) const;
  void copy_to(const ByteSink& sink, std::uint64_t offset, std::uint64_t size) const;
  /// Returns once what was written would survive a power cut.
  void sync() const;

 private:
  int number_ = -1;
};

}  // namespace lambert::server
