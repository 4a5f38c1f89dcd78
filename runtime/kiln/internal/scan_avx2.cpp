#include "kiln/internal/scan_loops.hpp"

namespace kiln::scan {

extern const Loops avx2 = compiledLoops;

}  // namespace kiln::scan
