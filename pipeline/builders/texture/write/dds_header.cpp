#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/texture/write/texture_file.hpp"

namespace kiln::pipeline {

std::string ddsHeaderOf(const TextureView& shape) {
  constexpr std::uint32_t usualFields =
      0x21007;  // Capabilities, size, pixel format and level count.
  constexpr std::uint32_t pitchField = 0x8;
  constexpr std::uint32_t linearSizeField = 0x80000;
  constexpr std::uint32_t isTexture = 0x1000;
  constexpr std::uint32_t hasMips = 0x400008;
  constexpr std::uint32_t hasSeveralImages = 0x8;
  constexpr std::uint32_t cubeOfAllFaces = 0xFE00;
  const bool hasBlocks = infoOf(shape.format).blockSide > 1;
  const bool isCube = shape.faceCount == 6;
  const TextureLevel top = shape.shapeOf(0);
  std::string bytes;
  appendRecord(bytes,
               DdsHeader{.flags = usualFields | (hasBlocks ? linearSizeField : pitchField),
                         .height = shape.height,
                         .width = shape.width,
                         .pitchOrLinearSize =
                             hasBlocks ? static_cast<std::uint32_t>(top.size()) : top.rowSize,
                         .levelCount = shape.levelCount,
                         .capabilities = {isTexture | (shape.levelCount > 1 ? hasMips : 0) |
                                              (isCube ? hasSeveralImages : 0),
                                          isCube ? cubeOfAllFaces : 0},
                         .format = shape.format,
                         .cubeFlags = isCube ? DdsHeader::cubeFlag : 0,
                         .arraySize = shape.layerCount,
                         .alphaMode = shape.isPremultiplied ? DdsHeader::premultiplied : 0});
  return bytes;
}

}  // namespace kiln::pipeline
