#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "renderer/base/buffer.h"
#include "server/base/ticker.h"

namespace lambert::server {

/// Buffered reading and writing on a client's socket, which no client can make long or large.
///
/// Each read counts against an allowance. Time runs out for a client that falls `patience` behind a
/// modest rate, so a dripping one is dropped as surely as a silent one.
class ClientSocket {
 public:
  static constexpr std::size_t longest_head = std::size_t{16} * 1024;

  ClientSocket(int socket, Seconds patience);

  /// Waits for the whole of a request's line and headers, and allows just those to be read. They
  /// may be edited first. Empty if the client has no more to ask. Throws Refusal.
  std::span<char> await_head();

  void allow(std::uint64_t bytes) { allowance_ = bytes; }
  /// Gives the client its full time again: the delay so far was the server's.
  void restart_clock();
  bool timed_out() const { return timed_out_; }

  /// At least one byte, or −1.
  ssize_t read(char* to, std::size_t size);
  /// Small writes are gathered, so that a head and its body leave in one packet.
  bool write(std::string_view bytes);
  bool flush() { return send({}); }
  std::uint64_t bytes_written() const { return bytes_written_; }

  bool has_left() const;
  /// To close a socket with unread bytes resets it, and the client may lose its answer. This reads
  /// and discards them for a moment.
  void linger();

 private:
  using Clock = std::chrono::steady_clock;

  std::string_view unread() const { return {input_.data() + begin_, end_ - begin_}; }
  bool receive();
  bool send(std::string_view more);
  bool await(short event);
  void credit(std::size_t bytes);

  const int socket_;
  const Clock::duration patience_;
  Clock::time_point deadline_;
  bool timed_out_ = false;
  bool broken_ = false;

  Buffer<char> input_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::uint64_t allowance_ = 0;

  std::string output_;
  std::uint64_t bytes_written_ = 0;
};

}  // namespace lambert::server
