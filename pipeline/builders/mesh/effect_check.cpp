#include "pipeline/builders/mesh/effect_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/builders/effect/effect_builder.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/shader/attribute_names.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view checkPart = "(effects)";

// The variants that an entry names, by the source of their effect.
std::map<std::string, std::set<std::string>> namedVariants(const Job& job, Context& context) {
  std::map<std::string, std::set<std::string>> variants;
  for (const std::string& path : job.settings.words(effectsSetting)) {
    const auto [source, variant] = findEffect(path, {}, context);
    variants[source].insert(variant);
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

void checkEffect(const std::string& effect, const std::set<std::string>& named, const Job& mesh,
                 Context& context) {
  const Summary summary =
      context.summaryOf({std::string(effectType.name), effect, {}, mesh.target}, {});
  if (summary.hasFailed) return;
  const VariantShaders shaders = shadersIn(summary);
  bool fits = true;
  for (const std::string& variant : named) {
    if (!shaders.contains(variant))
      fail({}, fmt::format("the effect '{}' has no variant '{}'", effect, variant));
    for (Diagnostic& fault :
         faultsWith(shaders.at(variant).first, withTag(effect, variant), mesh, context)) {
      context.report(std::move(fault));
      fits = false;
    }
  }
  // An entry that names no variant may be meant for all of them, or for none.
  if (!fits || named != std::set<std::string>{""}) return;
  for (const auto& [variant, stages] : shaders) {
    if (variant.empty()) continue;
    for (Diagnostic& fault : faultsWith(stages.first, withTag(effect, variant), mesh, context)) {
      context.report(variantUnfitWarning.at(
          std::move(fault.location), std::move(fault.cause),
          "if the mesh is not for that variant, list in effects those that it is for"));
    }
  }
}

}  // namespace

const Setting effectsSetting{
    .name = "effects",
    .shape = Setting::Shape::List,
    .help = "The effects that draw the mesh. It must have every attribute that they read.",
    .refine = [](Words& words, const Location& where) {
      for (std::string& word : words) word = assetPath(word, where);
    }};

const Warning variantUnfitWarning{"variant_unfit",
                                  "A mesh fits an effect, but not one of its variants."};

void registerEffectCheck(const Job& mesh, const VertexLayout& layout, Context& context) {
  const auto listed = mesh.settings.words(effectsSetting);
  Words effects(listed.begin(), listed.end());
  if (const auto effect = mesh.settings.word(materialEffectSetting); !effect.empty())
    effects.emplace_back(effect);
  if (effects.empty()) return;
  Job check{mesh.type, mesh.source, {}, mesh.target, std::string(checkPart)};
  Words attributes;
  for (const Attribute& attribute : layout.attributes())
    attributes.emplace_back(nameOf(attribute.semantic));
  check.settings.set(attributesSetting.name, std::move(attributes));
  check.settings.set(effectsSetting.name, std::move(effects));
  context.registerJob(std::move(check), {});
}

bool isEffectCheck(const Job& job) { return job.part == checkPart; }

void runEffectCheck(const Job& job, Context& context) {
  for (const auto& [effect, variants] : namedVariants(job, context))
    checkEffect(effect, variants, job, context);
}

}  // namespace kiln::pipeline
