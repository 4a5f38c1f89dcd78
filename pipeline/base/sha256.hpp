#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// For what other machines are trusted with. It is many times slower than hashOf.
using Digest = std::array<std::uint8_t, 32>;

Digest sha256Of(std::string_view bytes);
std::string hexOf(const Digest& digest);

}  // namespace kiln::pipeline
