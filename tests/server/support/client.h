#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/descriptor.h"
#include "server/http/message.h"

namespace lambert::testing {

using server::Fields;

struct Reply {
  int status = 0;
  Fields headers;
  std::string body;

  /// Empty if there is none.
  std::string header(std::string_view name) const;
  /// The first string that a key of that name has in a JSON body. Empty if there is none.
  std::string word(const std::string& key) const;
};

/// The connection failed, or ended before the whole of an answer.
struct ConnectionLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One connection to a port of 127.0.0.1, on which anything may be sent.
class Client {
 public:
  explicit Client(int port);

  Reply ask(const std::string& method, const std::string& target, std::string_view body = "",
            const Fields& headers = {});
  Reply get(const std::string& target, const Fields& headers = {}) {
    return ask("GET", target, "", headers);
  }
  Reply post(const std::string& target, std::string_view body, const Fields& headers = {}) {
    return ask("POST", target, body, headers);
  }

  /// False if the server has stopped listening.
  bool send(std::string_view bytes) const;
  Reply receive(bool has_body = true);
  /// Waits for the server's next move: true if it closes, and false if it sends more.
  bool is_closed();

 private:
  bool fill();
  std::string take(std::size_t size);
  std::string take_line();

  server::Descriptor socket_;
  std::string unread_;
};

/// `Host` and `Content-Length` are added unless they are given.
std::string request_text(const std::string& method, const std::string& target,
                         std::string_view body = "", const Fields& headers = {});

struct FormPart {
  std::string field;
  std::string file_name;
  std::string bytes;
};

std::string form_body(const std::vector<FormPart>& parts);
Fields form_headers();

/// The value of a series in the text of /metrics, or 0.
double metric(const std::string& metrics, const std::string& series);

}  // namespace lambert::testing
