#include "server/jobs/redis/client.h"

#include <algorithm>

namespace lambert::server::redis {
namespace {

Answer last_of(std::vector<Answer> answers) {
  for (const Answer& answer : answers) answer.throw_if_error();
  return std::move(answers.back());
}

}  // namespace

Client::Client(Url url) : url_(std::move(url)) {
  script_digest_ = ask({"SCRIPT", "LOAD", std::string(script_text())}).text;
}

Answer Client::send(std::span<const Command> commands) { return last_of(exchange(commands)); }

Answer Client::run(const std::string& name, const Arguments& arguments,
                   std::vector<Command> before) {
  Command& call = before.emplace_back(Command{"EVALSHA", script_digest_, "0", name});
  for (const auto& [key, value] : arguments) {
    call.push_back(key);
    call.push_back(value);
  }
  std::vector<Answer> answers = exchange(before);
  if (answers.back().kind == Answer::Kind::error && answers.back().text.starts_with("NOSCRIPT")) {
    // Redis forgets scripts when it restarts.
    const std::vector<Command> again{{"SCRIPT", "LOAD", std::string(script_text())}, call};
    answers.back() = send(again);
  }
  return last_of(std::move(answers));
}

void Client::block(const Command& command, const std::stop_token& stop) {
  std::unique_ptr<Connection> connection = borrow();
  try {
    const std::stop_callback interrupt(stop, [&] { connection->cut(); });
    connection->ask(command);
  } catch (const Away&) {
    if (stop.stop_requested()) return;
    throw;
  }
  give_back(std::move(connection));
}

std::vector<Answer> Client::exchange(std::span<const Command> commands) {
  const Permits::Held permit = permits_.take(Connection::patience);
  if (!permit) throw Away("every connection to " + url_.text() + " waits for an answer");
  std::unique_ptr<Connection> connection = borrow();
  std::vector<Answer> answers = connection->exchange(commands);
  // After a failover, only a new connection finds the new primary.
  const bool is_fine = !std::ranges::contains(answers, Answer::Kind::error, &Answer::kind);
  if (is_fine) give_back(std::move(connection));
  return answers;
}

std::unique_ptr<Connection> Client::borrow() {
  for (const std::scoped_lock lock(mutex_); !idle_.empty();) {
    std::unique_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    if (connection->is_sound()) return connection;
  }
  return std::make_unique<Connection>(url_);
}

void Client::give_back(std::unique_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(connection));
}

}  // namespace lambert::server::redis
