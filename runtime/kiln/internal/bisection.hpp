#pragma once

#include <cstdint>
#include <optional>

namespace kiln {

// Returns the number below `count` whose key is `wanted`. The keys must rise with the numbers.
template <typename Key, typename KeyOf>
std::optional<std::uint32_t> findByHalves(std::uint32_t count, Key wanted, KeyOf keyOf) {
  for (std::uint32_t low = 0, high = count; low < high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    const auto key = keyOf(middle);
    if (key == wanted) return middle;
    key < wanted ? low = middle + 1 : high = middle;
  }
  return std::nullopt;
}

}  // namespace kiln
