#include "render/png.hpp"

#include <stdexcept>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

namespace kiln::render {

void writePng(const Image& image, const std::string& path) {
  const auto [width, height] = image.size;
  std::vector<std::uint8_t> rgb;
  for (auto pixel = image.pixels.begin(); pixel != image.pixels.end(); pixel += 4)
    rgb.insert(rgb.end(), pixel, pixel + 3);
  if (stbi_write_png(path.c_str(), width, height, 3, rgb.data(), 3 * width) == 0) {
    throw std::runtime_error("cannot write " + path);
  }
}

}  // namespace kiln::render
