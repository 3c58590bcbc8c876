#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// Names come from teachers and students, and may hold any bytes at all.

namespace lambert::grading {

/// Valid UTF-8 with no control characters, so it is safe on a terminal.
std::string printable(std::string_view text);
/// The same, and safe between tags or in a quoted attribute of HTML or XML.
std::string escape_markup(std::string_view text);
/// The text of a document, which stays JSON even if it is pasted into a page.
std::string json_text(const nlohmann::ordered_json& document);

}  // namespace lambert::grading
