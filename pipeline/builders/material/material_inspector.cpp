#include "pipeline/builders/material/material_inspector.hpp"

#include <fmt/core.h>

#include "kiln/material.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

void addFacts(const BuiltFile& file, Fact& facts) {
  const MaterialView material = file.checked(viewMaterial(file.bytes, file.target));
  Fact blocks = Fact::list();
  for (std::size_t number = 0; number < material.blockCount; ++number) {
    const auto [name, bytes] = material.block(number);
    std::string digits;
    for (const std::byte byte : bytes) digits += fmt::format("{:02x}", std::to_integer<int>(byte));
    blocks.add(Fact().add("name", name).add("size", bytes.size()).add("bytes", digits));
  }
  Fact textures = Fact::list();
  for (std::size_t number = 0; number < material.textureCount; ++number) {
    const auto [name, path, sampling] = material.texture(number);
    constexpr std::array wraps{"repeat", "clamp", "mirror"};
    textures.add(Fact()
                     .add("name", name)
                     .add("path", path)
                     .add("wrap_u", wraps[static_cast<int>(sampling.wrapU)])
                     .add("wrap_v", wraps[static_cast<int>(sampling.wrapV)])
                     .add("filter", sampling.filter == Filter::Linear ? "linear" : "nearest"));
  }
  facts.add("effect", material.effect)
      .add("blocks", std::move(blocks))
      .add("textures", std::move(textures));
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
