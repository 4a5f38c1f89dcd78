#include "pipeline/builders/shader/spirv/optimizer.hpp"

#include <algorithm>

#include <spirv-tools/optimizer.hpp>

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

namespace {

// The flags are those of spirv-opt.
SpirvModule afterPasses(const SpirvModule& module, const std::vector<std::string>& flags) {
  std::string complaint;
  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_0);
  optimizer.SetMessageConsumer([&](auto /*level*/, auto /*source*/, auto& /*position*/,
                                   const char* text) { complaint = text; });
  optimizer.RegisterPassesFromFlags(flags);
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);  // It wants the locations, which differ from job to job.
  const SpirvWords words = module.words();
  SpirvWords result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) {
    fail({}, "the SPIR-V optimiser gave up: " + complaint, "the setting debug skips it");
  }
  return SpirvModule(result);
}

}  // namespace

SpirvModule optimized(const SpirvModule& module) { return afterPasses(module, {"-O"}); }

SpirvModule inlined(const SpirvModule& module) {
  return afterPasses(module, {"--wrap-opkill", "--eliminate-dead-branches", "--merge-return",
                              "--inline-entry-points-exhaustive", "--eliminate-dead-functions"});
}

SpirvModule withConstantsFrozen(const SpirvModule& module) {
  const auto isOpen = [](const Instruction& it) {
    return it.op >= spv::OpSpecConstantTrue && it.op <= spv::OpSpecConstantOp;
  };
  if (std::ranges::none_of(module.declarations, isOpen)) return module;
  return afterPasses(module, {"--freeze-spec-const", "--fold-spec-const-op-composite", "--ccp",
                              "--eliminate-dead-branches"});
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
