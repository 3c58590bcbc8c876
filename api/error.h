#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace lambert {

/// One thing that is wrong with a scene.
struct Mistake {
  std::string pointer;  ///< A JSON Pointer, such as /objects/3/radius.
  std::string detail;
};

/// Input that the user must fix. The message names the place and the cause.
class InputError : public std::runtime_error {
 public:
  enum class Kind {
    unreadable,  ///< Not a file of its format.
    wrong,       ///< Readable, but not a valid scene.
    too_large,   ///< Past one of the Limits.
  };

  InputError(Kind kind, const std::string& message, std::vector<Mistake> mistakes = {})
      : std::runtime_error(message), kind_(kind), mistakes_(std::move(mistakes)) {}

  Kind kind() const { return kind_; }
  const std::vector<Mistake>& mistakes() const { return mistakes_; }

 private:
  Kind kind_;
  std::vector<Mistake> mistakes_;
};

}  // namespace lambert
