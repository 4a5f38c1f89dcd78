#include "pipeline/builders/texture/blocks/compiled_loops.hpp"

namespace kiln::pipeline {

extern const BlockLoops loopsOf8Lanes = compiledBlockLoops;

}  // namespace kiln::pipeline
