#include "pipeline/builders/mesh/shrink/optimizer.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/system/parallel.hpp"

namespace kiln::pipeline {
namespace {

// Above this many indices the order for any cache takes too long, so one cache size is assumed.
constexpr std::size_t manyIndices = 600'000;
constexpr unsigned cacheSize = 16;

void renumber(Mesh& mesh, const std::vector<unsigned>& remap, std::size_t newCount) {
  for (std::uint32_t& index : mesh.indices) index = remap[index];
  forEachVertexList(mesh, [&]<typename Item>(std::vector<Item>& values) {
    std::vector<Item> moved;
    reserveLarge(moved, newCount);
    moved.resize(newCount);
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
      if (remap[vertex] != ~0U) moved[remap[vertex]] = values[vertex];
    }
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
  std::vector<meshopt_Stream> streams;
  forEachVertexList(mesh, [&](const auto& values) {
    streams.push_back({values.data(), sizeof(values[0]), sizeof(values[0])});
  });
  std::vector<unsigned> remap(mesh.positions.size());
  renumber(mesh, remap,
           meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                            remap.size(), streams.data(), streams.size()));
}

void reorder(Mesh& mesh, TriangleOrder order) {
  // Threads pay only for a large mesh, whose ranges do not overlap.
  const unsigned threadCount = mesh.indices.size() > manyIndices ? allowedThreads() : 1;
  inParallel(order == TriangleOrder::AsItIs ? 0 : mesh.ranges.size(), 1, threadCount,
             [&](std::size_t range, std::size_t) {
               orderTriangles(mesh.indicesIn(mesh.ranges[range]), order);
             });
  std::vector<unsigned> remap(mesh.positions.size());
  renumber(mesh, remap,
           meshopt_optimizeVertexFetchRemap(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                            remap.size()));
}

}  // namespace kiln::pipeline
