#include <fnmatch.h>

#include <algorithm>

#include "server/http/documents.h"
#include "server/routes/router.h"
#include "tests/catch.h"
#include "tests/server/test_server.h"

namespace lambert::testing {
namespace {

const Json& openapi() {
  static const Json document = Json::parse(server::openapi_document());
  return document;
}

const Json& resolved(const Json& node) {
  const std::string pointer = node.value("$ref", "#").substr(1);
  return (pointer.empty() ? node : openapi()).at(Json::json_pointer(pointer));
}

bool has_type(const Json& value, const Json& type) {
  if (type.is_array()) return std::ranges::any_of(type, std::bind_front(has_type, value));
  return type == "integer" ? value.is_number_integer() : type == value.type_name();
}

bool fits(const Json& value, const Json& reference);

bool members_fit(const Json& object, const Json& schema) {
  for (const Json& key : schema.value("required", Json::array())) {
    if (!object.contains(key)) return false;
  }
  const Json properties = schema.value("properties", Json::object());
  const Json others = schema.value("additionalProperties", Json::object());
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (!fits(member.value(), properties.value(member.key(), others))) return false;
  }
  return true;
}

/// Knows the part of JSON Schema that the document's answers use.
bool fits(const Json& value, const Json& reference) {
  if (reference.is_boolean()) return reference.get<bool>();
  const Json& schema = resolved(reference);
  const auto any_in = [&](const char* key, auto matches) {
    return !schema.contains(key) || std::ranges::any_of(schema[key], matches);
  };
  const auto item_fits = [&](const Json& item) {
    return fits(item, schema.value("items", Json(true)));
  };
  return (!schema.contains("type") || has_type(value, schema["type"])) &&
         value == schema.value("const", value) &&
         any_in("enum", [&](const Json& word) { return word == value; }) &&
         any_in("anyOf", [&](const Json& other) { return fits(value, other); }) &&
         (!value.is_array() || std::ranges::all_of(value, item_fits)) &&
         (!value.is_object() || members_fit(value, schema));
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(c));
  return text;
}

/// That of the longest path in the document that matches.
const Json* operation_for(const std::string& method, const std::string& path) {
  const Json* found = nullptr;
  const Json& paths = openapi()["paths"];
  for (auto each = paths.begin(); each != paths.end(); ++each) {
    std::string pattern = each.key();
    for (auto at = pattern.find('{'); at != std::string::npos; at = pattern.find('{')) {
      pattern.replace(at, pattern.find('}') - at + 1, "*");
    }
    if (fnmatch(pattern.c_str(), path.c_str(), 0) == 0 && each->contains(method)) {
      found = &each->at(method);
    }
  }
  return found;
}

TEST_CASE("the OpenAPI document has exactly the server's routes") {
  std::set<std::string> documented;
  const Json& paths = openapi()["paths"];
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    for (const auto& method : path->items()) documented.insert(method.key() + " " + path.key());
  }
  std::set<std::string> served;
  for (const server::Route& route : server::all_routes()) {
    served.insert(lower_case(std::string(route.method)) + " " + std::string(route.pattern));
  }
  CHECK(documented == served);
  CHECK(json_of(TestServer().get("/openapi.json"))["info"]["version"] == LAMBERT_VERSION);
}

TEST_CASE("every route answers as documented, and needs a key exactly where that says so") {
  const TestServer server([](Settings& settings) { settings.api_keys = {"secret"}; });
  for (const server::Route& route : server::all_routes()) {
    const std::string method(route.method);
    const std::string path(route.pattern);
    CAPTURE(method, path);
    const bool is_open = openapi()["paths"][path][lower_case(method)].contains("security");
    const int when_open = path.ends_with("{name}") ? 404 : 200;  // No file has that name.
    CHECK(server.ask(method, path).status == (is_open ? when_open : 401));
    CHECK(server.ask(method, path, "", {{"Authorization", "Bearer secret"}}).status != 401);
  }
}

TEST_CASE("an answer that departs from the document is noticed") {
  Reply reply = TestServer().get("/v1/jobs");
  for (const char* body : {R"({"jobs":[]})", R"({"jobs":[{}],"next":null})",
                           R"({"jobs":[],"next":1})", R"({"jobs":[],"next":null,"more":1})"}) {
    reply.body = body;
    CHECK_FALSE(departure_from_openapi("GET", "/v1/jobs", reply).empty());
  }
}

}  // namespace

std::string departure_from_openapi(const std::string& method, const std::string& target,
                                   const Reply& reply) {
  if (reply.header("X-Request-Id").empty()) return "no X-Request-Id";
  const Json* operation = operation_for(lower_case(method), target.substr(0, target.find('?')));
  if (operation == nullptr) return "no such operation";
  const Json& responses = operation->at("responses");
  if (!responses.contains(std::to_string(reply.status))) return "no such status";

  const Json& response = resolved(responses[std::to_string(reply.status)]);
  const Json headers = response.value("headers", Json::object());
  for (const auto& header : headers.items()) {
    if (reply.header(header.key()).empty()) return "no " + header.key();
  }
  if (!response.contains("content")) return reply.body.empty() ? "" : "a body";
  const std::string full_type = reply.header("Content-Type");
  const std::string type = full_type.substr(0, full_type.find(';'));
  if (!response["content"].contains(type)) return "the type " + type;
  const Json& content = response["content"][type];
  return !content.contains("schema") || fits(json_of(reply), content["schema"]) ? "" : reply.body;
}

}  // namespace lambert::testing
