#include "pipeline/builders/shader/spirv/expand_stores.hpp"

#include <map>
#include <utility>

namespace kiln::pipeline {
namespace {

constexpr std::size_t baseAt = 2;  // Among the operands of an access chain.

class StoreExpander {
 public:
  explicit StoreExpander(SpirvModule& module) : module_(module) {}

  void run() {
    for (const Instruction& instruction : module_.declarations) note(instruction);
    for (Instruction& instruction : std::exchange(module_.functions, {})) {
      note(instruction);
      const auto chain =
          instruction.op == spv::OpStore ? chains_.find(instruction.operands[0]) : chains_.end();
      if (chain != chains_.end() && findComputed(chain->second)) {
        store(chain->second, instruction.operands[1]);
      } else {
        module_.functions.push_back(std::move(instruction));
      }
    }
  }

 private:
  struct Computed {
    std::size_t operand;
    std::uint32_t placeCount;
  };

  void note(const Instruction& instruction) {
    if (instruction.resultType() != 0) types_[instruction.result()] = instruction.resultType();
    if (instruction.op == spv::OpAccessChain) chains_[instruction.result()] = instruction.operands;
  }

  std::optional<Computed> findComputed(const SpirvWords& chain) const {
    SpirvId typeId = module_.pointeeOf(types_.at(chain[baseAt]));
    bool isInStruct = false;
    for (std::size_t at = baseAt + 1; at < chain.size(); ++at) {
      const auto& [op, operands] = *module_.declarationOf(typeId);
      const Instruction* constant = module_.declarationOf(chain[at]);
      if (constant == nullptr && (op == spv::OpTypeVector || op == spv::OpTypeMatrix))
        return Computed{at, operands[2]};
      if (constant == nullptr && op == spv::OpTypeArray && isInStruct && isOwnNumber(chain[0])) {
        const Instruction& length = *module_.declarationOf(operands[2]);
        if (length.op == spv::OpConstant) return Computed{at, length.operands[2]};
      }
      isInStruct = isInStruct || op == spv::OpTypeStruct;
      typeId = operands[op == spv::OpTypeStruct ? 1 + constant->operands[2] : 1];
    }
    return std::nullopt;
  }

  // Whether a pointer leads into the shader's own variables, to a value that ?: can choose.
  bool isOwnNumber(SpirvId pointerType) const {
    const std::uint32_t storage = module_.declarationOf(pointerType)->operands[1];
    const spv::Op pointee = module_.declarationOf(module_.pointeeOf(pointerType))->op;
    return (storage == spv::StorageClassFunction || storage == spv::StorageClassPrivate) &&
           pointee != spv::OpTypeStruct && pointee != spv::OpTypeArray;
  }

  SpirvId emit(spv::Op op, SpirvWords operands) {
    operands[1] = module_.newId();
    return module_.functions.emplace_back(Instruction{op, std::move(operands)}).result();
  }

  void store(SpirvWords chain, SpirvId value) {
    const auto computed = findComputed(chain);
    if (!computed) {
      module_.functions.push_back({spv::OpStore, {emit(spv::OpAccessChain, chain), value}});
      return;
    }
    const SpirvId index = chain[computed->operand];
    const SpirvId type = module_.pointeeOf(chain[0]);
    const SpirvId boolean = module_.addType(spv::OpTypeBool, {});
    for (std::uint32_t place = 0; place < computed->placeCount; ++place) {
      chain[computed->operand] = module_.addIndex(place);
      const SpirvId old = emit(spv::OpLoad, {type, 0, emit(spv::OpAccessChain, chain)});
      const SpirvId isIt = emit(spv::OpIEqual, {boolean, 0, index, chain[computed->operand]});
      store(chain, emit(spv::OpSelect, {type, 0, isIt, value, old}));
    }
  }

  SpirvModule& module_;
  std::map<SpirvId, SpirvId> types_;
  std::map<SpirvId, SpirvWords> chains_;
};

}  // namespace

void expandComputedStores(SpirvModule& module) { StoreExpander(module).run(); }

}  // namespace kiln::pipeline
