#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <list>
#include <string>

namespace lambert::server {

/// A queue in which owners take turns, and each owner's items keep their order.
template <class Item>
class FairQueue {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  const Item& front() const { return lines_.front().items.front(); }

  void push(const std::string& owner, const Item& item) {
    auto line = std::ranges::find(lines_, owner, &Line::owner);
    if (line == lines_.end()) line = lines_.insert(line, Line{owner, {}});
    line->items.push_back(item);
    ++size_;
  }

  /// Removes the front item, and sends its owner to the back.
  void pop() {
    lines_.front().items.pop_front();
    --size_;
    if (lines_.front().items.empty()) {
      lines_.pop_front();
    } else {
      lines_.splice(lines_.end(), lines_, lines_.begin());
    }
  }

  void remove(const Item& item) {
    for (Line& line : lines_) size_ -= std::erase(line.items, item);
    lines_.remove_if([](const Line& line) { return line.items.empty(); });
  }

 private:
  struct Line {
    std::string owner;
    std::deque<Item> items;
  };

  std::list<Line> lines_;
  std::size_t size_ = 0;
};

}  // namespace lambert::server
