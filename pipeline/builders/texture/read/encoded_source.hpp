// What a .dds and a .ktx2 have in common as sources: levels of images, in some layout of texels.
#pragma once

#include "pipeline/builders/texture/read/readers.hpp"

namespace kiln::pipeline {

// Texels that are in none of the runtime's formats.
struct PlainLayout {
  std::uint32_t texelSize = 0;
  // With Byte, a texel is one number of up to four bytes, and these pick out red, green, blue and
  // alpha. With any other type, it has a number for each of the first channels.
  NumberType type = NumberType::Byte;
  std::array<std::uint32_t, 4> masks{};
};

struct EncodedSource {
  // It has no data. Its format is unknown if the texels have a plain layout.
  TextureView shape;
  PlainLayout plain;
  bool isBc2 =
      false;  // The shape then says BC3, whose blocks are as large and have the same colours.

  bool isOpaque = false;  // It is the kind of BC1 whose clear texels are black.

  std::size_t sizeOfLevel(std::uint32_t number) const;
};

// Finds the format or the layout with one of Direct3D's numbers, or with one of Vulkan's. It fails
// for one that Kiln cannot read.
void setDxgiFormat(EncodedSource& source, std::uint32_t number, const SourceFile& file);
void setVulkanFormat(EncodedSource& source, std::uint32_t number, const SourceFile& file);

// Fails unless a texture can have the source's shape, or if Kiln made the file and it has changed.
void admitSource(const EncodedSource& source, const SourceFile& file,
                 const ReadingOptions& options);
// `levels` are those of one image, each of its full size.
Image imageOfLevels(const EncodedSource& source, std::vector<Contents> levels, bool isSrgb);

// Returns some of the bytes, and shares their owner. It fails if the file has too few.
Contents partOf(const Contents& bytes, std::uint64_t offset, std::uint64_t size,
                const SourceFile& file);

}  // namespace kiln::pipeline
