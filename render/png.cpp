#include "render/png.hpp"

#include <stdexcept>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace kiln::render {

void writePng(const Image& image, const std::string& path) {
  const auto [width, height] = image.size;
  if (stbi_write_png(path.c_str(), width, height, 3, image.pixels.data(), 3 * width) == 0) {
    throw std::runtime_error("cannot write " + path);
  }
}

}  // namespace kiln::render
