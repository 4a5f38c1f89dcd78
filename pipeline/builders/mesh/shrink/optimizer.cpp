#include "pipeline/builders/mesh/shrink/optimizer.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/base/system/memory.hpp"

namespace kiln::pipeline {
namespace {

// Above this many indices the order for any cache takes too long, so one cache size is assumed.
constexpr std::size_t manyIndices = 600'000;
constexpr unsigned cacheSize = 16;

void renumber(Mesh& mesh, const std::vector<unsigned>& remap, std::size_t newCount) {
  for (std::uint32_t& index : mesh.indices) index = remap[index];
  forEachAttribute(mesh, [&]<typename Item>(Semantic, std::vector<Item>& values) {
    std::vector<Item> moved;
    reserveLarge(moved, newCount);
    moved.resize(newCount);
    for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
      if (remap[vertex] != ~0U) moved[remap[vertex]] = values[vertex];
    }
    values = std::move(moved);
  });
}

void orderTriangles(const LocalTriangles& local, TriangleOrder order) {
  std::uint32_t* const indices = local.indices.data();
  const std::size_t count = local.indices.size();
  if (order == TriangleOrder::InStrips) {
    meshopt_optimizeVertexCacheStrip(indices, indices, count, local.vertexCount);
  } else if (count > manyIndices) {
    meshopt_optimizeVertexCacheFifo(indices, indices, count, local.vertexCount, cacheSize);
  } else {
    meshopt_optimizeVertexCache(indices, indices, count, local.vertexCount);
  }
}

}  // namespace

LocalTriangles::LocalTriangles(std::span<std::uint32_t> triangles) : indices(triangles) {
  if (indices.empty()) return;
  const auto [least, most] = std::ranges::minmax(indices);
  firstVertex = least;
  vertexCount = most - least + 1;
  for (std::uint32_t& index : indices) index -= least;
}

LocalTriangles::~LocalTriangles() {
  if (firstVertex == 0) return;
  for (std::uint32_t& index : indices) index += firstVertex;
}

void weld(Mesh& mesh) {
  std::vector<meshopt_Stream> streams;
  forEachAttribute(mesh, [&](Semantic, const auto& values) {
    streams.push_back({values.data(), sizeof(values[0]), sizeof(values[0])});
  });
  std::vector<unsigned> remap(mesh.positions.size());
  renumber(mesh, remap,
           meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                            remap.size(), streams.data(), streams.size()));
}

void reorder(Mesh& mesh, TriangleOrder order) {
  for (const IndexRange range : mesh.ranges) {
    if (order != TriangleOrder::AsItIs)
      orderTriangles(LocalTriangles(mesh.indicesIn(range)), order);
  }
  std::vector<unsigned> remap(mesh.positions.size());
  renumber(mesh, remap,
           meshopt_optimizeVertexFetchRemap(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                            remap.size()));
}

}  // namespace kiln::pipeline
