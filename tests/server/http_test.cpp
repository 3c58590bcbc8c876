#include <rapidcheck.h>

#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

void small_bodies(Settings& settings) { settings.limits.body_bytes = 100 * kibibyte; }

std::string in_chunks(std::string_view body, std::size_t size) {
  std::ostringstream text;
  for (std::size_t at = 0; at < body.size(); at += size) {
    text << std::hex << body.substr(at, size).size() << "\r\n" << body.substr(at, size) << "\r\n";
  }
  return text.str() + "0\r\n\r\n";
}

/// The status of the problem with which the server answers these bytes and closes.
int refusal_of(const TestServer& server, const std::string& bytes) {
  Client client = server.connect();
  client.send(bytes);
  const Reply reply = client.receive();
  CHECK(json_of(reply)["status"] == reply.status);
  CHECK_FALSE(reply.header("X-Request-Id").empty());
  CHECK(reply.header("Connection") == "close");
  CHECK(client.is_closed());
  return reply.status;
}

TEST_CASE("a connection carries many requests, cut into packets anywhere") {
  const TestServer server;
  Client client = server.connect();
  CHECK(rc::check([&] {
    const Rgb color = *rc::gen::inRange(0, 0x1000000);
    const std::string bytes =
        request_text("POST", "/v1/render", flag_scene(color)) + request_text("HEAD", "/healthz");
    const auto cut = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()));
    client.send(bytes.substr(0, cut));
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    client.send(bytes.substr(cut));
    RC_ASSERT(is_flag(client.receive().body, color));
    RC_ASSERT(client.receive(false).status == 200);
  }));
}

TEST_CASE("a second server cannot share the port") {
  const TestServer first;
  CHECK_THROWS_AS(
      TestServer([&](Settings& settings) { settings.listen = first.server->address().text(); }),
      std::system_error);
}

TEST_CASE("a head is bounded, and what is not HTTP is refused") {
  const TestServer server;
  const std::string large(100'000, 'a');
  CHECK(refusal_of(server, "GET /" + large) == 431);
  CHECK(refusal_of(server, "GET / HTTP/1.1\r\nName: " + large) == 431);
  CHECK(refusal_of(server, request_text("GET", "/", "", Fields(5000, {"A", "b"}))) == 431);
  CHECK(refusal_of(server, request_text("GET", "/" + large.substr(0, 9000))) == 431);
  CHECK(refusal_of(server, "\x16\x03\x01") == 400);
  CHECK(refusal_of(server, "FETCH / HTTP/1.1\r\n\r\n") == 400);
  CHECK(refusal_of(server, "GET / HTTP/1.1\n\n") == 400);
  CHECK(server.connect().post("/" + large.substr(0, 8000), "").status == 404);
  CHECK(server.connect().get("/v1/render").header("Allow") == "POST");
}

TEST_CASE("a body is bounded however it is framed or compressed") {
  const TestServer server(small_bodies);
  const Fields chunked{{"Transfer-Encoding", "chunked"}};
  const Fields compressed{{"Content-Encoding", "deflate"}};
  const auto post = [](std::string_view body, const Fields& headers) {
    return request_text("POST", "/v1/render", body, headers);
  };
  std::string scene = flag_scene(3);
  scene.resize(100 * kibibyte, ' ');
  CHECK(is_flag(server.post("/v1/render", scene).body, 3));
  CHECK(is_flag(server.post("/v1/render", in_chunks(scene, 777), chunked).body, 3));
  CHECK(is_flag(server.post("/v1/render", deflated(scene), compressed).body, 3));

  scene += ' ';
  CHECK(refusal_of(server, post(scene, {})) == 413);
  CHECK(refusal_of(server, post(in_chunks(scene, 777), chunked)) == 413);
  CHECK(refusal_of(server, post(deflated(scene), compressed)) == 413);
  CHECK(refusal_of(server, post(form_body({{"scene", "", scene}}), form_headers())) == 413);
  CHECK(refusal_of(server, post(form_body(std::vector<FormPart>(1001, {"a", "b", ""})),
                                form_headers())) == 413);
  CHECK(refusal_of(server, post("", {{"Content-Length", std::string(30, '9')}})) == 413);
  CHECK(refusal_of(server, post(std::string(100'000, '0'), chunked)) == 400);
  CHECK(refusal_of(server, post("x", {{"Content-Encoding", "br"}})) == 415);
}

TEST_CASE("a broken form is refused") {
  const TestServer server;
  const std::string whole = form_body({{"scene", "", flag_scene(1)}});
  for (const std::string& body :
       {whole.substr(0, whole.size() - 9), std::string("junk"), std::string()}) {
    CHECK(server.post("/v1/render", body, form_headers()).status == 400);
  }
  CHECK(server.post_form("/v1/render", {{"scene", std::string(8000, 'n'), flag_scene(1)}}).status ==
        200);
}

TEST_CASE("the unread body of a request is never taken for the next") {
  const TestServer server;
  const std::string hidden = request_text("POST", "/v1/jobs", flag_scene(1));
  CHECK(refusal_of(server, request_text("POST", "/nowhere", hidden)) == 404);
  CHECK(refusal_of(server, request_text("GET", "/v1/jobs/x", hidden)) == 404);
  CHECK(refusal_of(server, request_text("PUT", "/v1/jobs", hidden)) == 405);
  for (const Fields& framing :
       {Fields{{"Content-Length", "0"}, {"Content-Length", "5"}},
        Fields{{"Content-Length", "0"}, {"Transfer-Encoding", "chunked"}},
        Fields{{"Content-Length", "-0"}}, Fields{{"Transfer-Encoding", "x"}}}) {
    CHECK(refusal_of(server, request_text("POST", "/v1/render", hidden, framing)) == 400);
  }
  CHECK(json_of(server.get("/v1/jobs"))["jobs"].empty());
}

TEST_CASE("a body is invited only if it will be read") {
  const TestServer server(small_bodies);
  const auto head = [](std::size_t length) {
    return request_text("POST", "/v1/render", "",
                        {{"Expect", "100-continue"}, {"Content-Length", std::to_string(length)}});
  };
  CHECK(refusal_of(server, head(mebibyte)) == 413);
  Client client = server.connect();
  client.send(head(flag_scene(4).size()));
  CHECK(client.receive().status == 100);
  client.send(flag_scene(4));
  CHECK(is_flag(client.receive().body, 4));
  CHECK(client.post("/v1/render", "").body.contains("empty"));  // With no length, it has no body.
}

TEST_CASE("answers are neither cut into ranges nor compressed") {
  const TestServer server;
  std::string ranges = "bytes=0-";
  while (ranges.size() < 8000) ranges += ",0-";
  const Reply reply =
      server.get("/v1/limits", {{"rAnge", ranges}, {"Accept-Encoding", "br, gzip"}});
  CHECK(reply.status == 200);
  CHECK(reply.body == server.get("/v1/limits").body);
}

TEST_CASE("a caller's request id is repeated if it is a plain word") {
  const TestServer server;
  CHECK(server.get("/", {{"X-Request-Id", "abc-1"}}).header("X-Request-Id") == "abc-1");
  CHECK_FALSE(server.get("/", {{"X-Request-Id", "a%0d%0aEvil: 1"}})
                  .header("X-Request-Id")
                  .contains("Evil"));
}

TEST_CASE("idle and dripping clients are dropped") {
  const TestServer server([](Settings& settings) { settings.client_timeout = 0.2; });
  const std::string start =
      GENERATE(std::string("GET / HTTP/1.1\r\nName: "),
               request_text("POST", "/v1/render", "", {{"Content-Length", "99999"}}));
  Client idle = server.connect();
  Client dripping = server.connect();
  dripping.send(start);
  CHECK(eventually([&] { return !dripping.send("x"); }));
  CHECK(dripping.receive().status == 408);
  CHECK(idle.is_closed());
}

TEST_CASE("at the limit on connections the idlest makes way, and probes are always answered") {
  const TestServer server([](Settings& settings) { settings.max_connections = 8; });
  Client idle = server.connect();
  const std::string job = idle.post("/v1/jobs", endless_scene()).header("Location");
  std::vector<Client> waiters;
  for (int i = 0; i < 7; ++i) {
    waiters.emplace_back(server.connect()).send(request_text("GET", job + "?wait=60"));
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(300));  // For all of them to be read.
  Client last = server.connect();
  CHECK(idle.is_closed());
  CHECK(eventually([&] { return last.get("/v1/limits").status == 429; }));
  CHECK(last.get("/healthz").status == 200);

  waiters.pop_back();
  CHECK(eventually([&] { return last.post(job + "/cancel", "").status == 200; }));
  for (Client& waiter : waiters) CHECK(waiter.receive().word("status") == "cancelled");
}

}  // namespace
}  // namespace lambert::testing
