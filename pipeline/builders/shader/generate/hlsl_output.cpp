#include "pipeline/builders/shader/generate/hlsl_output.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <spirv_hlsl.hpp>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/generate/hlsl_varyings.hpp"
#include "pipeline/builders/shader/reflect/attribute_names.hpp"
#include "pipeline/builders/shader/spirv/expand_hyperbolics.hpp"
#include "pipeline/builders/shader/spirv/expand_stores.hpp"
#include "pipeline/builders/shader/spirv/pad_structs.hpp"

namespace kiln::pipeline {
namespace {

using spirv_cross::CompilerHLSL;

void nameVertexInputs(std::vector<Variable>& inputs, CompilerHLSL& compiler) {
  std::vector<Semantic> taken;
  for (Variable& input : inputs) {
    if (!input.isUsed) continue;
    if (input.attribute && input.locationCount() == 1 &&
        std::ranges::count(taken, *input.attribute) == 0) {
      taken.push_back(*input.attribute);
      input.codeName = hlslSemanticOf(*input.attribute);
      compiler.add_vertex_attribute_remap({input.slot, input.codeName});
      continue;
    }
    input.codeName = fmt::format("ATTRIBUTE{}", input.slot);
    for (std::uint32_t slot = input.slot; slot < input.slot + input.locationCount(); ++slot) {
      compiler.add_vertex_attribute_remap({slot, fmt::format("ATTRIBUTE{}", slot)});
    }
  }
}

// SPIRV-Cross renames most of what is a keyword in HLSL, but not these.
void renameReservedWords(SpirvModule& module) {
  constexpr std::string_view reserved =
      "auto catch char delete explicit friend mutable new operator private protected signed throw "
      "try typename virtual "
      "pass technique string compile register line point triangle matrix vector linear dword "
      "texture sampler";
  for (Instruction& it : module.names) {
    const std::size_t first = it.op == spv::OpMemberName ? 2 : 1;
    if ((it.op != spv::OpName && it.op != spv::OpMemberName) ||
        !isOneOf(textAt(it, first), reserved))
      continue;
    const SpirvWords renamed = spirvText('_' + textAt(it, first));
    it.operands.resize(first);
    it.operands.insert(it.operands.end(), renamed.begin(), renamed.end());
  }
}

}  // namespace

std::string toHlsl(PortableShader& shader) {
  ShaderInterface& declared = shader.declared;
  renameReservedWords(shader.module);
  padStructsInBlocks(shader.module);
  expandInverseHyperbolics(shader.module);
  expandComputedStores(shader.module);
  CompilerHLSL compiler(shader.module.words());
  CompilerHLSL::Options options;
  options.shader_model = 50;
  options.flatten_matrix_vertex_input_semantics = true;
  compiler.set_hlsl_options(options);
  if (stageInfo(declared.stage).readsVertices) nameVertexInputs(declared.inputs, compiler);
  std::string code = compiler.compile();

  if (declared.stage == Stage::Compute) return code;
  std::vector<Variable> inCode;
  std::map<std::uint32_t, Scalar> unread = shader.unreadLocations;
  for (Variable& varying : declared.varyings()) {
    if (shader.module.declarationOf(varying.id) != nullptr)
      inCode.emplace_back(varying).codeName = compiler.get_name(varying.id);
    for (std::uint32_t at = 0; at < varying.locationCount(); ++at)
      unread.emplace(varying.slot + at, varying.type.scalar);
    varying.codeName = fmt::format("TEXCOORD{}", varying.slot);
  }
  if (declared.stage == Stage::Fragment) {
    for (Variable& output : declared.outputs)
      output.codeName = fmt::format("SV_TARGET{}", output.slot);
  }
  // Both stages put their clip distances after every location that the vertex stage declares.
  const auto& ofVertexStage = declared.stage == Stage::Vertex ? unread : shader.unreadLocations;
  const bool needsAll = declared.clipDistanceCount > 0 && !ofVertexStage.empty();
  return withOneRegisterPerLocation(std::move(code), declared.stage, inCode, unread,
                                    needsAll ? ofVertexStage.rbegin()->first + 1 : 0);
}

}  // namespace kiln::pipeline
