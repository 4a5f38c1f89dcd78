#include "pipeline/builders/mesh/shrink/equal_vertices.hpp"

#include <algorithm>
#include <bit>

#include "pipeline/base/system/memory.hpp"

namespace kiln::pipeline {
namespace {

template <typename Item>
auto bitsOf(const Item& item) {
  return std::bit_cast<std::array<std::uint32_t, sizeof(Item) / 4>>(item);
}

std::vector<std::uint32_t> hashesOf(const Mesh& mesh) {
  std::vector<std::uint32_t> hashes = largeVector<std::uint32_t>(mesh.positions.size());
  forEachVertexList(mesh, [&](const auto& values) {
    for (std::size_t vertex = 0; vertex < hashes.size(); ++vertex) {
      std::uint64_t hash = hashes[vertex];
      for (const std::uint32_t bits : bitsOf(values[vertex]))
        hash = std::rotl((hash ^ bits) * 0x9E3779B97F4A7C15, 32);
      hashes[vertex] = static_cast<std::uint32_t>(hash);
    }
  });
  return hashes;
}

bool areEqual(const Mesh& mesh, std::uint32_t one, std::uint32_t other) {
  bool isEqual = true;
  forEachVertexList(
      mesh, [&](const auto& values) { isEqual &= bitsOf(values[one]) == bitsOf(values[other]); });
  return isEqual;
}

void prefetch([[maybe_unused]] const void* memory) {
#ifdef __GNUC__
  __builtin_prefetch(memory);
#endif
}

struct Slot {
  static constexpr std::uint32_t vacant = UINT32_MAX;

  std::uint32_t hash = 0;
  std::uint32_t vertex = vacant;
};

}  // namespace

// `numbers` starts with each vertex's hash, and the loop replaces that by the result. The hashes
// that it has not reached yet say which slots to prefetch.
std::vector<std::uint32_t> firstEqualVertices(const Mesh& mesh) {
  constexpr std::size_t lookAhead = 16;
  std::vector<std::uint32_t> numbers = hashesOf(mesh);
  std::vector<Slot> table = largeVector<Slot>(std::bit_ceil(numbers.size() * 5 / 4 + 1));
  const std::size_t mask = table.size() - 1;
  for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
    prefetch(&table[numbers[std::min(vertex + lookAhead, numbers.size() - 1)] & mask]);
    const std::uint32_t hash = numbers[vertex];
    for (std::size_t place = hash;; ++place) {
      Slot& slot = table[place & mask];
      if (slot.vertex == Slot::vacant) {
        slot = {hash, vertex};
      } else if (slot.hash != hash || !areEqual(mesh, slot.vertex, vertex)) {
        continue;
      }
      numbers[vertex] = slot.vertex;
      break;
    }
  }
  return numbers;
}

}  // namespace kiln::pipeline
