#include "kiln/internal/scan_loops.hpp"

namespace kiln::scan {

const Loops portable = compiledLoops;

#ifdef KILN_HAS_AVX2
extern const Loops avx2;

const Loops& fastest() { return __builtin_cpu_supports("avx2") ? avx2 : portable; }
#else
const Loops& fastest() { return portable; }
#endif

}  // namespace kiln::scan
