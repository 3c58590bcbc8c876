#include "server/jobs/redis/connection.h"

#include <hiredis/hiredis.h>
#include <poll.h>
#include <sys/socket.h>

#include <charconv>

#include "server/jobs/refusals.h"

namespace lambert::server::redis {
namespace {

constexpr timeval time_to_connect{2, 0};

Answer answer_from(const redisReply& reply) {
  if (reply.type == REDIS_REPLY_NIL) return {};
  Answer answer{
      reply.type == REDIS_REPLY_ERROR ? Answer::Kind::error : Answer::Kind::value, {}, {}};
  if (reply.type == REDIS_REPLY_INTEGER) answer.text = std::to_string(reply.integer);
  if (reply.str != nullptr) answer.text.assign(reply.str, reply.len);
  for (const redisReply* item : std::span(reply.element, reply.elements)) {
    answer.items.push_back(answer_from(*item));
  }
  return answer;
}

}  // namespace

double Answer::number() const {
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

const Answer& Answer::operator[](std::string_view name) const {
  static const Answer none;
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
    if (items[i].text == name) return items[i + 1];
  }
  return none;
}

void Answer::throw_if_error() const {
  if (kind != Kind::error) return;
  if (text.starts_with("OOM")) throw store_is_full("Redis is full");
  if (text.starts_with("NOAUTH")) {
    throw LoginRefused("Redis needs a password, as in redis://:PASSWORD@HOST");
  }
  for (const char* passing : {"LOADING", "BUSY", "READONLY", "MASTERDOWN", "MISCONF", "NOREPLICAS",
                              "UNBLOCKED", "ERR max number of clients"}) {
    if (text.starts_with(passing)) throw Away("Redis says: " + text);
  }
  throw std::runtime_error("Redis says: " + text);
}

Connection::Connection(const Url& url)
    : address_(url.text()),
      context_(redisConnectWithTimeout(url.host.c_str(), url.port, time_to_connect), redisFree) {
  if (!context_) throw std::bad_alloc();
  if (context_->err != 0) give_up();
  redisSetTimeout(context_.get(), {static_cast<time_t>(patience.count()), 0});
  redisEnableKeepAlive(context_.get());

  if (!url.user.empty() || !url.password.empty()) {
    const Command login{"AUTH", url.user.empty() ? "default" : url.user, url.password};
    // Redis's own words are left out, since an error may quote the command.
    if (exchange({&login, 1}).front().kind == Answer::Kind::error) {
      throw LoginRefused(address_ + " refuses the user or the password");
    }
  }
  if (url.database != 0) ask({"SELECT", std::to_string(url.database)});
}

std::vector<Answer> Connection::exchange(std::span<const Command> commands) {
  for (const Command& command : commands) {
    std::vector<const char*> words;
    std::vector<std::size_t> sizes;
    for (const std::string& word : command) {
      words.push_back(word.data());
      sizes.push_back(word.size());
    }
    const int count = static_cast<int>(words.size());
    if (redisAppendCommandArgv(context_.get(), count, words.data(), sizes.data()) != REDIS_OK) {
      give_up();
    }
  }
  std::vector<Answer> answers(commands.size());
  for (Answer& answer : answers) answer = receive();
  return answers;
}

Answer Connection::ask(const Command& command) {
  Answer answer = std::move(exchange({&command, 1}).front());
  answer.throw_if_error();
  return answer;
}

Answer Connection::listen() {
  redisSetTimeout(context_.get(), {0, 0});
  return receive();
}

bool Connection::is_sound() const {
  pollfd socket{context_->fd, POLLIN, 0};
  return context_->err == 0 && ::poll(&socket, 1, 0) == 0;
}

void Connection::cut() const { ::shutdown(context_->fd, SHUT_RDWR); }

Answer Connection::receive() {
  void* raw = nullptr;
  if (redisGetReply(context_.get(), &raw) != REDIS_OK || raw == nullptr) give_up();
  const std::unique_ptr<void, void (*)(void*)> reply(raw, freeReplyObject);
  return answer_from(*static_cast<const redisReply*>(raw));
}

void Connection::give_up() const {
  throw Away("no answer from " + address_ + ": " + context_->errstr);
}

}  // namespace lambert::server::redis
