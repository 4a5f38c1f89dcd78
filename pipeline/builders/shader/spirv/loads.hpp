// Replacing what a shader reads from a variable that it cannot write.
#pragma once

#include <functional>

#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

// An OpLoad, with the access chains that lead to it joined into one.
struct Load {
  SpirvId type;
  SpirvId result;
  SpirvId variable;
  SpirvWords indices;  // These are ids.
};

// Removes each load from these variables, with its access chains. `replace` must append to the
// module's functions the instructions that define the load's result.
void replaceLoads(SpirvModule& module, const std::set<SpirvId>& variables,
                  const std::function<void(const Load&)>& replace);

// These append instructions that define a load's result. The first reads the load's variable.
void emitLoad(SpirvModule& module, const Load& load, spv::StorageClass storage);
// The second takes it from `vector`, which stands for the whole value of the load's variable.
void emitLoadFromVector(SpirvModule& module, const Load& load, SpirvId vector);

}  // namespace kiln::pipeline
