#include "pipeline/builders/texture/blocks/compiled_loops.hpp"

namespace kiln::pipeline {

extern const BlockLoops loopsOf4Lanes = compiledBlockLoops;

}  // namespace kiln::pipeline
