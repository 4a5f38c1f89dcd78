#pragma once

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Returns the bytes of a buffer view that has EXT_meshopt_compression or KHR_meshopt_compression.
// `coded` is the range of the buffer that the extension names.
std::string decodeMeshoptView(Value extension, std::string_view coded);

}  // namespace kiln::pipeline
