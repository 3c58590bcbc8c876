#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/request.h"
#include "server/http/message.h"

// A request brings settings, such as `width=800`, and files.

namespace lambert::server {

/// The query, and then the short fields of a form, which are taken out of it unless they are among
/// `file_fields`.
std::vector<Override> take_settings(const HttpRequest& request, Body& body,
                                    std::initializer_list<std::string_view> file_fields);

/// Takes the first of that key out of the list.
std::optional<std::string> take_setting(std::vector<Override>& settings, std::string_view key);

/// A form's part goes by its file name, or else by its field's. Throws Refusal if two agree.
void name_the_parts(std::vector<Body::Part>& parts);

}  // namespace lambert::server
