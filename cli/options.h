#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lambert::cli {

/// Where a command declares its flags. It stands in front of CLI11, which is slow to compile.
///
/// `names` is such as `-o,--output`. What a variable holds when it is bound is its default.
class Options {
 public:
  virtual ~Options() = default;

  /// A required argument that is given by its position.
  virtual void argument(const std::string& name, std::string& value, const std::string& help) = 0;

  /// One that may be left out, after all that may not.
  virtual void optional_argument(const std::string& name, std::string& value,
                                 const std::string& help) = 0;

  virtual void flag(const std::string& names, bool& value, const std::string& help) = 0;
  /// `placeholder` stands for the value in the help, such as `FILE`.
  virtual void text(const std::string& names, const std::string& placeholder, std::string& value,
                    const std::string& help) = 0;
  virtual void choice(const std::string& names, const std::vector<std::string>& choices,
                      std::string& value, const std::string& help) = 0;
  virtual void count(const std::string& names, int least, int& value, const std::string& help) = 0;
  virtual void count(const std::string& names, std::uint64_t& value, const std::string& help) = 0;
  /// Takes a unit too: `256MiB`, `4G`.
  virtual void bytes(const std::string& names, std::uint64_t& value, const std::string& help) = 0;
  /// Takes a unit too: `500ms`, `24h`.
  virtual void seconds(const std::string& names, double& value, const std::string& help) = 0;

  /// Each flag declared after this is a variable too: `--data-dir` is `LAMBERT_DATA_DIR`.
  virtual void read_environment() = 0;
};

}  // namespace lambert::cli
