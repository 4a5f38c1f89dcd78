#include "pipeline/builders/material/material_inspector.hpp"

#include <fmt/core.h>

#include "kiln/material.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

void addFacts(const BuiltFile& file, Json& facts) {
  const MaterialView material = file.checked(viewMaterial(file.bytes, file.target));
  Json blocks = Json::array();
  for (std::size_t number = 0; number < material.blockCount; ++number) {
    const auto [name, bytes] = material.block(number);
    std::string digits;
    for (const std::byte byte : bytes) digits += fmt::format("{:02x}", std::to_integer<int>(byte));
    blocks.push_back(Json{{"name", name}, {"size", bytes.size()}, {"bytes", digits}});
  }
  Json textures = Json::array();
  for (std::size_t number = 0; number < material.textureCount; ++number) {
    const auto [name, path, sampling] = material.texture(number);
    constexpr std::array wraps{"repeat", "clamp", "mirror"};
    textures.push_back(Json{{"name", name},
                            {"path", path},
                            {"wrap_u", wraps[static_cast<int>(sampling.wrapU)]},
                            {"wrap_v", wraps[static_cast<int>(sampling.wrapV)]},
                            {"filter", sampling.filter == Filter::Linear ? "linear" : "nearest"}});
  }
  facts.update({{"effect", material.effect},
                {"blocks", std::move(blocks)},
                {"textures", std::move(textures)}});
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const MaterialView material = file.checked(viewMaterial(file.bytes, file.target));
  addRecordFields(material.container,
                  {{materialBlocksTag, "block: name, offset, size"},
                   {materialTexturesTag, "texture: name, path, sampling"},
                   {effectPathTag, "effect path"},
                   {namesTag, "names"}},
                  fields);
  for (std::size_t number = 0; number < material.blockCount; ++number)
    fields.push_back({material.block(number).bytes,
                      fmt::format("values of {}", printable(material.block(number).name))});
}

}  // namespace

const Inspector materialInspector{isNativeFile, addFacts, addFields};

}  // namespace kiln::pipeline
