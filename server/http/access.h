#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/http/address.h"
#include "server/http/message.h"
#include "server/settings.h"

namespace lambert::server {

/// The keys in a list that has commas or line ends between them. Lines that begin with `#` are
/// comments. Throws std::invalid_argument, without repeating it, for a key that cannot be sent.
std::vector<std::string> parse_api_keys(std::string_view text);

/// Who may ask, and whose jobs and assets they see.
class Access {
 public:
  /// A server that others can reach never runs open by accident: without keys, it uses one that is
  /// kept in the data folder, and makes that if need be. A worker makes none, and then answers
  /// only its probes.
  Access(const Settings& settings, const Address& bound);

  /// Throws Refusal if a web page may have sent this to a server that has no key to stop it.
  void check_origin(const HttpRequest& request) const;
  /// The owner that the request's key stands for, or everyone's if none is needed. Throws
  /// Refusal.
  std::string owner(const HttpRequest& request) const;

  /// The key if it was made just now, and where it is kept if it is in use.
  const std::string& new_key() const { return new_key_; }
  const std::string& key_file() const { return key_file_; }

 private:
  std::vector<std::string> kept_keys(const std::string& data_dir);

  /// A key's digest is its owner's name, so neither the store nor a comparison's time reveals it.
  std::set<std::string> owners_;
  bool only_this_machine_ = false;
  bool needs_no_key_ = false;
  std::string new_key_;
  std::string key_file_;
};

}  // namespace lambert::server
