// Reads and writes the whole numbers in other programs' files, which have up to eight bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// Returns what follows the first `count` bytes, which is nothing if there are fewer.
constexpr std::string_view afterBytes(std::string_view bytes, std::uint64_t count) {
  return bytes.substr(static_cast<std::size_t>(std::min<std::uint64_t>(count, bytes.size())));
}

constexpr std::uint64_t bigEndianOf(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

constexpr std::uint64_t littleEndianOf(std::string_view bytes) {
  std::uint64_t number = 0;
  for (std::size_t at = bytes.size(); at-- > 0;)
    number = number << 8 | static_cast<unsigned char>(bytes[at]);
  return number;
}

inline std::string bigEndianBytesOf(std::uint64_t number, std::size_t size) {
  std::string bytes(size, '\0');
  for (; size-- > 0; number >>= 8) bytes[size] = static_cast<char>(number);
  return bytes;
}

}  // namespace kiln::pipeline
