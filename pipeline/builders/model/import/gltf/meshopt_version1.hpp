// Version 1 of meshoptimizer's codec for attributes, which `gltfpack -cz` writes. The library
// reads it only from its release 0.23, so this follows the text of KHR_meshopt_compression.
#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

inline bool isMeshoptVersion1(std::string_view coded) { return coded.starts_with('\xA1'); }

// Fills `elements`, whose size must be a multiple of `stride`. That must be a multiple of 4, and at
// most 256. Returns false if the data is damaged.
bool decodeMeshoptVersion1(std::string_view coded, std::size_t stride, std::string& elements);

}  // namespace kiln::pipeline
