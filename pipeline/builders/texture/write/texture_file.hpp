#pragma once

#include <string>

#include "kiln/texture.hpp"

namespace kiln::pipeline {

// A .dds or a .ktx2 that has room for all its levels from the start, so that they can be encoded
// in place and in any order.
class TextureFile {
 public:
  // The shape needs no data.
  TextureFile(const TextureView& shape, bool isKtx2);
  TextureFile(const TextureFile&) = delete;
  TextureFile& operator=(const TextureFile&) = delete;

  std::uint8_t* roomFor(std::uint32_t level, std::uint32_t image);
  // Writes the measured error and the checksum.
  std::string finish(float error) &&;

  static std::uint64_t sizeOfTexels(const TextureView& shape);

 private:
  std::string bytes_;
  TextureView view_;
};

// Whether the file has Kiln's mark. It is not checked.
bool isKilnsTexture(Bytes file);

// These return all that comes before the texels.
std::string ddsHeaderOf(const TextureView& shape);
std::string ktx2HeaderOf(const TextureView& shape);

}  // namespace kiln::pipeline
