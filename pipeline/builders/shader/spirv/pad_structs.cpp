#include "pipeline/builders/shader/spirv/pad_structs.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/format.h>

#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::uint32_t floatSize = 4;

class StructPadder {
 public:
  explicit StructPadder(SpirvModule& module) : module_(module) {}

  void run() {
    for (const Instruction& it : std::vector(module_.declarations)) {
      if (it.op != spv::OpVariable || it.operands[2] != spv::StorageClassUniform) continue;
      const Instruction block = *module_.declarationOf(module_.pointeeOf(it.resultType()));
      if (!module_.decorationOf(block.result(), spv::DecorationBlock)) continue;
      for (std::uint32_t member = 0; member + 1 < block.operands.size(); ++member)
        extentOf(block.operands[member + 1], block.result(), member);
    }
    if (plans_.empty()) return;
    renumberUses();
    for (const auto& [type, plan] : plans_) rewrite(type, plan);
  }

 private:
  struct Plan {
    std::vector<std::uint32_t> newIndices;
    std::map<std::uint32_t, std::uint32_t> pads;  // Their offsets, by their indices.
    std::uint32_t size = 0;
  };

  // From the start of a member to the last byte that HLSL gives it.
  std::uint32_t extentOf(SpirvId typeId, SpirvId owner, std::uint32_t member) {
    const auto& [op, operands] = *module_.declarationOf(typeId);
    switch (op) {
      case spv::OpTypeStruct: return planFor(typeId).size;
      case spv::OpTypeVector: return operands[2] * extentOf(operands[1], owner, member);
      case spv::OpTypeArray: {
        const std::uint32_t count = module_.declarationOf(operands[2])->operands[2];
        return (count - 1) * module_.decorationOf(typeId, spv::DecorationArrayStride).value_or(0) +
               extentOf(operands[1], owner, member);
      }
      case spv::OpTypeMatrix: {
        const Instruction& column = *module_.declarationOf(operands[1]);
        std::uint32_t vectors = operands[2];
        std::uint32_t length = column.operands[2];
        if (module_.decorationOf(owner, member, spv::DecorationRowMajor))
          std::swap(vectors, length);
        return (vectors - 1) *
                   module_.decorationOf(owner, member, spv::DecorationMatrixStride).value_or(0) +
               length * extentOf(column.operands[1], owner, member);
      }
      default: return operands[1] / 8;
    }
  }

  const Plan& planFor(SpirvId type) {
    if (const auto known = plans_.find(type); known != plans_.end()) return known->second;
    Plan plan;
    std::uint32_t count = 0;
    const auto padTo = [&](std::uint32_t offset) {
      for (; plan.size < offset; plan.size += floatSize) plan.pads[count++] = plan.size;
    };
    const SpirvWords& operands = module_.declarationOf(type)->operands;
    for (std::uint32_t member = 0; member + 1 < operands.size(); ++member) {
      padTo(module_.decorationOf(type, member, spv::DecorationOffset).value_or(0));
      plan.newIndices.push_back(count++);
      plan.size += extentOf(operands[member + 1], type, member);
    }
    padTo((plan.size + registerSize - 1) / registerSize * registerSize);
    return plans_[type] = std::move(plan);
  }

  // A block cannot be written, so its structs are only ever taken apart.
  void renumberUses() {
    std::map<SpirvId, SpirvId> types;
    for (const auto* part : {&module_.declarations, &module_.functions}) {
      for (const Instruction& it : *part) types[it.result()] = it.resultType();
    }
    for (auto& [op, operands] : module_.functions) {
      if (op != spv::OpAccessChain && op != spv::OpCompositeExtract) continue;
      const bool indicesAreIds = op == spv::OpAccessChain;
      SpirvId type = indicesAreIds ? module_.pointeeOf(types[operands[2]]) : types[operands[2]];
      for (std::uint32_t& index : std::span(operands).subspan(3)) {
        const Instruction composite = *module_.declarationOf(type);
        std::uint32_t member = 0;
        if (composite.op == spv::OpTypeStruct)
          member = indicesAreIds ? module_.declarationOf(index)->operands[2] : index;
        if (const auto plan = plans_.find(type); plan != plans_.end()) {
          const std::uint32_t moved = plan->second.newIndices[member];
          index = indicesAreIds ? module_.addIndex(moved) : moved;
        }
        type = composite.operands[member + 1];
      }
    }
  }

  void rewrite(SpirvId type, const Plan& plan) {
    for (auto* part : {&module_.names, &module_.decorations}) {
      for (auto& [op, operands] : *part) {
        if ((op == spv::OpMemberName || op == spv::OpMemberDecorate) && operands[0] == type)
          operands[1] = plan.newIndices[operands[1]];
      }
    }
    const SpirvId number = firstFloatType();
    SpirvWords& members =
        std::ranges::find(module_.declarations, type, &Instruction::result)->operands;
    for (const auto& [index, offset] : plan.pads) {
      members.insert(members.begin() + 1 + index, number);
      module_.decorations.push_back(
          {spv::OpMemberDecorate, {type, index, spv::DecorationOffset, offset}});
      module_.setMemberName(type, index, fmt::format("kiln_pad{}", offset));
    }
  }

  // A type must be declared before the struct that has it.
  SpirvId firstFloatType() {
    const SpirvId id = module_.addType(spv::OpTypeFloat, {32});
    const auto place = std::ranges::find(module_.declarations, id, &Instruction::result);
    std::rotate(module_.declarations.begin(), place, place + 1);
    return id;
  }

  SpirvModule& module_;
  std::map<SpirvId, Plan> plans_;
};

}  // namespace

void padStructsInBlocks(SpirvModule& module) { StructPadder(module).run(); }

}  // namespace kiln::pipeline
