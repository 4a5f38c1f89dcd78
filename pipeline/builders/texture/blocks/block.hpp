#pragma once

#include <array>
#include <cstdint>

namespace kiln::pipeline {

// Four rows of four texels, with a byte each for red, green, blue and alpha.
using Block = std::array<std::array<std::uint8_t, 4>, 16>;

// The bytes of one block of BC7 or BC6H. Their fields start at the lowest bit of the first byte.
using BlockBits = std::array<std::uint8_t, 16>;

enum class Effort : std::uint8_t { Normal, High };

}  // namespace kiln::pipeline
