#include "pipeline/builders/mesh/shrink/optimizer.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/system/parallel.hpp"
#include "pipeline/builders/mesh/shrink/equal_vertices.hpp"

namespace kiln::pipeline {
namespace {

// Above this many indices the order for any cache takes too long, so one cache size is assumed.
constexpr std::size_t manyIndices = 600'000;
constexpr unsigned cacheSize = 16;

// The library takes hundreds of megabytes of scratch for a large mesh, here and in the simplifier.
[[maybe_unused]] const bool usesHugePages = [] {
  meshopt_setAllocator(
      [](std::size_t size) {
        void* const memory = ::operator new(size);
        adviseHugePages(memory, size);
        return memory;
      },
      ::operator delete);
  return true;
}();

// Puts the vertices in the order of their first use, and drops those that have none.
void renumberByUse(Mesh& mesh) {
  constexpr std::uint32_t unused = UINT32_MAX;
  std::vector<std::uint32_t> newNumbers = largeVector(mesh.positions.size(), unused);
  std::vector<std::uint32_t> oldNumbers;
  reserveLarge(oldNumbers, newNumbers.size());
  for (std::uint32_t& index : mesh.indices) {
    if (newNumbers[index] == unused) {
      newNumbers[index] = static_cast<std::uint32_t>(oldNumbers.size());
      oldNumbers.push_back(index);
    }
    index = newNumbers[index];
  }
  forEachVertexList(mesh, [&]<typename Item>(std::vector<Item>& values) {
    std::vector<Item> moved;
    reserveLarge(moved, oldNumbers.size());
    for (const std::uint32_t vertex : oldNumbers) moved.push_back(values[vertex]);
    values = std::move(moved);
  });
}

// The triangles are numbered from their own first vertex meanwhile, so that the work on one submesh
// need not cover the others' vertices.
void orderTriangles(std::span<std::uint32_t> triangles, TriangleOrder order) {
  if (triangles.empty()) return;
  const auto [first, last] = std::ranges::minmax(triangles);
  const std::size_t vertexCount = last - first + 1;
  std::uint32_t* const indices = triangles.data();
  const std::size_t count = triangles.size();
  for (std::uint32_t& index : triangles) index -= first;
  if (order == TriangleOrder::InStrips) {
    meshopt_optimizeVertexCacheStrip(indices, indices, count, vertexCount);
  } else if (count > manyIndices) {
    meshopt_optimizeVertexCacheFifo(indices, indices, count, vertexCount, cacheSize);
  } else {
    meshopt_optimizeVertexCache(indices, indices, count, vertexCount);
  }
  for (std::uint32_t& index : triangles) index += first;
}

}  // namespace

void weld(Mesh& mesh) {
  const std::vector<std::uint32_t> firstEqual = firstEqualVertices(mesh);
  for (std::uint32_t& index : mesh.indices) index = firstEqual[index];
  renumberByUse(mesh);
}

void reorder(Mesh& mesh, TriangleOrder order) {
  // Threads pay only for a large mesh, whose ranges do not overlap.
  const unsigned threadCount = mesh.indices.size() > manyIndices ? allowedThreads() : 1;
  inParallel(order == TriangleOrder::AsItIs ? 0 : mesh.ranges.size(), 1, threadCount,
             [&](std::size_t range, std::size_t) {
               orderTriangles(mesh.indicesIn(mesh.ranges[range]), order);
             });
  renumberByUse(mesh);
}

}  // namespace kiln::pipeline
