#include "pipeline/builders/material/material_fit.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/material/block_writer.hpp"
#include "pipeline/builders/material/material_textures.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

using MemberNumbers = std::optional<std::vector<double>>;

MemberNumbers numbersForParameter(const ParameterRole& role, DataType type,
                                  const ModelMaterial& source) {
  std::vector<float> given = role.numbersOf(source);
  const bool isSwitch = role.name == "unlit" && type.scalar != Scalar::Other;
  const bool fits = type.columns == 1 && (type.scalar == Scalar::Float || isSwitch) &&
                    (type.rows == given.size() || (type.rows > 2 && given.size() > 2));
  if (!fits) return std::nullopt;
  given.resize(type.rows, 1);
  return std::vector<double>(given.begin(), given.end());
}

// A vec4 has the scale and then the offset, and no place for a rotation.
MemberNumbers numbersForTransform(const UvTransform& transform, DataType type) {
  const auto [a, b, c, d, u, v] = transform;
  if (type.scalar != Scalar::Float) return std::nullopt;
  if (type.columns == 1 && type.rows == 4) return {{a, d, u, v}};
  if (type.columns == 3 && type.rows == 2) return {{a, b, c, d, u, v}};
  if (type.columns == 3 && type.rows == 3) return {{a, b, 0, c, d, 0, u, v, 1}};
  return std::nullopt;
}

class MaterialFitter {
 public:
  MaterialFitter(const ModelMaterial& source, const EffectInterface& effect)
      : source_(source), effect_(effect), material_{.surface = source_.surface} {}

  Material fit(const Job& job, const ModelTextures& textures, Context& context) && {
    material_.textures = textures.all();
    unset_ = textures.unknownSamplers();
    for (const Resource& block : effect_.blocks) {
      if (block.isUsed) fitBlock(block, textures);
    }
    reportUnset(context);
    reportUnread(job, textures, context);
    return std::move(material_);
  }

 private:
  // Returns nothing if the member has no role, or a type that does not suit its role. `meaning`
  // gets a name for what the member then tells the shader.
  MemberNumbers numbersFor(const Member& member, const ModelTextures& textures,
                           std::string& meaning) const {
    if (!member.dimensions.empty() || !member.members.empty()) return std::nullopt;
    if (const ParameterRole* role = parameterRoleOf(member.name)) {
      meaning = role->name;
      return numbersForParameter(*role, member.type, source_);
    }
    const auto role = mappingRoleOf(member.name);
    if (!role) return std::nullopt;
    const UvMapping mapping = textures.mappingOf(*role->texture);
    const bool losesRotation =
        member.type.columns == 1 && (mapping.transform[1] != 0 || mapping.transform[2] != 0);
    if (!role->isTransform || !losesRotation) meaning = memberNameFor(*role);
    if (role->isTransform) return numbersForTransform(mapping.transform, member.type);
    const bool isOneNumber =
        member.type.rows * member.type.columns == 1 && member.type.scalar != Scalar::Other;
    return isOneNumber ? MemberNumbers(std::vector<double>(1, mapping.set)) : std::nullopt;
  }

  static std::string memberNameFor(MappingRole role) {
    const std::string_view name = role.texture->name;
    return fmt::format("{}{}", name.substr(0, name.rfind("Texture")),
                       role.isTransform ? "Transform" : "UvSet");
  }

  void fitBlock(const Resource& block, const ModelTextures& textures) {
    std::string bytes = initialBytesOf(block.members);
    Words unknown;
    std::set<std::string> meanings;
    for (const Member& member : block.members) {
      std::string meaning;
      MemberNumbers numbers = numbersFor(member, textures, meaning);
      if (!numbers && !isPadding(member)) unknown.push_back(member.name);
      if (!numbers) continue;
      std::ranges::replace_if(
          *numbers, [](double number) { return !std::isfinite(number); }, 0);
      writeNumbers(member, member.offset, *numbers, bytes);
      meanings.insert(std::move(meaning));
    }
    if (block.isLoose() && !meanings.empty()) unknown.clear();    // The game sets the others.
    if (!isMeantForMaterials(block) && !unknown.empty()) return;  // It is the game's.
    material_.blocks[block.name] = std::move(bytes);
    std::ranges::move(unknown, std::back_inserter(unset_));
    filledRoles_.merge(meanings);
  }

  void reportUnset(Context& context) const {
    if (unset_.empty()) return;
    context.report(parameterUnsetWarning.at(
        {},
        fmt::format("a model's material has nothing for these of the effect '{}': {}", effect_.name,
                    join(unset_, ", ")),
        "name each after its role, as in baseColorMap, normalMap, baseColor or roughness"));
  }

  // A shader that reads `uv1` is taken to know which of its textures need that.
  void reportUnread(const Job& job, const ModelTextures& textures, Context& context) const {
    std::set<std::string> needed;
    if (source_.surface.alphaCutoff > 0) needed.emplace("alphaCutoff");
    if (source_.surface.isUnlit != 0) needed.emplace("unlit");
    for (const TextureRole* role : textures.sampledRoles()) {
      const UvMapping mapping = textures.mappingOf(*role);
      if (mapping.transform != UvMapping().transform) needed.insert(memberNameFor({role, true}));
      if (mapping.set != 0 && !effect_.readsUv1) needed.insert(memberNameFor({role, false}));
    }
    std::erase_if(needed, [&](const std::string& name) { return filledRoles_.contains(name); });
    if (needed.empty()) return;
    context.report(materialUnreadWarning.at(
        {},
        fmt::format("a material of '{}' has values for which the effect '{}' has no member: {}",
                    job.source, effect_.name, join(needed, ", ")),
        "add those to the shader's material block, or have the game take them from the "
        "MaterialView"));
  }

  const ModelMaterial& source_;
  const EffectInterface& effect_;
  Material material_;
  Words unset_;                        // The effect's names that the model has nothing for.
  std::set<std::string> filledRoles_;  // The roles of the members that have been filled.
};

}  // namespace

const Warning materialUnreadWarning{"material_unread",
                                    "A model's material has a cutoff, a uv set or transform, or no "
                                    "lighting, and its effect has no member for that."};

Material fitModelMaterial(const Job& job, const MaterialOfModel& source,
                          const EffectInterface& effect, Context& context) {
  return MaterialFitter(source.material, effect)
      .fit(job, ModelTextures(job, source, effect, context), context);
}

}  // namespace kiln::pipeline
