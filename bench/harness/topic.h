#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lambert::bench {

/// The rows of a topic that the command line asks for.
class Selection {
 public:
  /// Shell patterns, such as `mesh-*` or `!(huge-*)`. None means every row.
  explicit Selection(std::vector<std::string> patterns);

  /// A topic asks this before it prepares a row. Names hold no spaces or commas.
  bool wants(const std::string& row);

  /// Every row that `wants` was asked about.
  const std::vector<std::string>& offered() const { return offered_; }
  /// The patterns that matched none of those.
  std::vector<std::string> unmatched() const;

 private:
  std::vector<std::string> patterns_;
  std::vector<std::string> offered_;
};

/// A group of measurements. A `const Topic` at namespace scope adds it to the program.
struct Topic {
  using Run = void (*)(Selection& rows);

  Topic(std::string_view topic_name, std::string_view topic_summary, Run run_rows) noexcept;

  std::string_view name;
  std::string_view summary;
  Run run;
};

/// In order of name.
const std::vector<const Topic*>& all_topics();

/// A time counts only if the result was right. Reports `what` unless `ok`, and then the program
/// fails once it has run the other rows. Returns `ok`.
bool check(bool ok, std::string_view what);
bool all_checks_passed();

}  // namespace lambert::bench
