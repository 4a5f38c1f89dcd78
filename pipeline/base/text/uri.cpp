#include "pipeline/base/text/uri.hpp"

#include <charconv>

namespace kiln::pipeline {
namespace {

constexpr std::string_view mark = ";base64,";
constexpr std::string_view digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string percentDecoded(std::string_view uri) {
  std::string text;
  for (; !uri.empty(); uri.remove_prefix(1)) {
    unsigned char byte = 0;
    const bool isEscape = uri[0] == '%' && uri.size() > 2 &&
                          std::from_chars(&uri[1], uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    text += isEscape ? static_cast<char>(byte) : uri[0];
    if (isEscape) uri.remove_prefix(2);
  }
  return text;
}

std::optional<std::string> bytesOfDataUri(std::string_view uri) {
  if (uri.find(mark) == std::string_view::npos) return std::nullopt;
  uri.remove_prefix(uri.find(mark) + mark.size());
  std::string bytes;
  std::size_t bits = 0;
  int bitCount = 0;
  for (const char digit : uri.substr(0, uri.find_last_not_of('=') + 1)) {
    const std::size_t value = digits.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 6 | value;
    if ((bitCount += 6) >= 8) bytes += static_cast<char>(bits >> (bitCount -= 8));
  }
  return bytes;
}

std::string dataUriOf(std::string_view mediaType, std::string_view bytes) {
  std::string uri = std::string("data:").append(mediaType).append(mark);
  std::size_t bits = 0;
  int bitCount = 0;
  for (const unsigned char byte : bytes) {
    bits = bits << 8 | byte;
    for (bitCount += 8; bitCount >= 6;) uri += digits[bits >> (bitCount -= 6) & 63];
  }
  if (bitCount > 0) uri += digits[bits << (6 - bitCount) & 63];
  return uri.append((3 - bytes.size() % 3) % 3, '=');
}

}  // namespace kiln::pipeline
