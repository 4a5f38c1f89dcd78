#include "pipeline/builders/shader/spirv/conventions.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/builders/shader/spirv/added_block.hpp"

namespace kiln::pipeline {
namespace {

// Returns the variable that has a built-in, with the index of its member if it is gl_PerVertex. The
// variable is 0 if there is none.
Load findBuiltIn(SpirvModule& module, std::uint32_t builtIn) {
  for (const Instruction& it : module.declarations) {
    if (it.op != spv::OpVariable) continue;
    const SpirvId id = it.result();
    if (module.decorationOf(id, spv::DecorationBuiltIn) == builtIn) return {0, 0, id};
    if (module.decorationOf(module.typeOfVariable(id), 0, spv::DecorationBuiltIn) == builtIn)
      return {0, 0, id, {module.addIndex(0)}};
  }
  return {};
}

// Before each return from main, sets one component of gl_Position to change(the type float, the
// position).
void changePosition(SpirvModule& module, std::uint32_t component,
                    const std::function<SpirvId(SpirvId, SpirvId)>& change) {
  Load position = findBuiltIn(module, spv::BuiltInPosition);
  if (position.variable == 0) return;
  const SpirvId main =
      std::ranges::find(module.preamble, spv::OpEntryPoint, &Instruction::op)->operands[1];
  const SpirvId number = module.addType(spv::OpTypeFloat, {32});
  const SpirvId pointer = module.addType(spv::OpTypePointer, {spv::StorageClassOutput, number});
  position.type = module.addType(spv::OpTypeVector, {number, 4});
  SpirvWords chain = position.indices;
  chain.insert(chain.begin(), position.variable);
  chain.push_back(module.addIndex(component));

  SpirvId function = 0;
  for (Instruction& instruction : std::exchange(module.functions, {})) {
    if (instruction.op == spv::OpFunction) function = instruction.result();
    if (instruction.op == spv::OpReturn && function == main) {
      position.result = module.newId();
      emitLoad(module, position, spv::StorageClassOutput);
      const SpirvId value = change(number, position.result);
      const SpirvId place = module.emit(spv::OpAccessChain, pointer, chain);
      module.functions.push_back({spv::OpStore, {place, value}});
    }
    module.functions.push_back(std::move(instruction));
  }
}

}  // namespace

void negatePositionY(SpirvModule& module) {
  changePosition(module, 1, [&](SpirvId number, SpirvId position) {
    return module.emit(spv::OpFNegate, number,
                       {module.emit(spv::OpCompositeExtract, number, {position, 1})});
  });
}

void halvePositionDepth(SpirvModule& module) {
  changePosition(module, 2, [&](SpirvId number, SpirvId position) {
    const SpirvId z = module.emit(spv::OpCompositeExtract, number, {position, 2});
    const SpirvId w = module.emit(spv::OpCompositeExtract, number, {position, 3});
    const SpirvId half = module.newId();
    module.declarations.push_back(
        {spv::OpConstant, {number, half, std::bit_cast<std::uint32_t>(0.5F)}});
    return module.emit(spv::OpFMul, number, {module.emit(spv::OpFAdd, number, {z, w}), half});
  });
}

std::optional<Resource> flipFragCoord(SpirvModule& module) {
  const SpirvId variable = findBuiltIn(module, spv::BuiltInFragCoord).variable;
  if (variable == 0) return std::nullopt;
  const SpirvId vector = module.typeOfVariable(variable);
  const SpirvId number = module.declarationOf(vector)->operands[1];
  Resource target{{.name = std::string(targetBlockName), .isUsed = true}};
  target.codeName = target.name;
  target.members = {{"kilnTargetHeight"}};
  std::optional<AddedBlock> block;
  replaceLoads(module, {variable}, [&](const Load& load) {
    if (!load.indices.empty() && module.constantOf(load.indices[0]).value_or(1) != 1)
      return emitLoad(module, load, spv::StorageClassInput);
    if (!block) target.id = block.emplace(module, target.name, target.members).variable();
    const SpirvId whole = module.emit(spv::OpLoad, vector, {variable});
    const SpirvId y = module.emit(spv::OpCompositeExtract, number, {whole, 1});
    const SpirvId flipped =
        module.emit(spv::OpFSub, number, {block->read(target.members[0].name, number), y});
    emitLoadFromVector(module, load,
                       module.emit(spv::OpCompositeInsert, vector, {flipped, whole, 1}));
  });
  return block ? std::optional(target) : std::nullopt;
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
