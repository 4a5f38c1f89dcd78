#include "pipeline/builders/shader/spirv/flatten_blocks.hpp"

#include <algorithm>

namespace kiln::pipeline {
namespace {

bool isInterfaceBlock(const Instruction& variable, const SpirvModule& module) {
  if (variable.op != spv::OpVariable) return false;
  const std::uint32_t storage = variable.operands[2];
  if (storage != spv::StorageClassInput && storage != spv::StorageClassOutput) return false;
  const SpirvId type = module.pointeeOf(variable.resultType());
  return module.decorationOf(type, spv::DecorationBlock) &&
         !module.decorationOf(type, 0, spv::DecorationBuiltIn);
}

std::uint32_t locationsTakenBy(SpirvId typeId, const SpirvModule& module) {
  const auto& [op, operands] = *module.declarationOf(typeId);
  if (op == spv::OpTypeMatrix) return operands[2];
  if (op != spv::OpTypeArray) return 1;
  const Instruction& length = *module.declarationOf(operands[2]);
  return length.operands[2] * locationsTakenBy(operands[1], module);
}

// Moves what is said of a member to the variable that takes its place.
void describeMember(SpirvId blockType, std::uint32_t member, SpirvId variable,
                    SpirvModule& module) {
  const auto isAboutIt = [&](const Instruction& it, spv::Op op) {
    return it.op == op && it.operands[0] == blockType && it.operands[1] == member;
  };
  for (const Instruction& name : std::vector(module.names)) {
    if (isAboutIt(name, spv::OpMemberName))
      module.setName(variable, module.nameOf(blockType) + '.' + textAt(name, 2));
  }
  for (Instruction& decoration : module.decorations) {
    if (!isAboutIt(decoration, spv::OpMemberDecorate)) continue;
    decoration.op = spv::OpDecorate;
    decoration.operands.erase(decoration.operands.begin());
    decoration.operands.front() = variable;
  }
}

void flatten(const Instruction& block, SpirvModule& module) {
  const SpirvId blockType = module.pointeeOf(block.resultType());
  SpirvWords memberTypes = module.declarationOf(blockType)->operands;
  memberTypes.erase(memberTypes.begin());
  std::optional<std::uint32_t> location =
      module.decorationOf(block.result(), spv::DecorationLocation);
  std::vector<SpirvId> variables;
  for (std::uint32_t member = 0; member < memberTypes.size(); ++member) {
    const SpirvId variable =
        module.addVariable(memberTypes[member], static_cast<spv::StorageClass>(block.operands[2]));
    variables.push_back(variable);
    describeMember(blockType, member, variable, module);
    if (const auto own = module.decorationOf(variable, spv::DecorationLocation)) location = own;
    if (!location) continue;
    module.decorate(variable, spv::DecorationLocation, {*location});
    *location += locationsTakenBy(memberTypes[member], module);
  }

  // GLSL cannot use a block as a whole, so each use starts with a member's index.
  for (auto& [op, operands] : module.functions) {
    if (op != spv::OpAccessChain || operands[2] != block.result()) continue;
    operands[2] = variables[module.declarationOf(operands[3])->operands[2]];
    operands.erase(operands.begin() + 3);
  }
  module.removeVariable(block.result());
}

}  // namespace

void flattenInterfaceBlocks(SpirvModule& module) {
  std::vector<Instruction> blocks;
  std::ranges::copy_if(module.declarations, std::back_inserter(blocks),
                       [&](const Instruction& it) { return isInterfaceBlock(it, module); });
  for (const Instruction& block : blocks) flatten(block, module);
  module.removeEmptyChains();
}

}  // namespace kiln::pipeline
