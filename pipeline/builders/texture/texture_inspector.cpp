#include "pipeline/builders/texture/texture_inspector.hpp"

#include <fmt/format.h>

#include "kiln/texture.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/builders/texture/write/texture_file.hpp"

namespace kiln::pipeline {
namespace {

void addFacts(const BuiltFile& file, Json& facts) {
  const TextureView texture = file.checked(viewTexture(file.bytes));
  Json levels = Json::array();
  for (std::uint32_t number = 0; number < texture.levelCount; ++number) {
    const TextureLevel level = texture.level(number);
    levels.push_back(
        Json{{"width", level.width}, {"height", level.height}, {"size", level.size()}});
  }
  facts.update({{"format", texture.ktxLevels.empty() ? "dds" : "ktx2"},
                {"width", texture.width},
                {"height", texture.height},
                {"encoding", infoOf(texture.format).name},
                {"srgb", infoOf(texture.format).isSrgb},
                {"faces", texture.faceCount},
                {"layers", texture.layerCount}});
  if (texture.isPremultiplied) facts["premultiplied"] = true;
  facts["error"] = std::round(1000.0 * texture.error) / 1000;
  if (texture.error > 0) facts["psnr"] = std::round(100 * psnrOf(texture.error)) / 100;
  facts["levels"] = std::move(levels);
}

using Meanings = std::vector<std::pair<std::size_t, std::string>>;

Meanings ktx2MeaningsOf(const TextureView& texture, Bytes file) {
  const auto header = recordAt<Ktx2Header>(file, ktx2Magic.size());
  return {{12, "magic: KTX 20"},
          {8, fmt::format("format: {}; type size", infoOf(texture.format).name)},
          {12, fmt::format("width: {}; height: {}; depth", texture.width, texture.height)},
          {12, fmt::format("layers: {}; faces: {}; levels: {}", header.layerCount,
                           texture.faceCount, texture.levelCount)},
          {36, "supercompression; where the descriptor, the keys and the global data are"},
          {texture.ktxLevels.size(), "where each level is"},
          {header.descriptorSize, "data format descriptor"},
          {header.keysSize, "keys and values"}};
}

Meanings ddsMeaningsOf(const TextureView& texture) {
  return {{4, "magic: DDS"},
          {8, "header size, flags"},
          {4, fmt::format("height: {}", texture.height)},
          {4, fmt::format("width: {}", texture.width)},
          {8, "pitch or size of level 0, depth"},
          {4, fmt::format("level count: {}", texture.levelCount)},
          {44, "checksum, mark, error, reserved"},
          {32, "pixel format: DX10"},
          {20, "capabilities"},
          {4, fmt::format("format: {}", infoOf(texture.format).name)},
          {16, "dimension, flags, array size, alpha mode"}};
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const TextureView texture = file.checked(viewTexture(file.bytes));
  Bytes rest = file.bytes;
  for (const auto& [size, meaning] :
       texture.ktxLevels.empty() ? ddsMeaningsOf(texture) : ktx2MeaningsOf(texture, file.bytes)) {
    fields.push_back({rest.first(std::min(size, rest.size())), meaning});
    rest = rest.subspan(fields.back().bytes.size());
  }
  for (std::uint32_t image = 0; image < texture.imageCount(); ++image) {
    const std::string ofImage = texture.imageCount() > 1 ? fmt::format(" of image {}", image) : "";
    for (std::uint32_t number = 0; number < texture.levelCount; ++number)
      fields.push_back(
          {texture.level(number, image).data, fmt::format("level {}{}", number, ofImage)});
  }
}

}  // namespace

double psnrOf(float error) { return 20 * std::log10(255 / double{error}); }

const Inspector textureInspector{isKilnsTexture, addFacts, addFields};

}  // namespace kiln::pipeline
