// The reader of each format, and what they share.
#pragma once

#include "pipeline/builders/texture/read/image_reader.hpp"
#include "pipeline/builders/texture/read/raster.hpp"

namespace kiln::pipeline {

Image readExr(const SourceFile& file, const ReadingOptions& options);
Image readPng(const SourceFile& file, const ReadingOptions& options);
bool isTga(std::string_view file);
Image readTga(const SourceFile& file, const ReadingOptions& options);
Image readTiff(const SourceFile& file, const ReadingOptions& options);
Image readWebp(const SourceFile& file, const ReadingOptions& options);
// It reads JPEG, BMP, GIF and Radiance HDR.
Image readWithStb(const SourceFile& source, const ReadingOptions& options);
ImageSet readDds(const SourceFile& file, const ReadingOptions& options);
ImageSet readKtx2(const SourceFile& file, const ReadingOptions& options);

[[noreturn]] void failTooLarge(const SourceFile& file, std::string_view size);
[[noreturn]] void failToRead(const SourceFile& file, std::string_view reason);
// Fails if an image of this shape is past the limits, and otherwise reserves its memory.
void admitImage(const SourceFile& file, const RasterShape& shape, const ReadingOptions& options);

}  // namespace kiln::pipeline
