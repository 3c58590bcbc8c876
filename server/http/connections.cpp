#include "server/http/connections.h"

#include <pthread.h>
#include <sys/socket.h>

#include <algorithm>

namespace lambert::server {
namespace {

/// cpp-httplib matches a form's headers with std::regex, which recurses for each character.
constexpr std::size_t connection_stack_bytes = 16 * mebibyte;

bool start_detached_thread(void* (*run)(void*), void* argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, connection_stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_t thread{};
  const bool started = pthread_create(&thread, &attributes, run, argument) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

bool Connection::await_client() {
  if (waiting_since_.exchange(Clock::now()) == busy) --all_.busy_count_;
  return !all_.closing_;
}

void Connection::begin_work() {
  if (waiting_since_.exchange(busy) != busy) ++all_.busy_count_;
}

void Connection::cut() {
  is_cut_ = true;
  ::shutdown(socket(), SHUT_RDWR);
}

bool Connections::adopt(Descriptor& socket) {
  const std::scoped_lock lock(mutex_);
  if (open_.size() >= limit_ && !make_room()) return false;
  Connection& connection = open_.emplace_back(*this, std::move(socket));
  if (start_detached_thread(run_thread, &connection)) return true;

  // The system has no more threads. One is freed for the next client.
  socket = std::move(connection.socket_);
  open_.pop_back();
  make_room();
  return false;
}

bool Connections::make_room() {
  const auto waiting_since = [](const Connection& each) {
    return each.is_cut_ ? Connection::busy : each.waiting_since_.load();
  };
  const auto idlest = std::ranges::min_element(open_, {}, waiting_since);
  if (idlest == open_.end() || waiting_since(*idlest) == Connection::busy) return false;
  idlest->cut();
  return true;
}

void* Connections::run_thread(void* connection) {
  Connection& mine = *static_cast<Connection*>(connection);
  Connections& all = mine.all_;
  try {
    all.serve_(mine);
  } catch (...) {  // NOLINT(bugprone-empty-catch): it ends this connection, and nothing else.
  }
  mine.await_client();
  const std::scoped_lock lock(all.mutex_);
  all.open_.remove_if([&](const Connection& each) { return &each == &mine; });
  all.closed_.notify_all();
  return nullptr;
}

void Connections::close(Seconds patience) {
  const auto none_left = [&] { return open_.empty(); };
  std::unique_lock lock(mutex_);
  closing_ = true;
  for (Connection& each : open_) {
    if (each.waiting_since_.load() != Connection::busy) each.cut();
  }
  closed_.wait_for(lock, patience, none_left);
  for (Connection& each : open_) each.cut();
  closed_.wait(lock, none_left);
}

std::size_t Connections::count() const {
  const std::scoped_lock lock(mutex_);
  return open_.size();
}

}  // namespace lambert::server
