#include "pipeline/builders/texture/write/texture_file.hpp"

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {

TextureFile::TextureFile(const TextureView& shape, bool isKtx2)
    : bytes_(isKtx2 ? ktx2HeaderOf(shape) : ddsHeaderOf(shape)), view_(shape) {
  const std::size_t size = bytes_.size() + sizeOfTexels(shape);
  reserveLarge(bytes_, size);
  bytes_.resize(size);
  const Bytes all = bytesOf(bytes_);
  view_.data = isKtx2 ? all : all.subspan(sizeof(DdsHeader));
  if (isKtx2)
    view_.ktxLevels =
        all.subspan(ktx2Magic.size() + sizeof(Ktx2Header), shape.levelCount * sizeof(Ktx2Level));
}

std::uint64_t TextureFile::sizeOfTexels(const TextureView& shape) {
  std::uint64_t size = 0;
  for (std::uint32_t number = 0; number < shape.levelCount; ++number)
    size += shape.shapeOf(number).size();
  return size * shape.imageCount();
}

std::uint8_t* TextureFile::roomFor(std::uint32_t level, std::uint32_t image) {
  return reinterpret_cast<std::uint8_t*>(
      &bytes_[asText(view_.level(level, image).data).data() - bytes_.data()]);
}

std::string TextureFile::finish(float error) && {
  const Bytes all = bytesOf(bytes_);
  const auto put = [&](std::size_t offset, auto value) {
    std::memcpy(&bytes_[offset], &value, sizeof(value));
  };
  if (view_.ktxLevels.empty()) {
    put(offsetof(DdsHeader, error), error);
    put(offsetof(DdsHeader, checksum), ddsChecksumOf(all));
  } else {
    const Bytes seal = ktx2ValueOf(all, ktx2SealKey);
    const auto at = static_cast<std::size_t>(seal.data() - all.data());
    put(at + offsetof(Ktx2Seal, error), error);
    put(at, ktx2ChecksumOf(all, seal));
  }
  return std::move(bytes_);
}

bool isKilnsTexture(Bytes file) {
  if (file.size() < sizeof(DdsHeader)) return false;
  if (asText(file).starts_with(ktx2Magic)) return !ktx2ValueOf(file, ktx2SealKey).empty();
  return asText(file).starts_with(textOf(ddsMagic)) && recordAt<DdsHeader>(file).mark == fileMagic;
}

}  // namespace kiln::pipeline
