#include "pipeline/builders/shader/spirv/expand_hyperbolics.hpp"

#include <bit>
#include <utility>

#include <GLSL.std.450.h>

namespace kiln::pipeline {
namespace {

// Of a float, or in each part of a vector of them.
SpirvId addConstant(SpirvModule& module, SpirvId type, float value) {
  const Instruction declared = *module.declarationOf(type);
  Instruction constant{spv::OpConstant,
                       {type, module.newId(), std::bit_cast<std::uint32_t>(value)}};
  if (declared.op == spv::OpTypeVector) {
    constant.op = spv::OpConstantComposite;
    constant.operands.pop_back();
    constant.operands.resize(2 + declared.operands[2],
                             addConstant(module, declared.operands[1], value));
  }
  return module.declarations.emplace_back(std::move(constant)).result();
}

void expand(const Instruction& original, SpirvModule& module) {
  const SpirvId type = original.resultType();
  const auto apply = [&](spv::Op op, SpirvWords operands) {
    operands.insert(operands.begin(), {type, module.newId()});
    return module.functions.emplace_back(Instruction{op, std::move(operands)}).result();
  };
  const auto call = [&](GLSLstd450 function, SpirvId argument) {
    return apply(spv::OpExtInst, {original.operands[2], function, argument});
  };
  const SpirvId one = addConstant(module, type, 1);
  const SpirvId x = original.operands[4];
  if (original.operands[3] == GLSLstd450Atanh) {
    call(GLSLstd450Log, call(GLSLstd450Sqrt, apply(spv::OpFDiv, {apply(spv::OpFAdd, {one, x}),
                                                                 apply(spv::OpFSub, {one, x})})));
  } else {
    const spv::Op step = original.operands[3] == GLSLstd450Asinh ? spv::OpFAdd : spv::OpFSub;
    const SpirvId root = call(GLSLstd450Sqrt, apply(step, {apply(spv::OpFMul, {x, x}), one}));
    // By its size, since far below zero the sum would cancel.
    const SpirvId size = call(GLSLstd450Log, apply(spv::OpFAdd, {call(GLSLstd450FAbs, x), root}));
    apply(spv::OpFMul, {size, call(GLSLstd450FSign, x)});
  }
  module.functions.back().operands[1] = original.result();
}

}  // namespace

void expandInverseHyperbolics(SpirvModule& module) {
  for (Instruction& instruction : std::exchange(module.functions, {})) {
    const bool isOne = instruction.op == spv::OpExtInst &&
                       instruction.operands[3] >= GLSLstd450Asinh &&
                       instruction.operands[3] <= GLSLstd450Atanh;
    isOne ? expand(instruction, module) : module.functions.push_back(std::move(instruction));
  }
}

}  // namespace kiln::pipeline
