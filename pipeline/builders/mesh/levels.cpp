#include "pipeline/builders/mesh/levels.hpp"

#include <meshoptimizer.h>

#include "pipeline/builders/mesh/optimizer.hpp"
#include "pipeline/builders/mesh/surface.hpp"

namespace kiln::pipeline {
namespace {

std::vector<std::uint32_t> simplified(Mesh& mesh, IndexRange range, double share) {
  const LocalTriangles local(mesh.indicesIn(range));
  if (range.count == 0) return {};
  const float* positions = mesh.positions[local.firstVertex].data();
  const std::size_t wanted =
      3 * std::max<std::size_t>(static_cast<std::size_t>(share * range.count / 3), 1);
  const unsigned options =
      mesh.submeshes.size() > 1 ? meshopt_SimplifyLockBorder : 0;  // No cracks between them.
  std::vector<std::uint32_t> result(range.count);
  result.resize(meshopt_simplify(result.data(), local.indices.data(), range.count, positions,
                                 local.vertexCount, sizeof(Vector3), wanted, 1, options, nullptr));
  // That keeps seams, and a faceted model is all seams. The other way goes by positions alone.
  if (result.size() > wanted + wanted / 2) {
    std::vector<std::uint32_t> coarse(range.count);
    coarse.resize(meshopt_simplifySloppy(coarse.data(), local.indices.data(), range.count,
                                         positions, local.vertexCount, sizeof(Vector3), wanted, 1,
                                         nullptr));
    if (!coarse.empty()) result = std::move(coarse);
  }
  for (std::uint32_t& index : result) index += local.firstVertex;
  return result;
}

}  // namespace

void addLevels(Mesh& mesh, std::span<const double> shares) {
  if (shares.empty()) return;
  const Surface full(mesh.positions, mesh.indices);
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

    const Surface simple(mesh.positions, level);
    const double error = std::max(full.farthestFrom(simple), simple.farthestFrom(full));
    mesh.levelErrors.push_back(
        std::max(mesh.levelErrors.back(),
                 static_cast<float>(error * mesh.quantization.value_or(Quantization()).scale)));
    mesh.indices.insert(mesh.indices.end(), level.begin(), level.end());
    mesh.ranges.insert(mesh.ranges.end(), ranges.begin(), ranges.end());
  }
}

}  // namespace kiln::pipeline
