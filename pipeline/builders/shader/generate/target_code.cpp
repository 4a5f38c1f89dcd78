#include "pipeline/builders/shader/generate/target_code.hpp"

#include <spirv_common.hpp>

#include "pipeline/builders/shader/generate/glsl_output.hpp"
#include "pipeline/builders/shader/generate/hlsl_output.hpp"
#include "pipeline/builders/shader/spirv/conventions.hpp"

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

}  // namespace

std::string codeFor(PortableShader& shader, bool keepsNames, Context& context) {
  requireExpressible(shader);
  writeSlots(shader.declared, shader.module);
  const Language language = shader.declared.rules().language;
  if (language == Language::Spirv) return toSpirv(shader, keepsNames);
  try {
    return language == Language::Hlsl ? toHlsl(shader) : toGlsl(shader, context);
  } catch (const spirv_cross::CompilerError& error) {
    shader.failInexpressibleAs(error.what());
  }
}

}  // namespace kiln::pipeline
