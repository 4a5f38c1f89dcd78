#include "pipeline/builders/effect/effect_builder.hpp"

#include <fmt/core.h>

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

namespace kiln::pipeline {
namespace {

const Warning noWireframeWarning{
    "no_wireframe", "An effect for gles asks for wireframe, which it cannot draw.", true};

Words definesOf(const Effect& effect, std::string_view variant, const Job& job) {
  const auto found = std::ranges::find(effect.variants, variant, &Variant::name);
  return mergeDefines({job.settings.words(definesSetting), effect.defines,
                       found == effect.variants.end() ? Words() : found->defines});
}

// Each has the settings of the effect's own job.
void registerVariants(const Effect& effect, const Job& job, Context& context) {
  const auto stagesOf = [&](std::string_view variant) {
    const Words defines = definesOf(effect, variant, job);
    return std::pair(shaderJobFor(job, effect.vertexShader.path, Stage::Vertex, defines),
                     shaderJobFor(job, effect.fragmentShader.path, Stage::Fragment, defines));
  };
  VariantShaders shaders{{"", stagesOf("")}};
  for (const Variant& variant : effect.variants) {
    Job own = job;
    own.part = variant.name;
    own.settings.spellOutDefaults(effectType.settings);
    if (const Words* output = job.settings.find(outputSetting.name)) {
      own.settings.set(outputSetting.name, {withTag(output->front(), variant.name)});
    }
    context.registerJob(std::move(own), variant.location);
    shaders[variant.name] = stagesOf(variant.name);
  }
  context.summarize(toWire(shaders));
}

// Returns the path that the game opens.
std::string registerShader(Job shader, const ShaderName& name, Context& context) {
  std::string path = runTimePath(outputPathOf(shaderType, shader));
  context.registerJob(std::move(shader), name.location);
  return path;
}

ShaderPaths registerShaders(const Effect& effect, const Job& job, Context& context) {
  const auto jobFor = [&](const ShaderName& name, Stage stage) {
    return shaderJobFor(job, name.path, stage, effect.defines);
  };
  const ShaderJobs shaders = linked(
      job,
      {jobFor(effect.vertexShader, Stage::Vertex), jobFor(effect.fragmentShader, Stage::Fragment)},
      context);
  ShaderPaths paths{registerShader(shaders.vertex, effect.vertexShader, context),
                    registerShader(shaders.fragment, effect.fragmentShader, context)};
  if (const auto& layout = effect.inputLayoutShader)
    registerShader(jobFor(*layout, Stage::Vertex), *layout, context);
  return paths;
}

// Gives each shader's path its spelling on the disk.
void findShaders(Effect& effect, Context& context) {
  const auto find = [&](ShaderName& name) {
    name.path = context.find(name.path, name.location).path;
  };
  find(effect.vertexShader);
  find(effect.fragmentShader);
  if (effect.inputLayoutShader) find(*effect.inputLayoutShader);
  if (effect.vertexShader.path != effect.fragmentShader.path) return;
  fail(effect.fragmentShader.location,
       fmt::format("'{}' is used as two stages, vertex and fragment", effect.fragmentShader.path),
       "give each stage a file of its own");
}

std::string buildEffect(const Job& job, Context& context) {
  if (isLinkJob(job)) {
    runLinkJob(job, context);
    return {};
  }
  const auto document = evaluate(context.read(job.source), context);
  Effect effect = readEffect(document->root(), job.settings, context);
  findShaders(effect, context);
  if (effect.state.wireframe && !context.targetHas(job, Trait::Wireframe)) {
    context.report(noWireframeWarning.at(
        effect.stateLocation, "gles has no wireframe, so the effect would be drawn filled there",
        "leave gles out of the entry's targets"));
  }
  if (job.part.empty()) registerVariants(effect, job, context);
  effect.defines = definesOf(effect, job.part, job);
  const ShaderPaths paths = registerShaders(effect, job, context);
  return isClassic(job) ? encodeClassicEffect(effect, paths)
                        : encodeNativeEffect(effect, paths, job.target);
}

std::string effectPath(const Job& job) {
  if (isLinkJob(job)) return {};
  return withTag(isClassic(job) ? job.source : replaceExtension(job.source, ".keffect"), job.part);
}

}  // namespace

const AssetType effectType{.name = "effects",
                           .singular = "effect",
                           .extensions = ".effect",
                           .settings = {&formatSetting, &renderStateSetting, &definesSetting},
                           .warnings = {&depthUnstatedWarning, &noWireframeWarning,
                                        &unknownKeyWarning, &varyingOrderWarning},
                           .outputPath = effectPath,
                           .build = buildEffect,
                           .inspector = &effectInspector};

VariantShaders shadersIn(const Summary& summary) { return fromWire<VariantShaders>(summary.bytes); }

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
