#include "tests/support/glb.hpp"

#include <array>
#include <cstdint>
#include <string_view>

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

template <typename Number, std::size_t Count>
std::string littleEndian(std::array<Number, Count> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)};
}

std::string oneTexelBmp(std::uint32_t texel) {
  return "BM" + littleEndian(std::array<std::uint32_t, 14>{58, 0, 54, 40, 1, 1, 0x180001, 0, 4, 0,
                                                           0, 0, 0, texel});
}

std::string chunk(std::string_view name, std::string bytes, char padding) {
  bytes.resize((bytes.size() + 3) / 4 * 4, padding);
  return littleEndian(std::array{static_cast<std::uint32_t>(bytes.size())}).append(name) + bytes;
}

}  // namespace

std::string smallGlb(GlbParts parts) {
  const std::string json =
      fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": 118}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 60}}, {{"buffer": 0, "byteOffset": 60, "byteLength": 58}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                  {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}}],
    "images": [{{"bufferView": 1, "mimeType": "image/bmp"}}], "textures": [{{"source": 0}}],
    "materials": [{{"name": "plain", "pbrMetallicRoughness": {{"baseColorFactor": [{}, 0, 0, 1]}}}},
                  {{"name": "painted", "pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 0}},
                               {{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "material": 1}}]}}],
    "nodes": [{{"mesh": 0}}]}})",
                  parts.red / 9.0);
  const std::string buffer =
      littleEndian(std::array<float, 15>{0, 0, 0, static_cast<float>(parts.width), 0, 0, 0, 1, 0, 0,
                                         0, 1, 0, 0, 1}) +
      oneTexelBmp(64 * parts.texel);
  const std::string chunks = chunk("JSON", json, ' ') + chunk({"BIN\0", 4}, buffer, '\0');
  return "glTF" + littleEndian(std::array{2U, static_cast<unsigned>(12 + chunks.size())}) + chunks;
}

}  // namespace kiln::pipeline
