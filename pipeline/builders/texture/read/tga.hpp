// What a TGA file says of its texels and stb passes over: how many bits are alpha, what the alpha
// means, and that rows may run from right to left.
#pragma once

#include <span>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

struct TgaTraits {
  enum class Alpha : std::uint8_t { Straight, None, Premultiplied };

  Alpha alpha = Alpha::Straight;
  bool runsRightToLeft = false;
  // Texels are 16 bits with one of alpha, which stb would drop. So it is given a file that calls
  // them grey and alpha, and returns their two bytes as they are.
  bool isPacked = false;
};

// Reads the traits, and changes the file where stb needs that. TGA has no magic number, so call
// this only for a file that is of no other format.
TgaTraits prepareTga(SourceFile& file);

// Applies the traits, other than the direction, to the RGBA bytes that stb has decoded.
void finishTga(const TgaTraits& traits, std::span<std::uint8_t> rgba);

}  // namespace kiln::pipeline
