#include "tests/server/support/client.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace lambert::testing {

std::string Reply::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Fields::value_type::first);
  return found == headers.end() ? "" : found->second;
}

std::string Reply::word(const std::string& key) const {
  const std::string lead = "\"" + key + "\":\"";
  const std::size_t at = body.find(lead);
  if (at == std::string::npos) return "";
  const std::size_t start = at + lead.size();
  return body.substr(start, body.find('"', start) - start);
}

Client::Client(int port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const int on = 1;
  const timeval patience{120, 0};
  setsockopt(socket_.number(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_.number(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket_.number(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  if (::connect(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) !=
      0) {
    throw ConnectionLost("cannot connect");
  }
}

Reply Client::ask(const std::string& method, const std::string& target, std::string_view body,
                  const Fields& headers) {
  send(request_text(method, target, body, headers));  // A refusal may come before its end.
  return receive(method != "HEAD");
}

bool Client::send(std::string_view bytes) const {
  return ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
}

Reply Client::receive(bool has_body) {
  Reply reply;
  reply.status = std::stoi(take_line().substr(std::string_view("HTTP/1.1 ").size()));
  for (std::string line = take_line(); !line.empty(); line = take_line()) {
    const std::size_t colon = line.find(": ");
    reply.headers.emplace_back(line.substr(0, colon), line.substr(colon + 2));
  }
  if (!has_body || reply.status == 100 || reply.status == 204) return reply;

  if (reply.header("Transfer-Encoding") == "chunked") {
    for (std::size_t size = 1; size > 0; take_line()) {
      size = std::stoul(take_line(), nullptr, 16);
      reply.body += take(size);
    }
  } else if (const std::string length = reply.header("Content-Length"); !length.empty()) {
    reply.body = take(std::stoul(length));
  } else {
    while (fill()) {
    }
    reply.body = take(unread_.size());
  }
  return reply;
}

bool Client::is_closed() { return unread_.empty() && !fill(); }

bool Client::fill() {
  std::array<char, 65536> piece;
  const ssize_t got = ::recv(socket_.number(), piece.data(), piece.size(), 0);
  if (got < 0 && errno == EAGAIN) throw std::runtime_error("the server neither answers nor closes");
  if (got > 0) unread_.append(piece.data(), got);
  return got > 0;
}

std::string Client::take(std::size_t size) {
  unread_.reserve(size);
  while (unread_.size() < size) {
    if (!fill()) throw ConnectionLost("the answer is cut short");
  }
  std::string taken = std::exchange(unread_, unread_.substr(size));
  taken.resize(size);
  return taken;
}

std::string Client::take_line() {
  while (!unread_.contains("\r\n")) {
    if (!fill()) throw ConnectionLost("the answer is cut short");
  }
  std::string line = unread_.substr(0, unread_.find("\r\n"));
  unread_.erase(0, line.size() + 2);
  return line;
}

std::string request_text(const std::string& method, const std::string& target,
                         std::string_view body, const Fields& headers) {
  const auto lacks = [&](std::string_view name) {
    return !std::ranges::contains(headers, name, &Fields::value_type::first);
  };
  std::string text = method + " " + target + " HTTP/1.1\r\n";
  for (const auto& [name, value] : headers) text.append(name).append(": ").append(value + "\r\n");
  if (lacks("Host")) text += "Host: localhost\r\n";
  if (!body.empty() && lacks("Content-Length") && lacks("Transfer-Encoding")) {
    text += "Content-Length: " + std::to_string(body.size()) + "\r\n";
  }
  return text.append("\r\n").append(body);
}

std::string form_body(const std::vector<FormPart>& parts) {
  std::string body;
  for (const FormPart& part : parts) {
    body += "--7d1f\r\nContent-Disposition: form-data; name=\"" + part.field + "\"";
    if (!part.file_name.empty()) body += "; filename=\"" + part.file_name + "\"";
    body += "\r\n\r\n" + part.bytes + "\r\n";
  }
  return body + "--7d1f--\r\n";
}

Fields form_headers() { return {{"Content-Type", "multipart/form-data; boundary=7d1f"}}; }

double metric(const std::string& metrics, const std::string& series) {
  const std::size_t at = metrics.find("\n" + series + " ");
  return at == std::string::npos ? 0 : std::stod(metrics.substr(at + series.size() + 2, 30));
}

}  // namespace lambert::testing
