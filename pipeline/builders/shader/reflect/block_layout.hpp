#pragma once

#include <span>

#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// The bytes in one register of a constant buffer.
inline constexpr std::uint32_t registerSize = 16;

enum class Packing : std::uint8_t {
  Std140,
  Hlsl,  // The next member may start in the last register of an array, a matrix or a struct.
};

// Sets every stride and offset. With `keepOffsets`, the members of the block itself stay put,
// unless std140 needs them farther on.
void layOut(std::vector<Member>& members, Packing packing, bool keepOffsets = false);

// Whether it is a matrix, a struct or an array, which start at a register.
bool takesWholeRegisters(const Member& member);

// Returns a block's bytes, with each initial value in its place and zeros elsewhere.
std::string initialBytesOf(std::span<const Member> members);

// An extent runs from a start to the last byte that is used. These three give it for one element,
// for a whole array and for a struct.
std::uint64_t elementExtentOf(const Member& member);
std::uint64_t extentOf(const Member& member);
std::uint64_t extentOf(std::span<const Member> members);

// Returns the size in bytes of the buffer that a block needs.
std::uint32_t blockSizeOf(std::span<const Member> members);

// Returns the members as BlockMember has them: none is a struct, or has more than one dimension.
std::vector<Member> flattened(std::span<const Member> members);

// Whether its name says that a member only takes up room.
bool isPadding(const Member& member);

}  // namespace kiln::pipeline
