#include "api/json/mistakes.h"

#include <algorithm>
#include <utility>

namespace lambert {
namespace {

std::string one_line(const Mistake& mistake) {
  if (mistake.pointer.empty()) return mistake.detail;
  std::string place = mistake.pointer;
  std::ranges::replace_if(place, [](unsigned char c) { return c < ' '; }, '?');
  return place + ": " + mistake.detail;
}

}  // namespace

void Mistakes::add(std::string pointer, std::string detail) {
  list_.push_back({std::move(pointer), std::move(detail)});
  if (list_.size() == cap) throw_if_any();
}

void Mistakes::throw_if_any() const {
  if (list_.empty()) return;
  std::string message = one_line(list_.front());
  if (list_.size() > 1) {
    message += list_.size() == cap ? " (and at least " : " (and ";
    message += std::to_string(list_.size() - 1) + " more)";
  }
  throw InputError(InputError::Kind::wrong, message, list_);
}

void refuse(InputError::Kind kind, const std::string& pointer, const std::string& detail) {
  const Mistake mistake{pointer, detail};
  throw InputError(kind, one_line(mistake), {mistake});
}

void refuse_over(const std::string& pointer, std::uint64_t count, std::uint64_t limit,
                 std::string_view things) {
  if (count <= limit) return;
  refuse(InputError::Kind::too_large, pointer,
         std::to_string(count) + ' ' + std::string(things) + " are over the limit of " +
             std::to_string(limit));
}

}  // namespace lambert
