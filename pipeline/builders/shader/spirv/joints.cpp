#include "pipeline/builders/shader/spirv/joints.hpp"

#include <algorithm>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/reflect/attribute_names.hpp"
#include "pipeline/builders/shader/spirv/loads.hpp"

namespace kiln::pipeline {
namespace {

// A vector such as boneRotation is named after joints too, and does not hold their numbers.
bool namesJoints(const std::string& name) {
  const auto isEnding = [key = foldKey(name)](std::string_view word) {
    return key.ends_with(word);
  };
  return attributeNamed(name) == Semantic::Joints &&
         std::ranges::any_of(split("0 bones id ids idx index indexes indices joint joints", ' '),
                             isEnding);
}

}  // namespace

void readJointsAsUnsigned(SpirvModule& module) {
  for (Instruction input : std::vector(module.declarations)) {
    const SpirvId id = input.result();
    if (input.op != spv::OpVariable || input.operands[2] != spv::StorageClassInput ||
        !namesJoints(module.nameOf(id)))
      continue;
    const Instruction vector = *module.declarationOf(module.typeOfVariable(id));
    if (vector.op != spv::OpTypeVector) continue;
    const bool isFloat = module.declarationOf(vector.operands[1])->op == spv::OpTypeFloat;
    const SpirvId stored = module.addType(
        spv::OpTypeVector, {module.addType(spv::OpTypeInt, {32, 0}), vector.operands[2]});
    if (stored == vector.result()) continue;
    // The variable must follow its new type.
    input.operands[0] = module.addType(spv::OpTypePointer, {spv::StorageClassInput, stored});
    std::erase_if(module.declarations, [&](const Instruction& it) { return it.result() == id; });
    module.declarations.push_back(input);
    replaceLoads(module, {id}, [&](const Load& load) {
      const SpirvId joints = module.emit(spv::OpLoad, stored, {id});
      emitLoadFromVector(
          module, load,
          module.emit(isFloat ? spv::OpConvertUToF : spv::OpBitcast, vector.result(), {joints}));
    });
  }
}

}  // namespace kiln::pipeline
