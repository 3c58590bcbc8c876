#include <algorithm>
#include <array>

#include "server/base/digest.h"
#include "server/base/refusal.h"
#include "server/routes/handlers.h"
#include "server/web/embedded.h"

namespace lambert::server {
namespace {

/// The page may load and call only its own server, and cannot turn a string into markup or code.
constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

const char* type_of_web_file(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, const char*>, 5> types{{
      {".html", "text/html; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
  }};
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

HttpResponse answer_with_web_file(const Call& call, std::string_view name) {
  const std::span<const EmbeddedFile> files = embedded_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) throw Refusal(Fault::not_found, "the playground has no such file");

  // Browsers ask each time, so that an upgrade never mixes old modules with new ones.
  const std::string tag = '"' + sha256(file->bytes) + '"';
  const Fields headers{
      {"Cache-Control", "no-cache"}, {"Content-Security-Policy", page_policy}, {"ETag", tag}};
  if (call.request.header("If-None-Match") == tag) return {.status = 304, .headers = headers};
  return {200, type_of_web_file(name), std::string(file->bytes), headers};
}

}  // namespace

HttpResponse get_front_page(const Call& call) { return answer_with_web_file(call, "index.html"); }

HttpResponse get_web_file(const Call& call) {
  return answer_with_web_file(call, call.arguments[0]);
}

}  // namespace lambert::server
