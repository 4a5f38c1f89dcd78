#include "pipeline/builders/shader/generate/target_code.hpp"

#include <spirv_common.hpp>

#include "pipeline/builders/shader/generate/glsl_output.hpp"
#include "pipeline/builders/shader/generate/hlsl_output.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"
#include "pipeline/builders/shader/spirv/conventions.hpp"
#include "pipeline/builders/shader/spirv/optimizer.hpp"
#include "pipeline/builders/shader/spirv/push_constants.hpp"

namespace kiln::pipeline {
namespace {

void writeSlots(const ShaderInterface& declared, SpirvModule& module) {
  const auto isThere = [&](const Declared& it) { return module.declarationOf(it.id) != nullptr; };
  for (const auto* variables : {&declared.inputs, &declared.outputs}) {
    for (const Variable& variable : *variables) {
      if (isThere(variable)) module.decorate(variable.id, spv::DecorationLocation, {variable.slot});
    }
  }
  for (const Resource& resource : declared.resources) {
    if (!isThere(resource) || resource.slot == noSlot) continue;
    module.decorate(resource.id, spv::DecorationDescriptorSet, {resource.set});
    module.decorate(resource.id, spv::DecorationBinding, {resource.slot});
  }
}

std::string toSpirv(PortableShader& shader, bool keepsNames) {
  if (shader.declared.isPortable) negatePositionY(shader.module);
  if (!keepsNames) shader.module.names.clear();
  const SpirvWords words = shader.module.words();
  return std::string(asText(std::as_bytes(std::span(words))));
}

// Desktop GLSL can ask for either origin. Elsewhere a flip needs the picture's height.
void adaptFragCoord(PortableShader& shader, Context& context) {
  const ShaderRules& rules = shader.declared.rules();
  if (rules.isDesktopGlsl() || !shader.uses("gl_FragCoord") ||
      shader.wantsOriginAtTop() != rules.isEs)
    return;
  const auto flipsByItself = [](const SourceFile& file) {
    return testsMacro(file.contents, "KILN_GLES") &&
           file.contents.find("gl_FragCoord") != std::string_view::npos;
  };
  if (rules.isEs && std::ranges::any_of(shader.source.files, flipsByItself)) {
    return context.report(fragCoordWarning.at(
        shader.source.locateWord("gl_FragCoord"),
        "gl_FragCoord.y counts from the bottom on gles, since this file has a branch for KILN_GLES",
        "flip y in that branch, or move the branch to another file for Kiln to flip it"));
  }
  if (auto block = flipFragCoord(shader.module)) {
    block->where = shader.source.locateWord("gl_FragCoord");
    shader.declared.resources.push_back(std::move(*block));
  }
}

}  // namespace

void adaptResources(PortableShader& shader, Context& context) {
  const ShaderRules& rules = shader.declared.rules();
  // Direct3D cannot set them, and its compilers do not all cope with the branches that never run.
  if (rules.hasRegisters()) shader.module = withConstantsFrozen(shader.module);
  for (Resource& resource : shader.declared.resources) {
    if (resource.kind == ResourceKind::PushConstants && !rules.hasDescriptorSets)
      movePushConstantsToBlock(shader.module, resource);
  }
  adaptFragCoord(shader, context);
  const bool dependsOnConvention = shader.declared.stage == Stage::Vertex ||
                                   shader.uses("gl_FragCoord") || shader.uses("dFdy") ||
                                   shader.uses("dFdyFine") || shader.uses("dFdyCoarse");
  if (dependsOnConvention) shader.declared.hasOpenGlConvention = shader.isWrittenForOpenGl;
}

std::string codeFor(PortableShader& shader, bool keepsNames) {
  requireExpressible(shader);
  writeSlots(shader.declared, shader.module);
  const Language language = shader.declared.rules().language;
  if (shader.declared.isPortable && shader.hasWindowFlipped()) negateDerivativesInY(shader.module);
  if (shader.declared.isPortable && shader.isWrittenForOpenGl && language != Language::Glsl)
    halvePositionDepth(shader.module);
  if (language == Language::Spirv) return toSpirv(shader, keepsNames);
  try {
    return language == Language::Hlsl ? toHlsl(shader) : toGlsl(shader);
  } catch (const spirv_cross::CompilerError& error) {
    shader.failInexpressibleAs(error.what());
  }
}

}  // namespace kiln::pipeline
