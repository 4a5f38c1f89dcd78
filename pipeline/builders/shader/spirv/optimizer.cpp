#include "pipeline/builders/shader/spirv/optimizer.hpp"

#include <spirv-tools/optimizer.hpp>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

SpirvModule optimized(const SpirvModule& module) {
  std::string complaint;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.SetMessageConsumer([&](auto /*level*/, auto /*source*/, auto& /*position*/,
                                   const char* text) { complaint = text; });
  optimizer.RegisterPerformancePasses();
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);  // It wants the locations, which differ from job to job.
  const SpirvWords words = module.words();
  SpirvWords result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) {
    fail({}, "the SPIR-V optimiser gave up: " + complaint, "the setting debug skips it");
  }
  return SpirvModule(result);
}

void stripPrivateNames(SpirvModule& module) {
  std::erase_if(module.names, [&](const Instruction& name) {
    if (name.op != spv::OpName) return false;
    const Instruction* named = module.declarationOf(name.operands[0]);
    return named == nullptr ||
           (named->op == spv::OpVariable && named->operands[2] == spv::StorageClassPrivate);
  });
}

}  // namespace kiln::pipeline
