#include "pipeline/builders/shader/spirv/gather_uniforms.hpp"

#include <fmt/format.h>

#include "pipeline/builders/shader/reflect/loose_uniforms.hpp"
#include "pipeline/builders/shader/spirv/added_block.hpp"
#include "pipeline/builders/shader/spirv/optimizer.hpp"

namespace kiln::pipeline {
namespace {

// Returns the structs that have a sampler, and every type that is made of those.
std::set<SpirvId> typesWithSamplersInStructs(const SpirvModule& module) {
  std::set<SpirvId> types;
  for (const auto& [op, operands] : module.declarations) {
    if (op < spv::OpTypeArray || op > spv::OpTypeFunction) continue;
    const bool isStruct = op == spv::OpTypeStruct;
    const auto isAffected = [&](SpirvId part) {
      return types.contains(part) || (isStruct && module.isOpaque(part));
    };
    if (std::ranges::any_of(std::span(operands).subspan(op == spv::OpTypePointer ? 2 : 1),
                            isAffected))
      types.insert(operands[0]);
  }
  return types;
}

class SamplerExtractor {
 public:
  SamplerExtractor(SpirvModule& module, const PreprocessedShader& source)
      : module_(module), source_(source) {}

  void read(Load load) {
    const std::string root = module_.nameOf(load.variable);
    std::string name = root;
    SpirvId type = module_.typeOfVariable(load.variable);
    for (; !module_.isOpaque(type); load.indices.erase(load.indices.begin())) {
      const std::optional<std::uint32_t> index = module_.constantOf(load.indices[0]);
      if (!index)
        fail(source_.locateWord(root),
             fmt::format("a sampler in '{}' is chosen by an index that is not constant", root),
             "move the samplers to an array of their own");
      const Instruction& holder = *module_.declarationOf(type);
      const bool isStruct = holder.op == spv::OpTypeStruct;
      name += isStruct ? '.' + module_.memberNamesOf(type)[*index] : fmt::format("[{}]", *index);
      type = holder.operands[isStruct ? *index + 1 : 1];
    }
    const auto [known, isNew] = variables_.try_emplace(name);
    if (isNew)
      module_.setName(known->second = module_.addVariable(type, spv::StorageClassUniformConstant),
                      name);
    load.variable = known->second;
    emitLoad(module_, load, spv::StorageClassUniformConstant);
  }

 private:
  SpirvModule& module_;
  const PreprocessedShader& source_;
  std::map<std::string, SpirvId> variables_;
};

}  // namespace

void gatherLooseUniforms(SpirvModule& module, std::span<const Member> members,
                         const PreprocessedShader& source) {
  const std::vector<SpirvId> variables = looseVariablesOf(module);
  // Functions are inlined first, since one that takes such a struct cannot tell which sampler it
  // has.
  if (!typesWithSamplersInStructs(module).empty()) module = inlined(module);
  std::optional<AddedBlock> block;
  if (!members.empty()) block.emplace(module, std::string(looseUniformsName), members);
  SamplerExtractor samplers(module, source);
  replaceLoads(module, {variables.begin(), variables.end()}, [&](const Load& load) {
    module.isOpaque(load.type) ? samplers.read(load)
                               : block.value().read(load, module.typeOfVariable(load.variable),
                                                    module.nameOf(load.variable));
  });
  for (const SpirvId variable : variables) module.removeVariable(variable);
  const std::set<SpirvId> invalid = typesWithSamplersInStructs(module);
  std::erase_if(module.declarations,
                [&](const Instruction& it) { return invalid.contains(it.result()); });
  module.removeOrphans();
}

}  // namespace kiln::pipeline
