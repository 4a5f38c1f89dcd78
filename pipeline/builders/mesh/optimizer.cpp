#include "pipeline/builders/mesh/optimizer.hpp"

#include <meshoptimizer.h>

namespace kiln::pipeline {
namespace {

void renumber(Mesh& mesh, const std::vector<unsigned>& remap, std::size_t newCount) {
  meshopt_remapIndexBuffer(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                           remap.data());
  forEachAttribute(mesh, [&]<typename Item>(Semantic, std::vector<Item>& values) {
    std::vector<Item> moved(newCount);
    meshopt_remapVertexBuffer(moved.data(), values.data(), values.size(), sizeof(Item),
                              remap.data());
    values = std::move(moved);
  });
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

void orderVerticesByFirstUse(Mesh& mesh) {
  std::vector<unsigned> remap(mesh.positions.size());
  renumber(mesh, remap,
           meshopt_optimizeVertexFetchRemap(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                            remap.size()));
}

}  // namespace

void optimize(Mesh& mesh) {
  weld(mesh);
  if (!mesh.keepTriangleOrder) {
    meshopt_optimizeVertexCache(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(),
                                mesh.positions.size());
  }
  orderVerticesByFirstUse(mesh);
}

}  // namespace kiln::pipeline
