#pragma once

#include <string>

#include "kiln/container.hpp"

namespace kiln::pipeline {

// With its sizes and checksums mended, so that the checks behind them are reached. It takes a
// native file, a texture or a pack, and leaves any other as it is.
std::string resealed(std::string file);

}  // namespace kiln::pipeline
