#include "pipeline/builders/texture/texture_inspector.hpp"

#include <fmt/core.h>

#include "kiln/texture.hpp"
#include "pipeline/base/text/json.hpp"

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
  facts.update({{"width", texture.width},
                {"height", texture.height},
                {"encoding", infoOf(texture.format).name},
                {"srgb", infoOf(texture.format).isSrgb},
                {"levels", std::move(levels)}});
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const TextureView texture = file.checked(viewTexture(file.bytes));
  Bytes rest = file.bytes;
  for (const auto& [size, meaning] : std::initializer_list<std::pair<std::size_t, std::string>>{
           {4, "magic: DDS"},
           {8, "header size, flags"},
           {4, fmt::format("height: {}", texture.height)},
           {4, fmt::format("width: {}", texture.width)},
           {8, "pitch or size of level 0, depth"},
           {4, fmt::format("level count: {}", texture.levelCount)},
           {44, "checksum, mark, reserved"},
           {32, "pixel format: DX10"},
           {20, "capabilities"},
           {4, fmt::format("format: {}", infoOf(texture.format).name)},
           {16, "dimension, flags, array size, alpha mode"}}) {
    fields.push_back({rest.first(size), meaning});
    rest = rest.subspan(size);
  }
  for (std::uint32_t number = 0; number < texture.levelCount; ++number)
    fields.push_back({texture.level(number).data, fmt::format("level {}", number)});
}

bool isOwnDds(Bytes file) {
  return file.size() >= sizeof(DdsHeader) && asText(file).starts_with(textOf(ddsMagic)) &&
         recordAt<DdsHeader>(file).mark == fileMagic;
}

}  // namespace

const Inspector textureInspector{isOwnDds, addFacts, addFields};

}  // namespace kiln::pipeline
