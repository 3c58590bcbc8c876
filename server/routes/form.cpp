#include "server/routes/form.h"

#include <algorithm>
#include <set>

#include "api/wording.h"
#include "server/base/refusal.h"

namespace lambert::server {

std::vector<Override> take_settings(const HttpRequest& request, Body& body,
                                    std::initializer_list<std::string_view> file_fields) {
  const auto is_setting = [&](const Body::Part& part) {
    return body.is_form && part.file_name.empty() && part.bytes.size() <= kibibyte &&
           !part.field.contains('.') && !std::ranges::contains(file_fields, part.field);
  };
  std::vector<Override> settings;
  settings.reserve(request.query.size());
  for (const auto& [key, value] : request.query) settings.push_back({key, value});
  for (const Body::Part& part : body.parts) {
    if (is_setting(part)) settings.push_back({part.field, part.bytes});
  }
  std::erase_if(body.parts, is_setting);
  return settings;
}

std::optional<std::string> take_setting(std::vector<Override>& settings, std::string_view key) {
  const auto given = std::ranges::find(settings, key, &Override::key);
  if (given == settings.end()) return std::nullopt;
  std::string value = std::move(given->value);
  settings.erase(given);
  return value;
}

void name_the_parts(std::vector<Body::Part>& parts) {
  std::set<std::string_view> names;
  for (Body::Part& part : parts) {
    if (part.file_name.empty()) part.file_name = part.field;
    if (!names.insert(part.file_name).second) {
      throw Refusal(Fault::bad_request,
                    "the form has two files named " + in_quotes(part.file_name));
    }
  }
}

}  // namespace lambert::server
