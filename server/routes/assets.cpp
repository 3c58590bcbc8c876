#include <algorithm>

#include "server/base/digest.h"
#include "server/http/documents.h"
#include "server/routes/download.h"
#include "server/routes/form.h"
#include "server/routes/handlers.h"
#include "server/service.h"

namespace lambert::server {
namespace {

/// One file goes by its own digest, which `sha256sum` prints too. Several go by their names and
/// contents, since they find each other by name.
std::string asset_id(const std::vector<FileView>& files) {
  return "sha256:" + (files.size() == 1 ? sha256(files.front().bytes) : digest_of(files));
}

Refusal no_such_asset() {
  return {Fault::not_found, "there is no such asset; it may have expired"};
}

}  // namespace

HttpResponse post_asset(const Call& call) {
  Body body = call.read_body();
  const std::optional<std::string> name = call.request.parameter("name");
  if (name && body.parts.size() == 1) body.parts.front().file_name = *name;
  name_the_parts(body.parts);
  std::ranges::sort(body.parts, {}, &Body::Part::file_name);
  if (body.parts.size() == 1 && body.parts.front().bytes.empty()) {
    throw Refusal(Fault::bad_request, "the file is empty; with curl, use --data-binary @FILE");
  }

  std::vector<FileView> files;
  files.reserve(body.parts.size());
  for (const Body::Part& part : body.parts) files.push_back({part.file_name, part.bytes});
  const std::string id = asset_id(files);
  Store& store = *call.service.store;
  store.put_asset(call.owner, id, files);

  HttpResponse response = json_response(asset_document(id, store.open_asset(call.owner, id)), 201);
  response.headers.emplace_back("Location", "/v1/assets/" + id);
  return response;
}

HttpResponse get_asset(const Call& call) {
  const std::string& id = call.arguments[0];
  std::vector<StoredFile> files = call.service.store->open_asset(call.owner, id);
  if (files.empty()) throw no_such_asset();
  if (call.request.prefers_json()) return json_response(asset_document(id, files));
  // Never a type that a browser would run.
  if (files.size() == 1) return download_file(files.front(), "application/octet-stream");
  return download_zip("asset.zip", std::move(files));
}

HttpResponse delete_asset(const Call& call) {
  if (!call.service.store->remove_asset(call.owner, call.arguments[0])) throw no_such_asset();
  return {204};
}

}  // namespace lambert::server
