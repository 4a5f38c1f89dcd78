#include "pipeline/base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace kiln::pipeline {

Hash hashOf(std::string_view bytes, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return {hash.low64, hash.high64};
}

struct Hasher::State : XXH3_state_t {};

Hasher::Hasher() : state_(std::make_shared<State>()) { XXH3_128bits_reset(state_.get()); }

void Hasher::add(std::string_view bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

Hash Hasher::hash() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return {hash.low64, hash.high64};
}

// The two widths share their state.
std::uint64_t Hasher::xxh3() const { return XXH3_64bits_digest(state_.get()); }

}  // namespace kiln::pipeline
