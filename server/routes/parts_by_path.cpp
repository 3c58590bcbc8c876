#include "server/routes/parts_by_path.h"

#include <algorithm>

#include "api/error.h"
#include "api/wording.h"

namespace lambert::server {
namespace {

InputError ambiguous_part(const std::string& doubt, const std::string& path) {
  return {InputError::Kind::wrong, doubt +
                                       "; send each file under its path, as curl does with -F " +
                                       in_quotes("FIELD=@" + path + ";filename=" + path)};
}

}  // namespace

std::optional<File> PartsByPath::find(std::string path) {
  if (path.starts_with("./")) path.erase(0, 2);
  for (const std::string& name : {"./" + path, path, path.substr(path.rfind('/') + 1)}) {
    const auto part = std::ranges::find(parts_, name, &File::name);
    if (part == parts_.end()) continue;
    if (std::ranges::count(parts_, name, &File::name) > 1) {
      throw ambiguous_part("the form has two files named " + in_quotes(name), path);
    }
    const std::string& first_path = path_of_part_.try_emplace(name, path).first->second;
    if (first_path == path) return *part;
    throw ambiguous_part(
        in_quotes(name) + " could be " + in_quotes(first_path) + " or " + in_quotes(path), path);
  }
  return std::nullopt;
}

}  // namespace lambert::server
