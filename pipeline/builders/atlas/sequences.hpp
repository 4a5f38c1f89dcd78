#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace kiln::pipeline {

// Finds the sprites whose names differ only in a number at the end, as in "run_9" and "run_10", or
// "run (9)" and "run (10)". Returns the places of each sequence's frames, by its name.
std::map<std::string, std::vector<std::uint32_t>> sequencesAmong(
    std::span<const std::string> names);

}  // namespace kiln::pipeline
