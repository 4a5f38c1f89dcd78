#include "pipeline/builders/shader/spirv/opengl_dialect.hpp"

#include <fmt/format.h>

namespace kiln::pipeline {
namespace {

[[noreturn]] void refuseOpenGlOnly(const PreprocessedShader& source, std::string_view word,
                                   std::string_view remedy) {
  fail(source.locateWord(word), fmt::format("'{}' is not portable: only OpenGL has it", word),
       std::string(remedy));
}

void makeColorOutput(SpirvModule& module, SpirvId variable, std::uint32_t location) {
  module.setName(variable, fmt::format("kilnColor{}", location));
  module.decorate(variable, spv::DecorationLocation, {location});
}

void splitFragData(SpirvModule& module, SpirvId array, const PreprocessedShader& source) {
  const SpirvId element = module.declarationOf(module.typeOfVariable(array))->operands[1];
  std::map<std::uint32_t, SpirvId> outputs;
  for (auto& [op, operands] : module.functions) {
    if (op != spv::OpAccessChain || operands[2] != array) continue;
    const std::optional<std::uint32_t> location = module.constantOf(operands[3]);
    if (!location)
      refuseOpenGlOnly(source, "gl_FragData", "give it constant indices, or declare the outputs");
    const auto [output, isNew] = outputs.try_emplace(*location);
    if (isNew)
      makeColorOutput(module, output->second = module.addVariable(element, spv::StorageClassOutput),
                      *location);
    operands[2] = output->second;
    operands.erase(operands.begin() + 3);
  }
  module.removeEmptyChains();
}

void convertVariable(SpirvModule& module, const Instruction& variable, bool isUsed,
                     const PreprocessedShader& source) {
  const SpirvId id = variable.result();
  const std::string name = module.nameOf(id);
  if (variable.operands[2] == spv::StorageClassAtomicCounter)
    refuseOpenGlOnly(source, "atomic_uint", "use atomicAdd on a member of a storage buffer");
  SpirvId type = module.typeOfVariable(id);
  while (module.declarationOf(type)->op == spv::OpTypeArray)
    type = module.declarationOf(type)->operands[1];
  if (variable.operands[2] == spv::StorageClassUniform &&
      !module.decorationOf(type, 0, spv::DecorationOffset))
    fail(source.locateWord(module.nameOf(type)),
         fmt::format("the driver would choose the layout of the block {}", module.nameOf(type)),
         "give it layout(std140)");
  if (!name.starts_with("gl_")) return;
  const std::uint32_t builtIn =
      module.decorationOf(id, spv::DecorationBuiltIn).value_or(spv::BuiltInMax);
  if (!isUsed) return module.removeVariable(id);
  if (builtIn == spv::BuiltInVertexId)
    module.decorate(id, spv::DecorationBuiltIn, {spv::BuiltInVertexIndex});
  if (builtIn == spv::BuiltInInstanceId)
    module.decorate(id, spv::DecorationBuiltIn, {spv::BuiltInInstanceIndex});
  if (builtIn != spv::BuiltInMax) return;
  if (name == "gl_FragColor") return makeColorOutput(module, id, 0);
  if (name != "gl_FragData")
    refuseOpenGlOnly(source, name, "declare an input, an output or a uniform in its place");
  splitFragData(module, id, source);
  module.removeVariable(id);
}

}  // namespace

void removeUniformLocations(SpirvModule& module) {
  for (const Instruction& it : module.declarations) {
    if (it.op == spv::OpVariable && it.operands[2] == spv::StorageClassUniformConstant)
      module.undecorate(it.result(), spv::DecorationLocation);
  }
}

void convertOpenGlBuiltIns(SpirvModule& module, const PreprocessedShader& source) {
  for (auto& [op, operands] : module.preamble) {
    if (op != spv::OpExecutionMode) continue;
    if (operands[1] == spv::ExecutionModeOriginLowerLeft)
      operands[1] = spv::ExecutionModeOriginUpperLeft;
  }
  const std::set<SpirvId> used = module.usedPointers();
  for (const Instruction& it : std::vector(module.declarations)) {
    if (it.op == spv::OpVariable) convertVariable(module, it, used.contains(it.result()), source);
  }
}

}  // namespace kiln::pipeline
