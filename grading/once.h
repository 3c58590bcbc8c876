#pragma once

#include <oneapi/tbb/collaborative_call_once.h>

namespace lambert::grading {

/// A value that is made when it is first needed. Threads that need it meanwhile help to make it.
template <class T>
class Once {
 public:
  template <class Make>
  const T& get(Make make) const {
    tbb::collaborative_call_once(flag_, [&] { value_ = make(); });
    return value_;
  }

 private:
  mutable tbb::collaborative_once_flag flag_;
  mutable T value_;
};

}  // namespace lambert::grading
