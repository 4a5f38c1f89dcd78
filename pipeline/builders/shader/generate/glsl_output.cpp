#include "pipeline/builders/shader/generate/glsl_output.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <spirv_glsl.hpp>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/compile/compiler.hpp"

namespace kiln::pipeline {
namespace {

using spirv_cross::CompilerGLSL;

constexpr std::uint32_t firstWithVaryingLocations = 410;

CompilerGLSL::Options optionsFor(const PortableShader& shader) {
  CompilerGLSL::Options options;
  options.es = shader.declared.rules().isEs;
  options.version = shader.declared.glslVersion;
  options.enable_420pack_extension = false;
  options.vertex.fixup_clipspace = !shader.isWrittenForOpenGl;
  options.vertex.support_nonzero_base_instance = false;
  options.fragment.default_float_precision = CompilerGLSL::Options::Highp;
  return options;
}

// Both stages must declare a block with one precision, and often only one says `mediump`.
void useFullPrecisionInBlocks(SpirvModule& module) {
  std::erase_if(module.decorations, [](const Instruction& it) {
    return it.op == spv::OpMemberDecorate && it.operands[2] == spv::DecorationRelaxedPrecision;
  });
}

void prepare(PortableShader& shader) {
  ShaderInterface& declared = shader.declared;
  SpirvModule& module = shader.module;
  declared.placesVaryings =
      declared.rules().isDesktopGlsl() && declared.glslVersion >= firstWithVaryingLocations;
  for (Variable& varying : declared.varyings()) {
    if (!declared.placesVaryings) varying.codeName = fmt::format("kiln_location{}", varying.slot);
    std::ranges::replace(varying.codeName, '.', '_');
    if (module.declarationOf(varying.id) == nullptr) continue;
    module.setName(varying.id, varying.codeName);
    if (varying.interpolation == Interpolation::Flat)
      module.decorate(varying.id, spv::DecorationFlat);
  }
  for (const Resource& block : declared.resources) {
    const Instruction* variable =
        block.name != block.codeName ? module.declarationOf(block.id) : nullptr;
    if (variable != nullptr)
      module.setName(module.pointeeOf(variable->resultType()), block.codeName);
  }
  useFullPrecisionInBlocks(module);
}

// SPIRV-Cross renames what would be a keyword.
void takeNames(const CompilerGLSL& compiler, PortableShader& shader) {
  const auto take = [&](Declared& it, bool isBlock) {
    if (shader.module.declarationOf(it.id) == nullptr) return;
    it.codeName =
        isBlock ? compiler.get_remapped_declared_block_name(it.id) : compiler.get_name(it.id);
  };
  for (Variable& input : shader.declared.inputs) take(input, false);
  for (Variable& output : shader.declared.outputs) take(output, false);
  for (Resource& it : shader.declared.resources)
    take(it, it.isBlock() || it.kind == ResourceKind::StorageBuffer);
}

// SPIRV-Cross passes on much that an old version lacks, or asks for an extension that has it.
void requireValid(const std::string& code, const PortableShader& shader) {
  for (const std::string_view line : split(code, '\n')) {
    if (!line.starts_with("#extension ")) continue;
    const std::string_view extension = split(line, ' ')[1];
    if (shader.uses(extension)) continue;
    std::string without = code;
    without.erase(line.data() - code.data(), line.size());
    return requireValid(without, shader);
  }
  for (const CompilerMessage& message : checkGlsl(shader.declared.stage, code)) {
    if (message.severity == Severity::Error)
      shader.failInexpressibleAs(message.text, lineOf(code, message.line));
  }
}

}  // namespace

std::string toGlsl(PortableShader& shader) {
  prepare(shader);
  CompilerGLSL compiler(shader.module.words());
  compiler.set_common_options(optionsFor(shader));
  if (shader.uses("gl_FragCoord") && shader.declared.rules().isDesktopGlsl() &&
      shader.wantsOriginAtTop())
    compiler.add_header_line("layout(origin_upper_left) in vec4 gl_FragCoord;");
  std::string code = compiler.compile();
  requireValid(code, shader);
  takeNames(compiler, shader);
  return code;
}

}  // namespace kiln::pipeline
