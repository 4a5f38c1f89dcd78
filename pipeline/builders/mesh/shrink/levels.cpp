#include "pipeline/builders/mesh/shrink/levels.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "pipeline/builders/mesh/shrink/optimizer.hpp"
#include "pipeline/builders/mesh/shrink/triangle_bvh.hpp"

namespace kiln::pipeline {
namespace {

using Indices = std::vector<std::uint32_t>;

Indices collapseEdges(std::span<const std::uint32_t> indices, std::span<const Vector3> positions,
                      std::size_t wanted, unsigned options) {
  Indices result(indices.size());
  result.resize(meshopt_simplify(result.data(), indices.data(), indices.size(), positions[0].data(),
                                 positions.size(), sizeof(Vector3), wanted, 1, options, nullptr));
  return result;
}

Indices joinInCells(std::span<const std::uint32_t> indices, std::span<const Vector3> positions,
                    std::size_t wanted) {
  Indices result(indices.size());
  result.resize(meshopt_simplifySloppy(result.data(), indices.data(), indices.size(),
                                       positions[0].data(), positions.size(), sizeof(Vector3),
                                       wanted, 1, nullptr));
  return result;
}

// The simplifier keeps seams, and a faceted model is all seams. So it gets one point for all the
// vertices that differ only in their directions.
struct Points {
  Points(const Mesh& mesh, const LocalTriangles& local)
      : indices(local.indices.begin(), local.indices.end()) {
    std::vector<meshopt_Stream> streams;
    forEachAttribute(mesh, [&](Semantic semantic, const auto& values) {
      if (semantic != Semantic::Normal && semantic != Semantic::Tangent)
        streams.push_back({&values[local.firstVertex], sizeof(values[0]), sizeof(values[0])});
    });
    std::vector<unsigned> pointOfVertex(local.vertexCount);
    vertices.resize(meshopt_generateVertexRemapMulti(pointOfVertex.data(), indices.data(),
                                                     indices.size(), local.vertexCount,
                                                     streams.data(), streams.size()));
    for (std::uint32_t vertex = 0; vertex < local.vertexCount; ++vertex) {
      if (pointOfVertex[vertex] != ~0U)
        vertices[pointOfVertex[vertex]].push_back(local.firstVertex + vertex);
    }
    for (std::uint32_t& index : indices) index = pointOfVertex[index];
    for (const Indices& own : vertices) positions.push_back(mesh.positions[own[0]]);
  }

  // Each corner gets the vertex whose normal is nearest to its triangle's.
  Indices toVertices(Indices triangles, const Mesh& mesh) const {
    for (std::size_t at = 0; at < triangles.size(); at += 3) {
      const auto corner = [&](std::size_t step) {
        return pointOf(positions[triangles[at + step]]);
      };
      const Point normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
      const auto likeness = [&](std::uint32_t vertex) {
        return mesh.normals.empty() ? 0 : glm::dot(normal, pointOf(mesh.normals[vertex]));
      };
      for (std::uint32_t& index : std::span(triangles).subspan(at, 3))
        index = std::ranges::max(vertices[index], {}, likeness);
    }
    return triangles;
  }

  Indices indices;
  std::vector<Vector3> positions;
  std::vector<Indices> vertices;
};

Indices simplified(Mesh& mesh, IndexRange range, double share) {
  const Points points(mesh, LocalTriangles(mesh.indicesIn(range)));
  const std::size_t wanted =
      3 * std::max<std::size_t>(static_cast<std::size_t>(share * range.count / 3), 1);
  const unsigned options =
      mesh.submeshes.size() > 1 ? meshopt_SimplifyLockBorder : 0;  // No cracks between them.
  Indices result = collapseEdges(points.indices, points.positions, wanted, options);
  // Seams of uvs, or loose pieces, may stop that early.
  if (result.size() > wanted + wanted / 2) {
    if (Indices coarse = joinInCells(points.indices, points.positions, wanted); !coarse.empty())
      result = std::move(coarse);
  }
  return points.toVertices(std::move(result), mesh);
}

}  // namespace

void measureLevels(Mesh& mesh) {
  const TriangleBvh full(mesh.positions, mesh.indicesIn(mesh.rangeOfLevel(0)));
  for (std::size_t level = 1; level < mesh.levelCount(); ++level) {
    const TriangleBvh simple(mesh.positions, mesh.indicesIn(mesh.rangeOfLevel(level)));
    const double error = std::max(full.farthestFrom(simple), simple.farthestFrom(full));
    mesh.levelErrors.push_back(
        static_cast<float>(error * mesh.quantization.value_or(Quantization()).scale));
  }
}

void addLevels(Mesh& mesh, std::span<const double> shares) {
  if (shares.empty()) return;
  const TriangleBvh full(mesh.positions, mesh.indices);
  std::size_t previousCount = mesh.indices.size();
  for (const double share : shares) {
    std::vector<std::uint32_t> level;
    std::vector<IndexRange> ranges;
    for (std::size_t submesh = 0; submesh < mesh.submeshes.size(); ++submesh) {
      const std::vector<std::uint32_t> part = simplified(mesh, mesh.ranges[submesh], share);
      ranges.push_back({static_cast<std::uint32_t>(mesh.indices.size() + level.size()),
                        static_cast<std::uint32_t>(part.size())});
      level.insert(level.end(), part.begin(), part.end());
    }
    if (level.empty() || level.size() >= previousCount) continue;
    previousCount = level.size();

    const TriangleBvh simple(mesh.positions, level);
    const double error = std::max(full.farthestFrom(simple), simple.farthestFrom(full));
    mesh.levelErrors.push_back(
        std::max(mesh.levelErrors.back(),
                 static_cast<float>(error * mesh.quantization.value_or(Quantization()).scale)));
    mesh.indices.insert(mesh.indices.end(), level.begin(), level.end());
    mesh.ranges.insert(mesh.ranges.end(), ranges.begin(), ranges.end());
  }
}

}  // namespace kiln::pipeline
