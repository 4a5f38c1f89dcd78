#pragma once

#include <string>

#include "render/renderer.hpp"

namespace kiln::render {

void writePng(const Image& image, const std::string& path);

}  // namespace kiln::render
