#include "pipeline/builders/material/material.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/builders/effect/effect_builder.hpp"
#include "pipeline/builders/shader/reflect/loose_block.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"

namespace kiln::pipeline {
namespace {

void merge(const Resource& resource, std::vector<Resource>& all) {
  const auto known = std::ranges::find(all, resource.name, &Resource::name);
  if (known == all.end()) return all.push_back(resource);
  known->isUsed |= resource.isUsed;
  for (const Member& member : resource.members) {
    if (std::ranges::count(known->members, member.name, &Member::name) == 0)
      known->members.push_back(member);
  }
  std::ranges::stable_sort(known->members, {}, &Member::offset);
}

}  // namespace

const Warning parameterUnsetWarning{
    "parameter_unset", "A material leaves part of its block at zero, or a sampler to the game."};

EffectInterface interfaceOfEffect(const std::string& path, const Location& where, Surface surface,
                                  const Job& material, Context& context) {
  const auto [source, variant, namesVariant] = findEffect(path, where, context);
  Job job{std::string(effectType.name), source, {}, material.target};
  job.settings.set(formatSetting.name, {"native"});
  context.registerJob(job, where);
  const auto [variants, state] = effectSummaryIn(context.requiredSummaryOf(effectType, job, where));
  if (!variants.contains(variant))
    fail(where, fmt::format("the effect '{}' has no variant '{}'", source, variant));

  job.tag = variant;
  // What the effect already asks for stays, since its author chose that for this model.
  const AddedState added{surface.alphaMode == AlphaMode::Blend && state.blend == Blend::Off,
                         surface.isTwoSided != 0 && !state.twoSided};
  if (added.blends || added.isTwoSided)
    context.registerJob(job = withAddedState(job, added), where);
  EffectInterface effect{path, runTimePath(outputPathOf(effectType, job))};
  std::vector<ShaderInterface> stages;
  for (const Job& shader : {variants.at(variant).first, variants.at(variant).second}) {
    if (shader.source.empty()) continue;
    const ShaderInterface& declared =
        stages.emplace_back(interfaceIn(context.requiredSummaryOf(shaderType, shader, where)));
    for (const Variable& input : declared.inputs)
      effect.readsUv1 |= input.isUsed && input.attribute == Semantic::Uv1;
    for (const Resource& resource : declared.resources) {
      if (resource.isBlock() && !resource.isLoose()) merge(resource, effect.blocks);
      if (resource.kind == ResourceKind::Texture) merge(resource, effect.samplers);
    }
  }
  if (auto loose = looseBlockOf(stages.front(), stages.back()))
    effect.blocks.push_back(std::move(*loose));
  return effect;
}

bool isPlain2d(const Resource& sampler) {
  return sampler.texture == TextureType{Dimension::Plane} && sampler.count == 1;
}

bool isMeantForMaterials(const Resource& block) {
  return foldKey(block.name).find("material") != std::string::npos;
}

}  // namespace kiln::pipeline
