#pragma once

#include <cmath>

namespace kiln::pipeline {

// Both run from 0 to 1.
inline double linearFromSrgb(double value) {
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

}  // namespace kiln::pipeline
