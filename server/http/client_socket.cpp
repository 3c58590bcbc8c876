#include "server/http/client_socket.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "server/base/bytes.h"
#include "server/base/refusal.h"

namespace lambert::server {
namespace {

constexpr std::size_t input_buffer_size = 64 * kibibyte;
constexpr std::size_t most_gathered_bytes = 8 * kibibyte;
constexpr std::chrono::microseconds time_earned_per_byte{250};  // 4 kB a second.
constexpr std::chrono::seconds longest_linger{2};

/// Up to and including the empty line, or 0 if that has not come yet.
std::size_t head_size(std::string_view bytes) {
  const std::size_t proper = bytes.find("\n\r\n");
  const std::size_t bare = bytes.substr(0, proper).find("\n\n");
  if (bare != std::string_view::npos) return bare + 2;
  return proper == std::string_view::npos ? 0 : proper + 3;
}

}  // namespace

ClientSocket::ClientSocket(int socket, Seconds patience)
    : socket_(socket),
      patience_(std::chrono::ceil<Clock::duration>(patience)),
      input_(input_buffer_size) {}

std::span<char> ClientSocket::await_head() {
  restart_clock();
  if (unread().empty() && !(await(POLLIN) && receive())) return {};
  restart_clock();
  while (true) {
    while (unread().starts_with("\r\n")) begin_ += 2;  // Some clients end a body with one.
    const std::string_view bytes = unread().substr(0, longest_head);
    if (bytes.size() > 1 && (bytes.front() < 'A' || bytes.front() > 'Z')) {
      throw Refusal(Fault::bad_request, "this is not an HTTP request; the server has no TLS");
    }
    allowance_ = head_size(bytes);
    if (bytes.substr(0, allowance_).ends_with("\n\n")) {
      throw Refusal(Fault::bad_request, "the lines of an HTTP request must end with CR LF");
    }
    if (allowance_ > 0) return {input_.data() + begin_, allowance_};
    if (bytes.size() == longest_head) {
      throw Refusal(Fault::head_too_large, "the request's line and headers are over 16 KiB");
    }
    const Clock::time_point deadline = deadline_;
    if (!receive()) break;
    deadline_ = deadline;  // A head earns no time.
  }
  if (timed_out_ && !unread().empty())
    throw Refusal(Fault::too_slow, "the request came too slowly");
  return {};
}

void ClientSocket::restart_clock() {
  deadline_ = Clock::now() + patience_;
  timed_out_ = false;
}

ssize_t ClientSocket::read(char* to, std::size_t size) {
  if (allowance_ == 0 || (unread().empty() && !receive())) return -1;
  const std::size_t count = unread().copy(to, std::min<std::uint64_t>(size, allowance_));
  begin_ += count;
  allowance_ -= count;
  return static_cast<ssize_t>(count);
}

bool ClientSocket::write(std::string_view bytes) {
  bytes_written_ += bytes.size();
  if (output_.size() + bytes.size() > most_gathered_bytes) return send(bytes);
  output_ += bytes;
  return !broken_;
}

bool ClientSocket::has_left() const {
  pollfd watched{socket_, POLLRDHUP, 0};
  return ::poll(&watched, 1, 0) > 0;
}

void ClientSocket::linger() {
  ::shutdown(socket_, SHUT_WR);
  const Clock::time_point end = Clock::now() + std::min<Clock::duration>(longest_linger, patience_);
  do {
    begin_ = end_;
    deadline_ = end;
  } while (Clock::now() < end && receive());
}

bool ClientSocket::receive() {
  end_ -= begin_;
  std::memmove(input_.data(), input_.data() + std::exchange(begin_, 0), end_);
  while (true) {
    const ssize_t got = ::recv(socket_, input_.data() + end_, input_.size() - end_, MSG_DONTWAIT);
    if (got > 0) {
      end_ += got;
      credit(got);
      return true;
    }
    if (got == 0 || errno != EAGAIN || !await(POLLIN)) return false;
  }
}

bool ClientSocket::send(std::string_view more) {
  std::string_view gathered = output_;
  while (!broken_ && gathered.size() + more.size() > 0) {
    std::array<iovec, 2> pieces{{{const_cast<char*>(gathered.data()), gathered.size()},
                                 {const_cast<char*>(more.data()), more.size()}}};
    msghdr message{};
    message.msg_iov = pieces.data();
    message.msg_iovlen = pieces.size();
    const ssize_t sent = ::sendmsg(socket_, &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0) {
      broken_ = errno != EAGAIN || !await(POLLOUT);
      continue;
    }
    const std::size_t of_gathered = std::min<std::size_t>(sent, gathered.size());
    gathered.remove_prefix(of_gathered);
    more.remove_prefix(sent - of_gathered);
    credit(sent);
  }
  output_.clear();
  return !broken_;
}

/// False once the deadline has passed. Otherwise it is worth trying again.
bool ClientSocket::await(short event) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - Clock::now());
  timed_out_ = left.count() <= 0;
  if (timed_out_) return false;
  pollfd watched{socket_, event, 0};
  ::poll(&watched, 1, static_cast<int>(std::min<std::int64_t>(left.count(), 60'000)));
  return true;
}

void ClientSocket::credit(std::size_t bytes) {
  const Clock::duration earned = static_cast<std::int64_t>(bytes) * time_earned_per_byte;
  deadline_ = std::min(deadline_ + earned, Clock::now() + patience_);
}

}  // namespace lambert::server
