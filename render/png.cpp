#include "render/png.hpp"

#include <fstream>
#include <stdexcept>

#include "png/png.hpp"

namespace kiln::render {

void writePng(const Image& image, const std::string& path) {
  const auto [width, height] = image.size;
  std::vector<std::uint8_t> rgb;
  for (auto pixel = image.pixels.begin(); pixel != image.pixels.end(); pixel += 4)
    rgb.insert(rgb.end(), pixel, pixel + 3);
  std::ofstream file(path, std::ios::binary);
  if (!(file << png::encode(width, height, 3, rgb.data()) << std::flush))
    throw std::runtime_error("cannot write " + path);
}

}  // namespace kiln::render
