#include "pipeline/builders/effect/effect_builder.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/effect/effect_encoder.hpp"
#include "pipeline/builders/effect/effect_inspector.hpp"
#include "pipeline/builders/effect/link.hpp"
#include "pipeline/builders/effect/link_jobs.hpp"
#include "pipeline/builders/effect/state_reader.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"
#include "pipeline/builders/shader/shader_job.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"
#include "pipeline/script/evaluate.hpp"

namespace kiln {

// It has padding, so its bytes will not do.
template <typename Wire>
void fields(Wire& wire, RenderState& it) {
  wire(it.blend, it.depthTest, it.depthWrite, it.twoSided, it.wireframe, it.depthCompare,
       it.cullsFront, it.alphaToCoverage, it.colorMask, it.stencil, it.depthBias.units,
       it.depthBias.slope, it.customColor, it.customAlpha);
}

}  // namespace kiln

namespace kiln::pipeline {

template <typename Wire>
void fields(Wire& wire, ShaderName& it) {
  wire(it.path, it.location);
}

template <typename Wire>
void fields(Wire& wire, EffectSummary& it) {
  wire(it.shaders, it.state);
}

namespace {

// It reads the effect's source again. A summary that held all of an Effect would change with every
// edit, and so build every material again.
struct EffectCopy {
  static constexpr std::string_view kind = "copy with more state";
  std::string variant;
  AddedState added;
};

template <typename Wire>
void fields(Wire& wire, EffectCopy& it) {
  wire(it.variant, it.added);
}

// One variant of an effect that has been read already, with the variant's defines as its own.
struct EffectVariant : Effect {
  static constexpr std::string_view kind = "variant";
};

template <typename Wire>
void fields(Wire& wire, EffectVariant& it) {
  wire(it.vertexShader, it.fragmentShader, it.inputLayoutShader, it.state, it.stateLocation,
       it.defines);
}

const Warning noWireframeWarning{
    "no_wireframe", "An effect for gles asks for wireframe, which it cannot draw.", true};

std::pair<Job, Job> stagesOf(const Effect& effect, const Job& job) {
  return {shaderJobFor(job, effect.vertexShader.path, Stage::Vertex, effect.defines),
          shaderJobFor(job, effect.fragmentShader.path, Stage::Fragment, effect.defines)};
}

// Each has the settings of the effect's own job.
void registerVariants(const Effect& plain, std::span<const Variant> variants, const Job& job,
                      Context& context) {
  VariantShaders shaders{{"", stagesOf(plain, job)}};
  for (const Variant& variant : variants) {
    EffectVariant effect{plain};
    effect.defines = mergeDefines({plain.defines, variant.defines});
    Job own = withPayload(job, effect);
    own.tag = variant.name;
    own.settings.spellOutDefaults(effectType.settings);
    if (const Words* output = job.settings.find(outputSetting.name))
      own.settings.set(outputSetting.name, {withTag(output->front(), variant.name)});
    context.registerJob(std::move(own), variant.location);
    shaders[variant.name] = stagesOf(effect, job);
  }
  context.summarize(toWire(EffectSummary{std::move(shaders), plain.state}));
}

// Returns the path that the game opens.
std::string registerShader(Job shader, const ShaderName& name, Context& context) {
  std::string path = runTimePath(outputPathOf(shaderType, shader));
  context.registerJob(std::move(shader), name.location);
  return path;
}

ShaderPaths registerShaders(const Effect& effect, const Job& job, Context& context) {
  const auto [vertex, fragment] = stagesOf(effect, job);
  const bool isAlone = fragment.source.empty();
  const ShaderJobs shaders =
      isAlone ? ShaderJobs{vertex} : linked(job, {vertex, fragment}, effect.defines, context);
  ShaderPaths paths{
      registerShader(shaders.vertex, effect.vertexShader, context),
      isAlone ? "" : registerShader(shaders.fragment, effect.fragmentShader, context)};
  if (const auto& layout = effect.inputLayoutShader)
    registerShader(shaderJobFor(job, layout->path, Stage::Vertex, effect.defines), *layout,
                   context);
  return paths;
}

// Gives each shader's path its spelling on the disk.
void findShaders(Effect& effect, Context& context) {
  const auto find = [&](ShaderName& name) {
    name.path = context.find(name.path, name.location).path;
  };
  find(effect.vertexShader);
  if (!effect.fragmentShader.path.empty()) find(effect.fragmentShader);
  if (effect.inputLayoutShader) find(*effect.inputLayoutShader);
  if (effect.vertexShader.path != effect.fragmentShader.path) return;
  fail(effect.fragmentShader.location,
       fmt::format("'{}' is used as two stages, vertex and fragment", effect.fragmentShader.path),
       "give each stage a file of its own");
}

std::string encodeEffect(const Job& job, const Effect& effect, Context& context) {
  const ShaderPaths paths = registerShaders(effect, job, context);
  return isClassic(job) ? encodeClassicEffect(effect, paths)
                        : encodeNativeEffect(effect, paths, job.target);
}

Effect effectOf(const Job& job, Context& context) {
  const auto document = evaluate(context.read(job.source), context);
  Effect effect = readEffect(document->root(), job.settings, context);
  findShaders(effect, context);
  effect.defines = mergeDefines({job.settings.words(definesSetting), effect.defines});
  return effect;
}

std::string buildCopy(const Job& job, const EffectCopy& copy, Context& context) {
  Effect effect = effectOf(job, context);
  for (const Variant& variant : effect.variants) {
    if (variant.name == copy.variant)
      effect.defines = mergeDefines({effect.defines, variant.defines});
  }
  effect.state.twoSided |= copy.added.isTwoSided;
  if (copy.added.blends) {
    effect.state.blend = Blend::Alpha;
    effect.state.depthWrite = false;
  }
  return encodeEffect(job, effect, context);
}

std::string buildEffect(const Job& job, Context& context) {
  Effect effect = effectOf(job, context);
  if (effect.state.wireframe && !context.targetHas(job, Trait::Wireframe)) {
    context.report(noWireframeWarning.at(
        effect.stateLocation, "gles has no wireframe, so the effect would be drawn filled there",
        "leave gles out of the entry's targets"));
  }
  const std::vector<Variant> variants = std::exchange(effect.variants, {});
  registerVariants(effect, variants, job, context);
  return encodeEffect(job, effect, context);
}

std::string effectPath(const Job& job) {
  return withTag(isClassic(job) ? job.source : replaceExtension(job.source, ".keffect"), job.tag);
}

}  // namespace

const AssetType effectType{
    .name = "effects",
    .singular = "effect",
    .extensions = ".effect",
    .settings = {&formatSetting, &renderStateSetting, &definesSetting},
    .warnings = {&depthUnstatedWarning, &noWireframeWarning, &unknownKeyWarning,
                 &varyingOrderWarning},
    .main = {.outputPath = effectPath, .build = buildEffect},
    .otherKinds = {kindFor<EffectVariant, encodeEffect>({.outputPath = effectPath}),
                   kindFor<EffectCopy, buildCopy>({.outputPath = effectPath}), slotsKind(),
                   linkCheckKind()},
    .inspector = &effectInspector};

EffectSummary effectSummaryIn(const Summary& summary) {
  return fromWire<EffectSummary>(summary.bytes);
}

Job withAddedState(const Job& effect, AddedState added) {
  Job copy = withPayload(effect, EffectCopy{effect.tag, added});
  const auto addToTag = [&](std::string_view word) {
    copy.tag.append(copy.tag.empty() ? "" : "+").append(word);
  };
  if (added.blends) addToTag("alpha-blend");
  if (added.isTwoSided) addToTag("two-sided");
  return copy;
}

EffectName findEffect(const std::string& path, const Location& where, Context& context) {
  const std::string_view stem =
      std::string_view(path).substr(0, path.size() - extensionOf(path).size());
  const std::size_t at = stem.find_last_of("@/");
  if (at == std::string_view::npos || stem[at] == '/' || context.lookUp({path}, false, where))
    return {context.find(path, where).path};
  return {context.find(path.substr(0, at).append(extensionOf(path)), where).path,
          std::string(stem.substr(at + 1)), true};
}

}  // namespace kiln::pipeline
