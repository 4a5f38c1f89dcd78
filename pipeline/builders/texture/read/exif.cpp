#include "pipeline/builders/texture/read/exif.hpp"

#include <algorithm>

#include "pipeline/base/byte_order.hpp"

namespace kiln::pipeline {
namespace {

// Zero if the bytes end too soon.
std::size_t numberAt(std::string_view bytes, std::size_t offset, std::size_t size,
                     bool isBigEndian = true) {
  bytes = afterBytes(bytes, offset);
  return size > bytes.size() ? 0
                             : (isBigEndian ? bigEndianOf : littleEndianOf)(bytes.substr(0, size));
}

// A segment is 0xFF, a marker, and a length that counts itself. The picture starts at 0xDA.
std::string_view exifOfJpeg(std::string_view file) {
  constexpr std::string_view title("Exif\0\0", 6);
  for (file = afterBytes(file, 2); file.size() > 4 && file[0] == '\xFF' && file[1] != '\xDA';) {
    const std::size_t size = file[1] == '\xFF' ? 1 : 2 + numberAt(file, 2, 2);
    const std::string_view data = afterBytes(file.substr(0, size), 4);
    if (file[1] == '\xE1' && data.starts_with(title)) return afterBytes(data, title.size());
    file = afterBytes(file, size);
  }
  return {};
}

// A chunk is a length, a type, its data and a checksum.
std::string_view exifOfPng(std::string_view file) {
  for (file = afterBytes(file, 8); file.size() > 8;
       file = afterBytes(file, 12 + numberAt(file, 0, 4))) {
    if (file.substr(4, 4) == "eXIf") return file.substr(8, numberAt(file, 0, 4));
  }
  return {};
}

}  // namespace

Orientation orientationNumbered(std::size_t number) {
  constexpr Orientation byNumber[] = {{},
                                      {false, false, false},
                                      {true, false, false},
                                      {true, true, false},
                                      {false, true, false},
                                      {false, false, true},
                                      {false, true, true},
                                      {true, true, true},
                                      {true, false, true}};
  return number < std::size(byNumber) ? byNumber[number] : Orientation();
}

// The data is a small TIFF file, whose first directory has entries of twelve bytes.
Orientation exifOrientationOf(std::string_view file) {
  constexpr std::size_t orientationTag = 0x112;
  const std::string_view exif = file.starts_with("\xFF\xD8")  ? exifOfJpeg(file)
                                : file.starts_with("\x89PNG") ? exifOfPng(file)
                                                              : "";
  const bool isBigEndian = exif.starts_with("MM");
  const std::string_view directory = afterBytes(exif, numberAt(exif, 4, 4, isBigEndian));
  for (std::size_t entry = 0; entry < numberAt(directory, 0, 2, isBigEndian); ++entry) {
    if (numberAt(directory, 2 + 12 * entry, 2, isBigEndian) != orientationTag) continue;
    return orientationNumbered(numberAt(directory, 10 + 12 * entry, 2, isBigEndian));
  }
  return {};
}

}  // namespace kiln::pipeline
