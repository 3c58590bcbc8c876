#include "server/render/submission.h"

#include <sstream>
#include <stdexcept>

namespace lambert::server {

// Stored jobs name their format by its number.
static_assert(static_cast<int>(SceneFormat::json) == 0 && static_cast<int>(SceneFormat::test) == 7);

File padded_file(std::string name, std::string bytes) {
  bytes.reserve(bytes.size() + Request::useful_spare_bytes);
  return File::owning(std::move(name), std::move(bytes));
}

std::uint64_t Submission::size() const {
  std::uint64_t bytes = 0;
  for (const File& file : files) bytes += file.bytes.size();
  return bytes;
}

std::string Submission::fingerprint() const {
  std::string header;
  return digest_of(stored(header));
}

/// A header with the format and the number of overrides, the overrides, and then the files.
std::vector<FileView> Submission::stored(std::string& header) const {
  header = std::to_string(static_cast<int>(format)) + " " + std::to_string(overrides.size());
  std::vector<FileView> views{{"render", header}};
  for (const Override& each : overrides) views.push_back({each.key, each.value});
  for (const File& file : files) views.push_back({file.name, file.bytes});
  return views;
}

Submission Submission::from_stored(const std::vector<StoredFile>& input) {
  int format = 0;
  std::size_t override_count = 0;
  if (!input.empty()) std::istringstream(input.front().read()) >> format >> override_count;
  if (input.size() < override_count + 2) {
    throw std::runtime_error("a stored job has lost its scene");
  }

  Submission submission;
  submission.format = static_cast<SceneFormat>(format);
  for (std::size_t i = 1; i < input.size(); ++i) {
    if (i <= override_count) {
      submission.overrides.push_back({input[i].name, input[i].read()});
    } else {
      submission.files.push_back(padded_file(input[i].name, input[i].read()));
    }
  }
  return submission;
}

}  // namespace lambert::server
