#include "pipeline/builders/mesh/effect_check.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/effect/effect_builder.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/shader/reflect/attribute_names.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {
namespace {

struct EffectCheck {
  static constexpr std::string_view kind = "effect check";
  std::vector<Semantic> attributes;  // Of the mesh as it is built.
  std::size_t jointCount;
  Words effects;
  std::string materialEffect;
};

template <typename Wire>
void fields(Wire& wire, EffectCheck& it) {
  wire(it.attributes, it.jointCount, it.effects, it.materialEffect);
}

struct CheckedMesh {
  const std::string& source;
  Target target;
  std::span<const Semantic> attributes;
  std::size_t jointCount;
};

struct NamedVariants {
  std::set<std::string> names;  // The plain effect has the empty one.
  bool isOpen = true;           // The entry names the effect, and none of its variants.
};

// By the source of their effect.
std::map<std::string, NamedVariants> namedVariants(const EffectCheck& check, Context& context) {
  std::map<std::string, NamedVariants> variants;
  for (const std::string& path : check.effects) {
    const EffectName effect = findEffect(path, {}, context);
    variants[effect.source].names.insert(effect.variant);
    variants[effect.source].isOpen &= !effect.namesVariant;
  }
  // A model's materials use exactly the variant that the setting names.
  if (!check.materialEffect.empty()) {
    const EffectName effect = findEffect(check.materialEffect, {}, context);
    variants.try_emplace(effect.source, NamedVariants{{}, false})
        .first->second.names.insert(effect.variant);
  }
  return variants;
}

std::optional<Diagnostic> faultOf(const Variable& input, const CheckedMesh& mesh,
                                  std::string_view reader) {
  if (!input.isUsed || isPerInstance(input.name) || isPerInstance(input.codeName))
    return std::nullopt;
  if (!input.attribute) {
    return errorAt(
        input.where,
        fmt::format("the mesh '{}' has nothing for '{}', which {} reads", mesh.source, input.name,
                    reader),
        "name the input after position, color, normal, uv, uv1, tangent, joints or weights, "
        "or put 'instance' "
        "in its name if the game fills it");
  }
  if (std::ranges::count(mesh.attributes, *input.attribute) == 0) {
    Words names;
    for (const Semantic attribute : mesh.attributes) names.emplace_back(nameOf(attribute));
    return errorAt(input.where,
                   fmt::format("the mesh '{}' has no {}, which {} reads as '{}'", mesh.source,
                               nameOf(*input.attribute), reader, input.name),
                   fmt::format("as built it has {}\nadd to the mesh or to its setting attributes, "
                               "or choose another effect",
                               join(names, ", ")));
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

// Finds the arrays whose names speak of bones, at any depth of structs.
void findBoneArrays(std::span<const Member> members, std::vector<const Member*>& found) {
  const auto isOfBones = [](const std::string& word) {
    return isOneOf(word, "bone bones joint joints palette pose skeleton skin skinning");
  };
  for (const Member& member : members) {
    const bool isMatrixOrStruct = member.type.columns > 1 || !member.members.empty();
    const std::vector<std::string> words = wordsOfName(member.name);
    // An array of single numbers may pack several joints into one element. An empty one has no
    // fixed size.
    if (member.dimensions.empty()) {
      findBoneArrays(member.members, found);
    } else if (isMatrixOrStruct && member.dimensions[0].count > 0 &&
               std::ranges::any_of(words, isOfBones)) {
      found.push_back(&member);
    }
  }
}

void addFaultsOfBones(const ShaderInterface& shader, const CheckedMesh& mesh,
                      std::string_view reader, std::vector<Diagnostic>& faults) {
  const auto readsJoints = [](const Variable& it) {
    return it.isUsed && it.attribute == Semantic::Joints;
  };
  if (std::ranges::none_of(shader.inputs, readsJoints)) return;
  for (const Resource& resource : shader.resources) {
    std::vector<const Member*> arrays;
    if (resource.isUsed) findBoneArrays(resource.members, arrays);
    for (const Member* array : arrays) {
      std::size_t room = 1;
      for (const Member::Dimension& dimension : array->dimensions) room *= dimension.count;
      if (room >= mesh.jointCount) continue;
      faults.push_back(
          errorAt(resource.where,
                  fmt::format("the mesh '{}' has {} joints, and {} has room for {} in '{}'",
                              mesh.source, mesh.jointCount, reader, room, array->name),
                  "make the array longer, or export the model with fewer joints"));
    }
  }
}

std::vector<Diagnostic> faultsWith(const Job& shader, const Summary& summary,
                                   const std::string& effect, const CheckedMesh& mesh) {
  if (summary.hasFailed) return {};
  std::vector<Diagnostic> faults;
  const std::string reader = fmt::format("'{}' in the effect '{}'", shader.source, effect);
  const ShaderInterface declared = interfaceIn(summary);
  for (const Variable& input : declared.inputs) {
    if (auto fault = faultOf(input, mesh, reader)) faults.push_back(std::move(*fault));
  }
  addFaultsOfBones(declared, mesh, reader, faults);
  return faults;
}

// By the variants' names. It asks for all their vertex shaders at once, so that the job waits once.
std::vector<Diagnostic> faultsOfVariants(const std::set<std::string>& names,
                                         const VariantShaders& shaders, const std::string& effect,
                                         const CheckedMesh& mesh, Context& context) {
  std::vector<Job> jobs;
  for (const std::string& name : names) {
    if (!shaders.contains(name))
      fail({}, fmt::format("the effect '{}' has no variant '{}'", effect, name));
    jobs.push_back(shaders.at(name).first);
  }
  const std::vector<Summary> summaries = context.summariesOf(jobs, {});
  std::vector<Diagnostic> faults;
  std::size_t at = 0;
  for (const std::string& name : names) {
    std::ranges::move(faultsWith(jobs[at], summaries[at], withTag(effect, name), mesh),
                      std::back_inserter(faults));
    ++at;
  }
  return faults;
}

void checkEffect(const std::string& effect, const NamedVariants& named, const CheckedMesh& mesh,
                 Context& context) {
  const Summary summary =
      context.summaryOf({std::string(effectType.name), effect, {}, mesh.target}, {});
  if (summary.hasFailed) return;
  const VariantShaders shaders = effectSummaryIn(summary).shaders;
  const std::vector<Diagnostic> faults =
      faultsOfVariants(named.names, shaders, effect, mesh, context);
  for (const Diagnostic& fault : faults) context.report(fault);

  // An entry that names no variant may be meant for all of them, or for none.
  if (!faults.empty() || !named.isOpen) return;
  std::set<std::string> others;
  for (const auto& [variant, stages] : shaders) {
    if (!named.names.contains(variant)) others.insert(variant);
  }
  for (Diagnostic& fault : faultsOfVariants(others, shaders, effect, mesh, context)) {
    context.report(variantUnfitWarning.at(
        std::move(fault.location), std::move(fault.cause),
        fmt::format(
            "list in effects the variants that the mesh is for; '{}' is the plain effect alone",
            replaceExtension(effect, fmt::format("@{}", extensionOf(effect))))));
  }
}

void runEffectCheck(const Job& job, const EffectCheck& check, Context& context) {
  for (const auto& [effect, variants] : namedVariants(check, context))
    checkEffect(effect, variants, {job.source, job.target, check.attributes, check.jointCount},
                context);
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

void registerEffectCheck(const Job& mesh, const VertexLayout& layout, std::size_t jointCount,
                         Context& context) {
  const auto listed = mesh.settings.words(effectsSetting);
  const std::string_view ofMaterials = mesh.settings.word(materialEffectSetting);
  if (listed.empty() && ofMaterials.empty()) return;
  EffectCheck check{{}, jointCount, {listed.begin(), listed.end()}, std::string(ofMaterials)};
  for (const Attribute& attribute : layout.attributes())
    check.attributes.push_back(attribute.semantic);
  context.registerJob(withPayload({mesh.type, mesh.source, {}, mesh.target}, check), {});
}

JobKind effectCheckKind() { return kindFor<EffectCheck, runEffectCheck>(); }

}  // namespace kiln::pipeline
