#include "pipeline/base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kiln::pipeline {

Hash hashOf(std::string_view bytes, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.low64, hash.high64};
}

}  // namespace kiln::pipeline
