#include "pipeline/builders/texture/blocks/compiled_loops.hpp"

namespace kiln::pipeline {

extern const BlockLoops loopsOf4Lanes;
extern const BlockLoops loopsOf8Lanes;

std::span<const BlockLoops* const> usableBlockLoops() {
#if defined(KILN_HAS_AVX2)
  static constexpr const BlockLoops* all[] = {&compiledBlockLoops, &loopsOf4Lanes, &loopsOf8Lanes};
  return std::span(all).first(__builtin_cpu_supports("avx2") ? 3 : 2);
#elif defined(__GNUC__)
  static constexpr const BlockLoops* all[] = {&compiledBlockLoops, &loopsOf4Lanes};
  return all;
#else
  static constexpr const BlockLoops* all[] = {&compiledBlockLoops};
  return all;
#endif
}

}  // namespace kiln::pipeline
