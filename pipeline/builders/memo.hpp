#pragma once

#include <algorithm>
#include <deque>
#include <memory>

#include "pipeline/base/hash.hpp"

namespace kiln::pipeline {

// The last few results of costly pure functions, so that the jobs for one source's several targets
// need only one of them to do the work that they share.
class Memo {
 public:
  // `key` must cover all that `compute` depends on, and tell it apart from other functions.
  template <typename Compute>
  auto get(Hash key, Compute compute) {
    using Result = const decltype(compute());
    const auto known = std::ranges::find(entries_, key, &Entry::key);
    if (known != entries_.end()) {
      std::rotate(entries_.begin(), known, known + 1);
      return std::static_pointer_cast<Result>(entries_.front().result);
    }
    std::shared_ptr<Result> result = std::make_shared<Result>(compute());
    entries_.push_front({key, result});
    if (entries_.size() > capacity) entries_.pop_back();
    return result;
  }

 private:
  static constexpr std::size_t capacity = 64;

  struct Entry {
    Hash key;
    std::shared_ptr<const void> result;
  };

  std::deque<Entry> entries_;
};

}  // namespace kiln::pipeline
