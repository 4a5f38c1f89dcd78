#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace kiln::pipeline {

// Sorts numbered items into numbered groups, such as vertices by the control points that they were
// made from. Within a group the items keep their order.
class Groups {
 public:
  Groups() = default;
  // Every number in `groupOfItem` must be below `groupCount`.
  Groups(std::span<const std::uint32_t> groupOfItem, std::size_t groupCount)
      : starts_(groupCount + 1), items_(groupOfItem.size()) {
    for (const std::uint32_t group : groupOfItem) ++starts_[group];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto item = static_cast<std::uint32_t>(groupOfItem.size()); item-- > 0;)
      items_[--starts_[groupOfItem[item]]] = item;
  }

  std::size_t count() const { return starts_.size() - 1; }
  // A group that there is not has no items.
  std::span<const std::uint32_t> operator[](std::size_t group) const {
    if (group >= count()) return {};
    return std::span(items_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
  }

 private:
  std::vector<std::uint32_t> starts_{0};  // Where each group starts in items_, and then the end.
  std::vector<std::uint32_t> items_;
};

}  // namespace kiln::pipeline
