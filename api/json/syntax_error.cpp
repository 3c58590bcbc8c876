#include "api/json/syntax_error.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/import/asset_loader.h"
#include "api/import/base/words.h"
#include "api/wording.h"

namespace lambert {
namespace {

/// Keeps nothing of a document but its first error.
class SyntaxChecker : public nlohmann::json::json_sax_t {
 public:
  SyntaxChecker(std::string_view text, const Control& control)
      : offset(text.find('\0')), text_(text), control_(&control) {}

  bool null() override { return go_on(); }
  bool boolean(bool /*value*/) override { return go_on(); }
  bool number_integer(number_integer_t /*value*/) override { return go_on(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return go_on(); }
  bool string(string_t& /*value*/) override { return go_on(); }
  bool binary(binary_t& /*value*/) override { return go_on(); }
  bool start_object(std::size_t /*size*/) override { return go_on(); }
  bool key(string_t& /*key*/) override { return go_on(); }
  bool end_object() override { return go_on(); }
  bool start_array(std::size_t /*size*/) override { return go_on(); }
  bool end_array() override { return go_on(); }

  // nlohmann_json rounds an integer of over 64 bits, which simdjson refuses.
  bool number_float(number_float_t /*value*/, const string_t& digits) override {
    if (digits.find_first_of(".eE") != string_t::npos) return go_on();
    offset = text_.find(digits);
    cause = "the number " + shortened(digits, 30) + " is too large";
    return false;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    offset = bytes_read - 1;
    // Leave out the library's preamble, and its copy of the input, which may be huge or binary.
    cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash == std::string::npos ? cause.find("] ") + 2 : dash + 3);
    cause = shortened(cause.substr(0, cause.find("; last read")), 160);
    return false;
  }

  // What holds when no error is found: nlohmann_json takes a zero byte for the end.
  std::size_t offset;
  std::string cause = "unexpected character";

 private:
  bool go_on() {
    if (++tokens_ % 4096 == 0) control_->check();
    return true;
  }

  std::string_view text_;
  const Control* control_;
  std::size_t tokens_ = 0;
};

/// What people most often write that JSON does not allow.
std::string_view likely_slip(std::string_view before, std::string_view rest) {
  if (rest.empty()) return "; is the file cut short?";
  if (rest.starts_with('/') || rest.starts_with('#')) {
    return R"(; JSON has no comments, but any object may have a "comment" key)";
  }
  if (rest.starts_with('\'') || rest.starts_with("“")) {
    return "; strings need straight double quotes";
  }
  if (rest.starts_with("```")) return "; remove the Markdown fence around the JSON";
  if (rest.starts_with("NaN") || rest.starts_with("Infinity")) return "; numbers must be finite";
  if (rest.starts_with("True") || rest.starts_with("False") || rest.starts_with("None")) {
    return "; JSON spells these true, false and null";
  }
  const std::size_t last = before.find_last_not_of(" \t\r\n");
  const bool after_comma = last != std::string_view::npos && before[last] == ',';
  if (after_comma && (rest.starts_with(']') || rest.starts_with('}'))) {
    return "; JSON allows no comma after the last item";
  }
  return "";
}

}  // namespace

std::string describe_syntax_error(std::string_view text, const Control& control) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
    return "the text is empty, where JSON is wanted";
  if (importer::is_utf16(text)) {
    return "invalid JSON at line 1, column 1: the text is UTF-16; save it as UTF-8";
  }
  SyntaxChecker checker(text, control);
  nlohmann::json::sax_parse(text, &checker);

  const std::string_view before = text.substr(0, checker.offset);
  const std::string_view rest = text.substr(before.size());
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_a_character = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
  std::string message =
      "invalid JSON at line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
      std::to_string(std::ranges::count_if(line, starts_a_character) + 1) + ": " + checker.cause;
  const std::string_view slip = likely_slip(before, rest);
  const bool starts_as_json = importer::trimmed(text).find_first_of("{[") == 0;
  if (starts_as_json) return message.append(slip);
  // A model may well start with a comment, so this comes before the slips.
  if (model_format_of_content(text)) {
    return message +
           "; this looks like a model file, whose format must be named with --format or ?format=";
  }
  if (!slip.empty() && !text.starts_with('#')) return message.append(slip);
  return message +
         "; JSON starts with { or [, and any other format must be named with --format or ?format=";
}

}  // namespace lambert
