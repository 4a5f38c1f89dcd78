#include "pipeline/builders/shader/spirv/loads.hpp"

#include <map>
#include <utility>

namespace kiln::pipeline {

void replaceLoads(SpirvModule& module, const std::set<SpirvId>& variables,
                  const std::function<void(const Load&)>& replace) {
  std::map<SpirvId, Load> pointers;
  for (const SpirvId variable : variables) pointers[variable] = {0, 0, variable};
  for (Instruction& it : std::exchange(module.functions, {})) {
    const bool isChain = it.op == spv::OpAccessChain || it.op == spv::OpInBoundsAccessChain;
    if ((!isChain && it.op != spv::OpLoad) || !pointers.contains(it.operands[2])) {
      module.functions.push_back(std::move(it));
      continue;
    }
    Load load = pointers.at(it.operands[2]);
    load.type = it.resultType();
    load.result = it.result();
    if (isChain) {
      load.indices.insert(load.indices.end(), it.operands.begin() + 3, it.operands.end());
      pointers[it.result()] = std::move(load);
    } else {
      replace(load);
    }
  }
  module.removeOrphans();
}

void emitLoad(SpirvModule& module, const Load& load, spv::StorageClass storage) {
  SpirvId pointer = load.variable;
  if (!load.indices.empty()) {
    SpirvWords chain = load.indices;
    chain.insert(chain.begin(), pointer);
    pointer = module.emit(spv::OpAccessChain,
                          module.addType(spv::OpTypePointer, {storage, load.type}), chain);
  }
  module.functions.push_back({spv::OpLoad, {load.type, load.result, pointer}});
}

void emitLoadFromVector(SpirvModule& module, const Load& load, SpirvId vector) {
  if (load.indices.empty())
    return module.functions.push_back({spv::OpCopyObject, {load.type, load.result, vector}});
  const std::optional<std::uint32_t> index = module.constantOf(load.indices[0]);
  module.functions.push_back({index ? spv::OpCompositeExtract : spv::OpVectorExtractDynamic,
                              {load.type, load.result, vector, index.value_or(load.indices[0])}});
}

}  // namespace kiln::pipeline
