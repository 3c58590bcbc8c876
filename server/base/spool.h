#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/base/budget.h"
#include "server/base/descriptor.h"

namespace lambert::server {

/// What all the bodies on their way in and the answers on their way out may take together.
struct TransferSpace {
  Budget memory;
  Budget disk;
  std::string folder;  ///< For files that have no name, and so vanish when they are closed.
};

/// An answer under construction: in memory while it is small, and then in a nameless file. So a
/// job of a thousand views takes the memory of one, and a slow reader holds no worker.
class Spool {
 public:
  explicit Spool(TransferSpace& space) : space_(space), memory_(space.memory), disk_(space.disk) {}

  std::uint64_t size() const { return size_; }

  /// In memory, `bytes` is kept as it is, not copied.
  void append(std::string bytes);
  void copy_to(const ByteSink& sink) const;

 private:
  void move_to_disk();
  void reserve_disk(std::uint64_t extra);

  TransferSpace& space_;
  Reservation memory_;
  Reservation disk_;
  std::vector<std::string> pieces_;
  Descriptor file_;
  std::uint64_t size_ = 0;
};

}  // namespace lambert::server
