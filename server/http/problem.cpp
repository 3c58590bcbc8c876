#include "server/http/problem.h"

#include "server/http/documents.h"

namespace lambert::server {

std::string_view title_of(Fault fault) {
  switch (fault) {
    case Fault::bad_request:
      return "Bad Request";
    case Fault::unauthorized:
      return "Unauthorized";
    case Fault::forbidden:
      return "Forbidden";
    case Fault::not_found:
      return "Not Found";
    case Fault::wrong_method:
      return "Method Not Allowed";
    case Fault::too_slow:
      return "Request Timeout";
    case Fault::conflict:
      return "Conflict";
    case Fault::too_large:
      return "Content Too Large";
    case Fault::unsupported_encoding:
      return "Unsupported Media Type";
    case Fault::wrong_scene:
      return "Unprocessable Content";
    case Fault::busy:
      return "Too Many Requests";
    case Fault::head_too_large:
      return "Request Header Fields Too Large";
    case Fault::caller_left:
      return "Client Closed Request";
    case Fault::unavailable:
      return "Service Unavailable";
    case Fault::timed_out:
      return "Gateway Timeout";
    case Fault::store_full:
      return "Insufficient Storage";
    case Fault::internal:
      break;
  }
  return "Internal Server Error";
}

HttpResponse problem_response(const Failure& failure) {
  HttpResponse response{static_cast<int>(failure.fault), "application/problem+json",
                        problem_document(failure)};
  response.cause = failure.cause;
  if (failure.fault == Fault::busy || failure.fault == Fault::unavailable) {
    response.headers.emplace_back("Retry-After", "1");
  } else if (failure.fault == Fault::unauthorized) {
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  }
  return response;
}

std::string problem_message(const Failure& failure, const std::string& request_id) {
  HttpResponse response = problem_response(failure);
  response.headers.insert(response.headers.end(),
                          {{"Connection", "close"},
                           {"Content-Length", std::to_string(response.body.size())},
                           {"Content-Type", response.content_type},
                           {"X-Request-Id", request_id}});
  std::string message = "HTTP/1.1 " + std::to_string(response.status) + " ";
  message += title_of(failure.fault);
  for (const auto& [name, value] : response.headers) {
    message.append("\r\n").append(name).append(": ").append(value);
  }
  return message + "\r\n\r\n" + response.body;
}

}  // namespace lambert::server
