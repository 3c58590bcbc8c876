#include "server/routes/grading_form.h"

#include <utility>

#include "api/job.h"
#include "api/wording.h"
#include "server/base/refusal.h"
#include "server/routes/form.h"

namespace lambert::server {

GradingForm::GradingForm(const Call& call, std::initializer_list<std::string_view> file_fields)
    : body_(call.read_body()) {
  if (!body_.is_form) {
    throw Refusal(Fault::bad_request,
                  "send a multipart form, as curl -F does, with parts such as " +
                      one_of({file_fields.begin(), file_fields.end()}));
  }
  options_ = take_file("options");
  settings_ = take_settings(call.request, body_, file_fields);
}

std::vector<File> GradingForm::take_files(std::string_view field) {
  std::vector<File> files;
  for (Body::Part& part : body_.parts) {
    if (part.field != field) continue;
    const std::string& name = part.file_name.empty() ? part.field : part.file_name;
    const bool is_scene = field == "scene";
    files.push_back((is_scene ? padded_file : File::owning)(name, std::move(part.bytes)));
  }
  std::erase_if(body_.parts, [&](const Body::Part& part) { return part.field == field; });
  return files;
}

std::optional<File> GradingForm::take_file(std::string_view field) {
  std::vector<File> files = take_files(field);
  if (files.size() > 1) {
    throw Refusal(Fault::bad_request, "the form has two parts named " + in_quotes(field));
  }
  if (files.empty()) return {};
  return std::move(files.front());
}

std::vector<File> GradingForm::take_other_files() {
  name_the_parts(body_.parts);
  std::vector<File> files;
  for (Body::Part& part : std::exchange(body_.parts, {})) {
    files.push_back(padded_file(part.file_name, std::move(part.bytes)));
  }
  return files;
}

std::optional<std::string> GradingForm::take_setting(std::string_view key) {
  return server::take_setting(settings_, key);
}

bool GradingForm::take_flag(std::string_view key) {
  const std::string value = take_setting(key).value_or("false");
  if (equal_ignoring_case(value, "false") || value == "0") return false;
  if (equal_ignoring_case(value, "true") || value == "1" || value.empty()) return true;
  throw Refusal(Fault::bad_request,
                std::string(key) + " must be true or false, not " + in_quotes(value));
}

grading::CompareOptions GradingForm::options(const Control& control) const {
  grading::CompareOptions found;
  if (options_) found.read(options_->bytes, control);
  found.read(settings_, control);
  return found;
}

Needs GradingForm::first_needs() const {
  return {Lane::quick, options_ ? bytes_to_read(SceneFormat::json, options_->bytes) : 0};
}

void GradingForm::require_no_files() const {
  if (body_.parts.empty()) return;
  throw Refusal(Fault::bad_request,
                "the form has an unknown part, " + in_quotes(body_.parts.front().field));
}

}  // namespace lambert::server
