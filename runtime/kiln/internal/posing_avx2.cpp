#include "kiln/internal/posing_loops.hpp"

namespace kiln::posing {

extern const Loops avx2 = compiledLoops;

}  // namespace kiln::posing
