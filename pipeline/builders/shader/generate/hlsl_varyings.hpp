#pragma once

#include <span>

#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

// Direct3D pairs varyings by their registers, which its compiler gives out in order and packs. So a
// stage that lacks one would shift all the rest. This rewrites SPIRV-Cross's HLSL so that the
// position comes first and location N is the whole of register N + 1, whatever else is there.
//
// The codeName of each varying is its name in that code. `unread` has the types for the locations
// between them, where those are not floats. Clip distances follow `leastCount` locations or more.
std::string withOneRegisterPerLocation(std::string code, Stage stage,
                                       std::span<const Variable> varyings,
                                       const std::map<std::uint32_t, Scalar>& unread,
                                       std::uint32_t leastCount);

}  // namespace kiln::pipeline
