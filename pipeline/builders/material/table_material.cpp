#include "pipeline/builders/material/table_material.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/material/block_writer.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"
#include "pipeline/builders/texture/texture_builder.hpp"
#include "pipeline/builders/texture/texture_settings.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

// In the order of their enums.
const Setting wrapSetting{.name = "wrap",
                          .shape = Setting::Shape::One,
                          .choices = {"repeat", "clamp", "mirror"},
                          .fallback = "repeat"};
const Setting filterSetting{
    .name = "filter", .choices = {"linear", "nearest"}, .fallback = "linear"};
const Setting pathSetting{.name = "path"};

// Names are the shaders', so their case counts.
void requireKnown(Value table, std::span<const std::string_view> names, std::string_view what,
                  const EffectInterface& effect) {
  if (!table) return;
  if (table.itemCount() > 0)
    table.reject("has items without names", fmt::format("write NAME = VALUE for each {}", what));
  for (const Value field : table.fields()) {
    if (std::ranges::count(names, field.key()) > 0) continue;
    const std::string whole = field.key().substr(0, field.key().find_first_of(".["));
    if (std::ranges::count(names, whole) > 0) {
      fail(field.keyLocation(),
           fmt::format("'{}' is only a part of the {} {}", field.key(), what, whole),
           fmt::format("give a struct as a table, and an array as a list: {} = {{ ... }}", whole));
    }
    fail(field.keyLocation(),
         fmt::format("the effect '{}' has no {} '{}'", effect.name, what, field.key()),
         names.empty() ? fmt::format("its shaders declare no {}", what)
                       : suggestName(field.key(), names));
  }
}

void readParameters(Value root, Value parameters, const EffectInterface& effect, Material& material,
                    Context& context) {
  std::vector<std::string_view> names;
  for (const Resource& block : effect.blocks) {
    for (const Member& member : block.members) names.emplace_back(member.name);
  }
  requireKnown(parameters, names, "parameter", effect);
  for (const Resource& block : effect.blocks) {
    std::string bytes = initialBytesOf(block.members);
    Words unset;
    bool isOwn = block.isUsed && isMeantForMaterials(block);
    for (const Member& member : block.members) {
      const Value value = fieldOf(parameters, member.name);
      isOwn |= static_cast<bool>(value);
      if (value) writeValue(member, value, bytes, unset);
      if (!value && !isPadding(member)) unset.push_back(member.name);
    }
    if (!isOwn) continue;
    material.blocks[block.name] = std::move(bytes);
    if (unset.empty() || block.isLoose()) continue;  // The game sets the other loose uniforms.
    context.report(parameterUnsetWarning.at(
        parameters ? parameters.keyLocation() : root.location(),
        fmt::format("the material fills the block {}, and leaves these at zero: {}", block.name,
                    join(unset, ", "))));
  }
}

template <typename Enum>
Enum takeChoice(Settings& settings, const Setting& setting) {
  const auto choice = settings.choice<Enum>(setting);
  settings.erase(setting.name);
  return choice;
}

// A path, or a table with a path and settings.
TextureUse readTexture(Value value, Target target, Context& context) {
  std::vector known = textureType.settings;
  known.insert(known.end(), {&pathSetting, &wrapSetting, &filterSetting});
  Settings settings;
  Value path = value.isTable() ? Value() : value;
  for (const Value entry : value.isTable() ? value.fields() : std::vector<Value>()) {
    const Setting& setting =
        findSetting(known, entry.key(), "a material's texture", entry.keyLocation());
    if (&setting == &pathSetting) path = entry;
    if (&setting != &pathSetting) settings.set(setting.name, readSetting(setting, entry));
  }
  if (!path || value.itemCount() > 0)
    value.reject("needs one path",
                 R"(write "image.png", or { path = "image.png", usage = "normal" })");
  const auto wrap = takeChoice<Wrap>(settings, wrapSetting);
  const auto filter = takeChoice<Filter>(settings, filterSetting);
  const Location where = path.location();
  return {textureJobFor(context.find(assetPath(path.text(), where), where).path,
                        std::move(settings), target),
          {wrap, wrap, filter},
          where};
}

void readTextures(Value root, Value textures, const EffectInterface& effect, Target target,
                  Material& material, Context& context) {
  std::vector<std::string_view> names;
  for (const Resource& sampler : effect.samplers) names.emplace_back(sampler.name);
  requireKnown(textures, names, "sampler", effect);
  for (const Resource& sampler : effect.samplers) {
    const Value value = fieldOf(textures, sampler.name);
    if (value ? value.kind() == ValueKind::Boolean && !value.boolean() : !sampler.isUsed) continue;
    if (!value) {
      fail(textures ? textures.keyLocation() : root.location(),
           fmt::format("the effect '{}' samples '{}', and the material has no texture for it",
                       effect.name, sampler.name),
           fmt::format(R"(add {0} = "image.png" to textures, or {0} = false if the game binds it)",
                       sampler.name));
    }
    const auto [dimension, isArray, isShadow, isMultisampled] = sampler.texture;
    if (sampler.count != 1 || isShadow != 0 || isMultisampled != 0 ||
        (dimension != Dimension::Plane && dimension != Dimension::Cube))
      value.reject("is one texture of images, and the shaders declare something else",
                   "set it to false, and bind it in the game");
    material.textures[sampler.name] = readTexture(value, target, context);
  }
}

}  // namespace

Material readTableMaterial(Value root, Value parameters, Value textures,
                           const EffectInterface& effect, Target target, Context& context) {
  Material material;
  readParameters(root, parameters, effect, material, context);
  readTextures(root, textures, effect, target, material, context);
  return material;
}

}  // namespace kiln::pipeline
