#include "pipeline/builders/effect/effect_builder.hpp"

#include <limits>

#include <fmt/core.h>

#include "kiln/shader.hpp"
#include "pipeline/base/path.hpp"
#include "pipeline/builders/effect/effect_inspector.hpp"
#include "pipeline/builders/effect/effect_reader.hpp"
#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"
#include "pipeline/script/evaluate.hpp"

namespace kiln::pipeline {
namespace {

// Returns the path that the game opens.
std::string registerShader(const ShaderName& name, Stage stage, const Job& effectJob,
                           Context& context) {
  Job job{std::string(shaderType.name), context.find(name.path, name.location).path};
  job.target = effectJob.target;
  job.settings.set(argumentsName, {nameOf(stage)});
  job.settings.set(formatSetting.name, {std::string(effectJob.settings.word(formatSetting))});
  std::string path = runTimePath(outputPathOf(shaderType, job));
  context.registerJob(std::move(job), name.location);
  return path;
}

std::uint8_t classicLength(const std::string& path, const ShaderName& name) {
  constexpr std::size_t limit = std::numeric_limits<std::uint8_t>::max() - 1;
  if (path.size() > limit) {
    fail(name.location,
         fmt::format("the path '{}' has {} bytes, and a classic effect holds at most {}", path,
                     path.size(), limit),
         "shorten it, or use the native format");
  }
  return static_cast<std::uint8_t>(path.size() + 1);
}

std::string encodeClassic(const Effect& effect, const std::string& vertexPath,
                          const std::string& fragmentPath) {
  const RenderState& state = effect.state;
  if (state.depthTest != state.depthWrite) {
    fail(effect.stateLocation,
         fmt::format("depth_test is {} and depth_write is {}, but a classic effect has one bit for "
                     "both",
                     state.depthTest, state.depthWrite),
         "make them the same, or use the native format");
  }
  if (state.wireframe) {
    fail(effect.stateLocation, "a classic effect has no bit for wireframe",
         "turn it off, or use the native format");
  }
  std::string bytes;
  appendRecord(bytes,
               ClassicEffectHeader{static_cast<std::uint8_t>(bitsOf(state, &StateBit::classic)),
                                   classicLength(vertexPath, effect.vertexShader),
                                   classicLength(fragmentPath, effect.fragmentShader)});
  return bytes + vertexPath + '\0' + fragmentPath + '\0';
}

std::string buildEffect(const Job& job, Context& context) {
  const auto document = evaluate(context.read(job.source), context);
  const Effect effect = readEffect(document->root(), job.settings, context);
  const std::string vertexPath = registerShader(effect.vertexShader, Stage::Vertex, job, context);
  const std::string fragmentPath =
      registerShader(effect.fragmentShader, Stage::Fragment, job, context);
  if (vertexPath == fragmentPath) {
    fail(effect.fragmentShader.location,
         fmt::format("'{}' is used as two stages, vertex and fragment", effect.fragmentShader.path),
         "give each stage a file of its own");
  }
  if (effect.inputLayoutShader) {
    registerShader(*effect.inputLayoutShader, Stage::Vertex, job, context);
  }
  if (isClassic(job)) return encodeClassic(effect, vertexPath, fragmentPath);

  NativeWriter writer(Kind::Effect, job.target);
  writer.addRecord(renderStateTag, bitsOf(effect.state, &StateBit::native));
  writer.addText(vertexShaderTag, vertexPath);
  writer.addText(fragmentShaderTag, fragmentPath);
  return std::move(writer).finish();
}

std::string effectPath(const Job& job) {
  return isClassic(job) ? job.source : replaceExtension(job.source, ".keffect");
}

}  // namespace

const AssetType effectType{.name = "effects",
                           .singular = "effect",
                           .settings = {&formatSetting, &renderStateSetting},
                           .warnings = {&depthUnstatedWarning, &unknownKeyWarning},
                           .outputPath = effectPath,
                           .build = buildEffect,
                           .inspector = &effectInspector};

}  // namespace kiln::pipeline
