#pragma once

#include <string>

namespace kiln::pipeline {

// Returns an FBX file in text as one in bytes, with its arrays compressed.
std::string binaryFbxOf(const std::string& text, bool hasWideOffsets);

}  // namespace kiln::pipeline
