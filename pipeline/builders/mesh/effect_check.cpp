#include "pipeline/builders/mesh/effect_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/effect/effect_builder.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/shader/reflect/attribute_names.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view checkPart = "(effects)";

struct NamedVariants {
  std::set<std::string> names;  // The plain effect has the empty one.
  bool isOpen = true;           // The entry names the effect, and none of its variants.
};

// By the source of their effect.
std::map<std::string, NamedVariants> namedVariants(const Job& job, Context& context) {
  std::map<std::string, NamedVariants> variants;
  for (const std::string& path : job.settings.words(effectsSetting)) {
    const EffectName effect = findEffect(path, {}, context);
    variants[effect.source].names.insert(effect.variant);
    variants[effect.source].isOpen &= !effect.namesVariant;
  }
  // A model's materials use exactly the variant that the setting names.
  if (const auto path = job.settings.word(materialEffectSetting); !path.empty()) {
    const EffectName effect = findEffect(std::string(path), {}, context);
    variants.try_emplace(effect.source, NamedVariants{{}, false})
        .first->second.names.insert(effect.variant);
  }
  return variants;
}

std::optional<Diagnostic> faultOf(const Variable& input, const Job& mesh, std::string_view reader) {
  if (!input.isUsed || isPerInstance(input.name) || isPerInstance(input.codeName))
    return std::nullopt;
  const std::vector<Semantic> attributes = chosenAttributes(mesh.settings);
  if (!input.attribute) {
    return errorAt(input.where,
                   fmt::format("the mesh '{}' has nothing for '{}', which {} reads", mesh.source,
                               input.name, reader),
                   "name the input after position, color, normal, uv, tangent, joints or weights, "
                   "or put 'instance' "
                   "in its name if the game fills it");
  }
  if (std::ranges::count(attributes, *input.attribute) == 0) {
    return errorAt(input.where,
                   fmt::format("the mesh '{}' has no {}, which {} reads as '{}'", mesh.source,
                               nameOf(*input.attribute), reader, input.name),
                   fmt::format("as built it has {}\nadd to the mesh or to its setting attributes, "
                               "or choose another effect",
                               join(mesh.settings.words(attributesSetting), ", ")));
  }
  const bool isWhole = input.attribute == Semantic::Joints;
  if (input.type.scalar == (isWhole ? Scalar::Uint : Scalar::Float) && input.locationCount() == 1)
    return std::nullopt;
  const std::string_view type = isWhole ? "a vector of unsigned integers" : "a vector of floats";
  return errorAt(input.where,
                 fmt::format("the {} of the mesh '{}' is {}, but {} reads '{}' as {}",
                             nameOf(*input.attribute), mesh.source, type, reader, input.name,
                             typeNameOf(input)),
                 fmt::format("declare the input as {}", type));
}

std::vector<Diagnostic> faultsWith(const Job& shader, const std::string& effect, const Job& mesh,
                                   Context& context) {
  const Summary summary = context.summaryOf(shader, {});
  if (summary.hasFailed) return {};
  std::vector<Diagnostic> faults;
  const std::string reader = fmt::format("'{}' in the effect '{}'", shader.source, effect);
  for (const Variable& input : interfaceIn(summary).inputs) {
    if (auto fault = faultOf(input, mesh, reader)) faults.push_back(std::move(*fault));
  }
  return faults;
}

void checkEffect(const std::string& effect, const NamedVariants& named, const Job& mesh,
                 Context& context) {
  const Summary summary =
      context.summaryOf({std::string(effectType.name), effect, {}, mesh.target}, {});
  if (summary.hasFailed) return;
  const VariantShaders shaders = shadersIn(summary);
  bool fits = true;
  for (const std::string& variant : named.names) {
    if (!shaders.contains(variant))
      fail({}, fmt::format("the effect '{}' has no variant '{}'", effect, variant));
    for (Diagnostic& fault :
         faultsWith(shaders.at(variant).first, withTag(effect, variant), mesh, context)) {
      context.report(std::move(fault));
      fits = false;
    }
  }
  // An entry that names no variant may be meant for all of them, or for none.
  if (!fits || !named.isOpen) return;
  for (const auto& [variant, stages] : shaders) {
    if (named.names.contains(variant)) continue;
    for (Diagnostic& fault : faultsWith(stages.first, withTag(effect, variant), mesh, context)) {
      context.report(variantUnfitWarning.at(
          std::move(fault.location), std::move(fault.cause),
          fmt::format(
              "list in effects the variants that the mesh is for; '{}' is the plain effect alone",
              replaceExtension(effect, fmt::format("@{}", extensionOf(effect))))));
    }
  }
}

}  // namespace

const Setting effectsSetting{
    .name = "effects",
    .shape = Setting::Shape::List,
    .help =
        "The effects that draw the mesh. It must have every attribute that they read. "
        "lit@fog.effect names a variant, and lit@.effect the plain effect alone.",
    .refine = [](Words& words, const Location& where) {
      for (std::string& word : words) word = assetPath(word, where);
    }};

const Warning variantUnfitWarning{"variant_unfit",
                                  "A mesh fits an effect, but not one of its variants."};

void registerEffectCheck(const Job& mesh, const VertexLayout& layout, Context& context) {
  const auto listed = mesh.settings.words(effectsSetting);
  const std::string_view ofMaterials = mesh.settings.word(materialEffectSetting);
  if (listed.empty() && ofMaterials.empty()) return;
  Job check{mesh.type, mesh.source, {}, mesh.target, std::string(checkPart)};
  Words attributes;
  for (const Attribute& attribute : layout.attributes())
    attributes.emplace_back(nameOf(attribute.semantic));
  check.settings.set(attributesSetting.name, std::move(attributes));
  check.settings.set(effectsSetting.name, {listed.begin(), listed.end()});
  check.settings.set(materialEffectSetting.name, {std::string(ofMaterials)});
  context.registerJob(std::move(check), {});
}

bool isEffectCheck(const Job& job) { return job.part == checkPart; }

void runEffectCheck(const Job& job, Context& context) {
  for (const auto& [effect, variants] : namedVariants(job, context))
    checkEffect(effect, variants, job, context);
}

}  // namespace kiln::pipeline
