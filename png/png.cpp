#include "png/png.hpp"

#include <new>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace kiln::png {
namespace {

// The magic number and the chunk IHDR.
constexpr std::size_t pngHeaderSize = 33;
// A chunk is its length, its type, its data and their CRC.
constexpr std::string_view signature("\0\0\0\x0DtEXtSoftware\0Kiln\x52\xFE\xE0\xEC", 25);

}  // namespace

std::string encode(int width, int height, int channels, const void* pixels) {
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
  };
  if (stbi_write_png_to_func(append, &file, width, height, channels, pixels, 0) == 0)
    throw std::bad_alloc();
  return file.insert(pngHeaderSize, signature);
}

bool isOwn(std::string_view file) {
  return file.size() > pngHeaderSize && file.substr(pngHeaderSize).starts_with(signature);
}

}  // namespace kiln::png
