#include "server/http/access.h"

#include <fcntl.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>

#include "api/wording.h"
#include "server/base/descriptor.h"
#include "server/base/digest.h"
#include "server/base/refusal.h"

namespace lambert::server {
namespace {

/// The `Host` of a request to this machine, with or without a port.
bool names_this_machine(const std::string& host) {
  const bool has_port = !host.ends_with(']') && host.contains(':');
  try {
    return Address::parse(has_port ? host : host + ":80").is_loopback();
  } catch (const std::invalid_argument&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> parse_api_keys(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string> keys;
  for (const std::string_view line : split_list(text, "\r\n")) {
    if (line.starts_with('#')) continue;
    for (const std::string_view key : split_list(line)) {
      // cpp-httplib would decode a % in a header, and quotes are more likely a slip than a key.
      const auto is_unfit = [](char c) { return c <= ' ' || c > '~' || c == '%' || c == '"'; };
      if (std::ranges::any_of(key, is_unfit)) {
        throw std::invalid_argument("API key " + std::to_string(keys.size() + 1) +
                                    R"( must be printable ASCII with no space, " or %)");
      }
      keys.emplace_back(key);
    }
  }
  return keys;
}

Access::Access(const Settings& settings, const Address& bound) {
  std::vector<std::string> keys = settings.api_keys;
  if (keys.empty() && !settings.no_auth) {
    only_this_machine_ = bound.is_loopback();
    if (!only_this_machine_ && !settings.is_worker) keys = kept_keys(settings.data_dir);
  }
  needs_no_key_ = keys.empty() && (settings.no_auth || only_this_machine_);
  for (const std::string& key : keys) owners_.insert(sha256(key));
}

std::vector<std::string> Access::kept_keys(const std::string& data_dir) {
  key_file_ = data_dir + "/api-key";
  std::ifstream kept(key_file_);
  if (!kept && errno != ENOENT) throw_system_error("cannot read " + key_file_);
  std::vector<std::string> keys = parse_api_keys(std::string(std::istreambuf_iterator(kept), {}));
  if (!keys.empty()) return keys;

  new_key_ = random_hex(24);
  const std::string draft = key_file_ + ".new";  // A crash must not leave half a key.
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  file.write(new_key_ + "\n");
  file.sync();
  if (std::rename(draft.c_str(), key_file_.c_str()) != 0) throw_system_error("cannot keep the key");
  Descriptor(data_dir, O_RDONLY | O_DIRECTORY).sync();
  return {new_key_};
}

void Access::check_origin(const HttpRequest& request) const {
  if (!only_this_machine_) return;
  // A page can point its own host name at 127.0.0.1, but cannot make the browser send another.
  const std::string host = request.header("Host").value_or("localhost");
  if (!names_this_machine(host)) {
    throw Refusal(Fault::forbidden,
                  "without API keys this server answers only to localhost; behind a gateway that "
                  "checks callers, start it with --no-auth");
  }
  // Browsers send no Origin for an image or a script. A link that is followed shows a page nothing.
  const std::string site = request.header("Sec-Fetch-Site").value_or("none");
  const bool is_embedded =
      site != "none" && site != "same-origin" && request.header("Sec-Fetch-Dest") != "document";
  const std::optional<std::string> origin = request.header("Origin");
  if (is_embedded || (origin && !equal_ignoring_case(*origin, "http://" + host))) {
    throw Refusal(Fault::forbidden, "requests from other web origins are refused");
  }
}

std::string Access::owner(const HttpRequest& request) const {
  if (needs_no_key_) return "";
  const std::string credentials = request.header("Authorization").value_or("");
  const std::vector<std::string_view> words = split_list(credentials, " ");
  if (words.size() != 2 || !equal_ignoring_case(words[0], "Bearer")) {
    throw Refusal(Fault::unauthorized, "this server needs the header Authorization: Bearer KEY");
  }
  std::string owner = sha256(words[1]);
  if (!owners_.contains(owner)) throw Refusal(Fault::unauthorized, "the API key is not known");
  return owner;
}

}  // namespace lambert::server
