#pragma once

#include <cstdint>

namespace kiln::pipeline {

// A hash of Kiln's sources and of its libraries' versions, made by cmake/identity.cmake. Unlike a
// hash of the program, it is the same for all who compile one commit.
extern const std::uint64_t kilnIdentity;

}  // namespace kiln::pipeline
