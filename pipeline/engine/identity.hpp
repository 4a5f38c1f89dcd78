#pragma once

#include <cstdint>

namespace kiln::pipeline {

// A hash of Kiln's sources, of the kind of system that it is for and of its libraries' versions,
// made by cmake/identity.cmake. Unlike a hash of the program, it is the same for all who compile
// one commit.
extern const std::uint64_t kilnIdentity;

// One program may run on machines that would cook other bytes from the same source. This adds to
// kilnIdentity what they can differ in, so that a cache keeps their results apart.
std::uint64_t machineIdentity();

}  // namespace kiln::pipeline
