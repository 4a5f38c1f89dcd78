#include "tests/support/native_files.hpp"

#include "kiln/pack.hpp"
#include "kiln/texture.hpp"
#include "tests/support/memory_disk.hpp"

namespace kiln::pipeline {
namespace {

void putNumber(std::string& file, std::size_t offset, std::uint64_t number) {
  std::memcpy(&file[offset], &number, sizeof(number));
}

std::string resealedPack(std::string file, std::size_t start) {
  if (start > file.size() || !file.substr(start).starts_with(textOf(fileMagic))) return file;
  const auto resealIndex = [&] {
    file.replace(start, std::string::npos, resealed(file.substr(start)));
  };
  resealIndex();
  const auto pack = viewAnyPack(bytesOf(file));
  for (std::size_t number = 0; pack && number < pack->entryCount; ++number) {
    const std::size_t record =
        asText(pack->entries.data).data() - file.data() + number * pack->entries.recordSize;
    putNumber(file, record + offsetof(PackRecord, checksum), xxh3Of(pack->entry(number).stored));
  }
  resealIndex();
  return file;
}

}  // namespace

std::string resealed(std::string file) {
  if (file.starts_with(textOf(packMagic)) && file.size() >= sizeof(PackHeader))
    return resealedPack(file, recordAt<PackHeader>(bytesOf(file)).indexOffset);
  if (file.starts_with(textOf(ddsMagic)) && file.size() >= sizeof(DdsHeader))
    putNumber(file, offsetof(DdsHeader, checksum), ddsChecksumOf(bytesOf(file)));
  if (file.starts_with(ktx2Magic) && file.size() >= ktx2Magic.size() + sizeof(Ktx2Header)) {
    if (const Bytes seal = ktx2ValueOf(bytesOf(file), ktx2SealKey); seal.size() == sizeof(Ktx2Seal))
      putNumber(file, asText(seal).data() - file.data(), ktx2ChecksumOf(bytesOf(file), seal));
  }
  if (file.starts_with(textOf(fileMagic)) && file.size() >= sizeof(FileHeader)) {
    putNumber(file, offsetof(FileHeader, fileSize), file.size());
    putNumber(file, offsetof(FileHeader, checksum), checksumOf(bytesOf(file)));
  }
  return file;
}

}  // namespace kiln::pipeline
