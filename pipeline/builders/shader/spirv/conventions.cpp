#include "pipeline/builders/shader/spirv/conventions.hpp"

#include <algorithm>
#include <utility>

namespace kiln::pipeline {
namespace {

// The variable for gl_PerVertex, whose first member is gl_Position; zero if there is none.
SpirvId findPerVertex(const SpirvModule& module) {
  for (const Instruction& it : module.declarations) {
    if (it.op == spv::OpVariable &&
        module.decorationOf(module.pointeeOf(it.resultType()), 0, spv::DecorationBuiltIn) ==
            spv::BuiltInPosition) {
      return it.result();
    }
  }
  return 0;
}

}  // namespace

void negatePositionY(SpirvModule& module) {
  const SpirvId perVertex = findPerVertex(module);
  if (perVertex == 0) return;
  const SpirvId main =
      std::ranges::find(module.preamble, spv::OpEntryPoint, &Instruction::op)->operands[1];
  const SpirvId number = module.addType(spv::OpTypeFloat, {32});
  const SpirvId pointer = module.addType(spv::OpTypePointer, {spv::StorageClassOutput, number});
  const SpirvId position = module.addIndex(0);
  const SpirvId y = module.addIndex(1);

  SpirvId function = 0;
  for (Instruction& instruction : std::exchange(module.functions, {})) {
    if (instruction.op == spv::OpFunction) function = instruction.result();
    if (instruction.op == spv::OpReturn && function == main) {
      const SpirvId place = module.newId();
      const SpirvId value = module.newId();
      const SpirvId negated = module.newId();
      module.functions.insert(module.functions.end(),
                              {{spv::OpAccessChain, {pointer, place, perVertex, position, y}},
                               {spv::OpLoad, {number, value, place}},
                               {spv::OpFNegate, {number, negated, value}},
                               {spv::OpStore, {place, negated}}});
    }
    module.functions.push_back(std::move(instruction));
  }
}

void negateDerivativesInY(SpirvModule& module) {
  for (Instruction& instruction : std::exchange(module.functions, {})) {
    const spv::Op op = instruction.op;
    if (op == spv::OpDPdy || op == spv::OpDPdyFine || op == spv::OpDPdyCoarse) {
      const SpirvId slope = module.newId();
      module.functions.push_back({op, {instruction.resultType(), slope, instruction.operands[2]}});
      instruction = {spv::OpFNegate, {instruction.resultType(), instruction.result(), slope}};
    }
    module.functions.push_back(std::move(instruction));
  }
}

}  // namespace kiln::pipeline
