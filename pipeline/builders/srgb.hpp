#pragma once

#include <array>
#include <cmath>
#include <cstdint>

namespace kiln::pipeline {

// Both run from 0 to 1.
inline double linearFromSrgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

// It looks the value up in a table.
inline float linearFromSrgbByte(std::uint8_t byte) {
  static const std::array table = [] {
    std::array<float, 256> values{};
    for (std::size_t at = 0; at < values.size(); ++at)
      values[at] = static_cast<float>(linearFromSrgb(static_cast<double>(at) / 255));
    return values;
  }();
  return table[byte];
}

inline double srgbFromLinear(double value) {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

}  // namespace kiln::pipeline
