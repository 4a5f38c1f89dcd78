#pragma once

#include "pipeline/base/sources/source_file.hpp"
#include "pipeline/builders/texture/read/image.hpp"

namespace kiln::pipeline {

struct ReadingOptions {
  bool isSrgb;  // Whole numbers are colours, to be turned into linear light.
  bool followsExif;
  // Before a reader decodes, it says here how much memory the image and its mips will take.
  std::function<void(std::uint64_t)> reserve;
};

// Picks the reader by the file's contents. Grey fills red, green and blue. Only a .dds or a .ktx2
// has several images.
ImageSet readImages(SourceFile file, const ReadingOptions& options);
// Fails if the file has several images.
Image readImage(SourceFile file, const ReadingOptions& options);

// A quick look at a file. If it returns false, the image has no alpha.
bool mayHaveAlpha(std::string_view file);

}  // namespace kiln::pipeline
