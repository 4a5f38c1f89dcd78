#include "pipeline/builders/material/material_inspector.hpp"

#include <fmt/format.h>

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
    constexpr std::array minFilters{"",
                                    "nearest",
                                    "linear",
                                    "nearest_mip_nearest",
                                    "linear_mip_nearest",
                                    "nearest_mip_linear",
                                    "linear_mip_linear"};
    const UvMapping mapping = material.mapping(number);
    textures.push_back(Json{{"name", name},
                            {"path", path},
                            {"wrap_u", wraps[static_cast<int>(sampling.wrapU)]},
                            {"wrap_v", wraps[static_cast<int>(sampling.wrapV)]},
                            {"filter", sampling.filter == Filter::Linear ? "linear" : "nearest"},
                            {"min_filter", minFilters[static_cast<int>(sampling.minification())]},
                            {"uv_set", mapping.set},
                            {"uv_transform", Json(mapping.transform)}});
  }
  constexpr std::array alphaModes{"opaque", "mask", "blend"};
  const Surface surface = material.surface();
  facts.update({{"effect", material.effect},
                {"alpha_mode", alphaModes[static_cast<int>(surface.alphaMode)]},
                {"alpha_cutoff", surface.alphaCutoff},
                {"two_sided", surface.isTwoSided != 0},
                {"unlit", surface.isUnlit != 0},
                {"blocks", std::move(blocks)},
                {"textures", std::move(textures)}});
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const MaterialView material = file.checked(viewMaterial(file.bytes, file.target));
  addRecordFields(material.container,
                  {{materialBlocksTag, "block: name, offset, size"},
                   {materialTexturesTag, "texture: name, path, sampling"},
                   {mappingsTag, "mapping: uv set, transform"},
                   {surfaceTag, "alpha mode, two-sided, unlit, cutoff"},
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
