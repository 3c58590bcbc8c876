#include "server/http/protocol.h"

#include <httplib.h>

#include "api/wording.h"
#include "server/base/digest.h"
#include "server/http/body_builder.h"
#include "server/http/client_socket.h"
#include "server/http/problem.h"

namespace lambert::server {
namespace {

/// How much may be read without any of it reaching the body: a chunk's size, a part's headers.
constexpr std::uint64_t most_framing_bytes = 64 * kibibyte;

/// A ClientSocket as cpp-httplib wants it.
class SocketStream : public httplib::Stream {
 public:
  explicit SocketStream(ClientSocket& client) : client_(client) {}

  using httplib::Stream::write;
  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* to, std::size_t size) override { return client_.read(to, size); }
  ssize_t write(const char* from, std::size_t size) override {
    return client_.write({from, size}) ? static_cast<ssize_t>(size) : -1;
  }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  /// It would answer 500 on any socket whose number is too large for select().
  socket_t socket() const override { return INVALID_SOCKET; }

 private:
  ClientSocket& client_;
};

/// Ranges multiply an answer's size, and are parsed with std::regex before any handler can object.
/// A server may ignore them, so the header gets another name.
void disarm_range_header(std::span<char> head) {
  constexpr std::string_view line_start = "\nrange:";
  const std::string_view text(head.data(), head.size());
  for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    if (equal_ignoring_case(text.substr(at, line_start.size()), line_start)) head[at + 1] = '_';
  }
}

/// A server that never listens: it is handed one request at a time.
class Library : public httplib::Server {
 public:
  explicit Library(Seconds client_timeout);

  /// process_request gained the addresses as arguments in version 0.18.
  template <class Self>
  static bool process(Self& self, httplib::Stream& stream, bool& last,
                      const std::function<void(httplib::Request&)>& on_head) {
    if constexpr (requires { self.process_request(stream, false, last, on_head); }) {
      return self.process_request(stream, false, last, on_head);
    } else {
      return self.process_request(stream, "", 0, "", 0, false, last, on_head);
    }
  }
};

/// One request and its answer.
class Turn {
 public:
  /// How cpp-httplib's handlers find it: each connection has a thread of its own.
  static inline thread_local Turn* current = nullptr;

  Turn(const HttpSettings& settings, Connection& connection, ClientSocket& client)
      : settings_(settings), connection_(connection), client_(client) {
    current = this;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { current = nullptr; }

  /// False if the connection is to close.
  bool take(Library& library, const std::string& remote) {
    std::span<char> head;
    std::optional<Failure> refusal;
    try {
      head = client_.await_head();
      if (head.empty()) return false;
    } catch (const Refusal&) {
      refusal = failure_of(std::current_exception());
    }
    const auto start = std::chrono::steady_clock::now();
    const std::uint64_t written_before = client_.bytes_written();
    exchange_.id = random_hex(8);
    exchange_.remote = remote;

    const bool go_on = refusal ? refuse(*refusal) : run_library(library, head);
    const bool sent = client_.flush();

    exchange_.bytes_sent = client_.bytes_written() - written_before;
    exchange_.seconds = Seconds(std::chrono::steady_clock::now() - start).count();
    settings_.record(exchange_);
    if (sent && !request_is_read_) client_.linger();
    return go_on && sent && request_is_read_;
  }

  void answer(const httplib::Request& from, httplib::Response& to,
              const httplib::ContentReader* reader) {
    HttpResponse response;
    try {
      const bool is_form = from.is_multipart_form_data();
      const Framing framing = Framing::of(request_, is_form);
      request_is_read_ = !framing.has_body();
      request_.read_body = [&] { return read_body(framing, is_form, reader); };
      request_.caller_has_left = [&] { return client_.has_left(); };
      connection_.begin_work();
      response = settings_.answer(request_);
    } catch (...) {
      response = problem_response(failure_of(std::current_exception()));
    }
    respond(std::move(response), to);
  }

  /// For what cpp-httplib refuses before any handler, and with no body.
  void explain_refusal(httplib::Response& to) {
    const Failure failure =
        to.status == 414 ? Failure{Fault::head_too_large, "the request's address is too long"}
                         : Failure{Fault::bad_request, "this is not a valid HTTP/1.1 request"};
    respond(problem_response(failure), to);
  }

  void finish_headers(httplib::Response& to) const {
    to.headers.erase("Accept-Ranges");
    if (to.status == 204 || to.status == 304) to.headers.erase("Content-Length");
    if (request_is_read_) return;
    // What is left of the body would be taken for the next request.
    to.headers.erase("Keep-Alive");
    if (!to.has_header("Connection")) to.set_header("Connection", "close");
  }

  bool is_answered() const { return exchange_.status != 0; }

 private:
  bool refuse(const Failure& failure) {
    exchange_.status = static_cast<int>(failure.fault);
    client_.restart_clock();
    client_.write(problem_message(failure, exchange_.id));
    return false;
  }

  bool run_library(Library& library, std::span<char> head) {
    disarm_range_header(head);
    SocketStream stream(client_);
    bool last = false;
    const bool whole =
        Library::process(library, stream, last, [&](httplib::Request& from) { adopt(from); });
    return whole && !last;
  }

  void adopt(httplib::Request& from) {
    const std::string callers_id = from.get_header_value("X-Request-Id");
    if (is_plain_word(callers_id)) exchange_.id = callers_id;
    request_.method = exchange_.method = from.method;
    request_.path = exchange_.path = std::exchange(from.path, "/");  // Keeps it from std::regex.
    request_.query.assign(from.params.begin(), from.params.end());
    request_.headers.assign(from.headers.begin(), from.headers.end());
    // Left to itself it would invite bodies that are then refused, and compress answers slowly.
    from.headers.erase("Expect");
    from.headers.erase("Accept-Encoding");
  }

  Body read_body(const Framing& framing, bool is_form, const httplib::ContentReader* reader) {
    BodyBuilder body(framing, is_form, settings_.body_limit, *settings_.body_memory);
    if (!framing.has_body() || reader == nullptr) return body.finish();

    connection_.await_client();
    client_.restart_clock();
    if (equal_ignoring_case(request_.header("Expect").value_or(""), "100-continue")) {
      client_.write("HTTP/1.1 100 Continue\r\n\r\n");
      client_.flush();
    }
    const auto append = [&](const char* bytes, std::size_t size) {
      body.append({bytes, size});
      if (size > 0) client_.allow(most_framing_bytes);
      return true;
    };
    const auto begin_part = [&](const httplib::MultipartFormData& part) {
      body.begin_part(part.name, part.filename);
      client_.allow(most_framing_bytes);
      return true;
    };
    client_.allow(most_framing_bytes);
    const bool whole = is_form ? (*reader)(begin_part, append) : (*reader)(append);
    connection_.begin_work();

    if (!whole && client_.timed_out()) throw Refusal(Fault::too_slow, "the body came too slowly");
    if (!whole) throw Refusal(Fault::bad_request, "the body is cut short or wrongly encoded");
    // It takes some broken chunks for the last one, so nothing after chunks is trusted.
    request_is_read_ = !framing.is_chunked;
    return body.finish();
  }

  void respond(HttpResponse response, httplib::Response& to) {
    exchange_.status = to.status = response.status;
    exchange_.route = response.route;
    exchange_.cause = response.cause;
    to.set_header("X-Request-Id", exchange_.id);
    to.set_header("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) to.set_header(name, value);
    client_.restart_clock();

    if (response.stream_size > 0) {
      to.set_content_provider(
          response.stream_size, response.content_type,
          [this, stream = response.stream](auto, auto, httplib::DataSink& sink) {
            return send_stream(stream, sink);
          });
    } else if (!response.content_type.empty()) {
      to.set_header("Content-Type", response.content_type);
      to.body = std::move(response.body);
    }
  }

  bool send_stream(const ByteSource& stream, httplib::DataSink& sink) {
    try {
      stream([&](std::string_view bytes) {
        if (!sink.write(bytes.data(), bytes.size())) throw Refusal(Fault::caller_left, "");
      });
      return true;
    } catch (...) {
      const Failure failure = failure_of(std::current_exception());
      exchange_.status = static_cast<int>(failure.fault);
      exchange_.cause = failure.cause;
      return false;
    }
  }

  const HttpSettings& settings_;
  Connection& connection_;
  ClientSocket& client_;
  HttpRequest request_;
  Exchange exchange_;
  bool request_is_read_ = false;
};

Library::Library(Seconds client_timeout) {
  svr_sock_ = 0;  // It takes an invalid one to mean that it has stopped, and cuts answers short.
  set_keep_alive_timeout(static_cast<time_t>(client_timeout.count()));
  set_keep_alive_max_count(std::numeric_limits<int>::max());

  using httplib::Request;
  using httplib::Response;
  // Only a handler with a ContentReader keeps it from reading a whole body by itself.
  Post("/", [](const Request& from, Response& to, const httplib::ContentReader& reader) {
    Turn::current->answer(from, to, &reader);
  });
  set_pre_routing_handler([](const Request& from, Response& to) {
    if (from.method == "POST") return HandlerResponse::Unhandled;
    Turn::current->answer(from, to, nullptr);
    return HandlerResponse::Handled;
  });
  set_error_handler(HandlerWithResponse([](const Request&, Response& to) {
    if (Turn::current->is_answered()) return HandlerResponse::Unhandled;
    Turn::current->explain_refusal(to);
    return HandlerResponse::Handled;
  }));
  set_exception_handler(
      [](const Request&, Response& to, const std::exception_ptr&) { to.status = 500; });
  set_post_routing_handler([](const Request&, Response& to) { Turn::current->finish_headers(to); });
}

}  // namespace

std::function<void(Connection&)> speak_http(const HttpSettings& settings) {
  return [settings,
          library = std::make_shared<Library>(settings.client_timeout)](Connection& connection) {
    ClientSocket client(connection.socket(), settings.client_timeout);
    const std::string remote = Address::remote_of(connection.socket()).host;
    while (connection.await_client() && Turn(settings, connection, client).take(*library, remote)) {
    }
  };
}

int probe(const Address& address, const std::string& path, Seconds patience) {
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(patience);
  httplib::Client client(address.host, address.port);
  client.set_connection_timeout(timeout);
  client.set_read_timeout(timeout);
  const httplib::Result result = client.Get(path);
  if (!result) throw std::runtime_error("no server answers at " + address.text());
  return result->status;
}

}  // namespace lambert::server
