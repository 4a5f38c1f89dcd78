#include "pipeline/builders/mesh/shrink/levels.hpp"

#include <algorithm>

#include "pipeline/base/system/parallel.hpp"
#include "pipeline/builders/mesh/shrink/simplifier.hpp"
#include "pipeline/builders/mesh/shrink/triangle_bvh.hpp"
#include "pipeline/builders/model/geometry.hpp"

namespace kiln::pipeline {
namespace {

// A game draws the simplest level whose error is small enough, so a level would never be drawn if
// the next stated no larger one. Stating more than was measured is always safe.
constexpr double leastErrorGrowth = 1.25;
constexpr double leastErrorInSize = 1e-6;

struct Level {
  std::vector<std::vector<std::uint32_t>> submeshes;
  double leastError = 0;
};

std::vector<Level> simplifiedLevels(const Mesh& mesh, std::span<const double> shares) {
  std::vector<Level> levels(shares.size());
  for (const IndexRange range : mesh.ranges) {
    Simplifier simplifier(mesh, range);
    for (std::size_t at = 0; at < shares.size(); ++at) {
      levels[at].submeshes.push_back(simplifier.simplify(shares[at]));
      levels[at].leastError = std::max(levels[at].leastError, simplifier.error());
    }
  }
  return levels;
}

// Runs the tasks side by side, as far as the job's threads allow.
void runTogether(std::size_t count, const std::function<void(std::size_t)>& task) {
  inParallel(count, 1, allowedThreads(), [&](std::size_t at, std::size_t) { task(at); });
}

TriangleBvh treeOfLevel(const Mesh& mesh, std::size_t level) {
  return {mesh.positions, mesh.indicesIn(mesh.rangeOfLevel(level))};
}

// `leastErrors` has one for each level after the first.
void stateErrors(Mesh& mesh, const TriangleBvh& full, std::span<const double> leastErrors) {
  std::vector<std::optional<TriangleBvh>> trees(leastErrors.size());
  runTogether(trees.size(), [&](std::size_t at) { trees[at] = treeOfLevel(mesh, at + 1); });
  double least = std::max(leastErrorInSize * longestSideOf(boundsOf(mesh.positions)), 1e-30);
  for (std::size_t at = 0; at < trees.size(); ++at) {
    const TriangleBvh& tree = trees[at].value();
    const double error =
        tree.farthestFrom(full, full.farthestFrom(tree, std::max(least, leastErrors[at])));
    const double stated = error * mesh.quantization.value_or(Quantization()).scale;
    mesh.levelErrors.push_back(
        static_cast<float>(std::min<double>(stated, std::numeric_limits<float>::max())));
    least = leastErrorGrowth * error;
  }
}

}  // namespace

void measureLevels(Mesh& mesh) {
  stateErrors(mesh, treeOfLevel(mesh, 0), std::vector<double>(mesh.levelCount() - 1));
}

void addLevels(Mesh& mesh, std::span<const double> shares) {
  if (shares.empty()) return;
  std::vector<Level> levels;
  std::optional<TriangleBvh> full;
  runTogether(2, [&](std::size_t task) {
    if (task == 0) levels = simplifiedLevels(mesh, shares);
    if (task == 1) full = treeOfLevel(mesh, 0);
  });
  std::vector<double> leastErrors;
  for (const Level& level : levels) {
    std::size_t count = 0;
    for (const auto& indices : level.submeshes) count += indices.size();
    if (count >= mesh.rangeOfLevel(mesh.levelCount() - 1).count) continue;
    for (const auto& indices : level.submeshes) {
      mesh.ranges.push_back({static_cast<std::uint32_t>(mesh.indices.size()),
                             static_cast<std::uint32_t>(indices.size())});
      mesh.indices.insert(mesh.indices.end(), indices.begin(), indices.end());
    }
    leastErrors.push_back(level.leastError);
  }
  stateErrors(mesh, full.value(), leastErrors);
}

}  // namespace kiln::pipeline
