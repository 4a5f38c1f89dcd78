#include "pipeline/builders/mesh/shrink/levels.hpp"

#include <algorithm>
#include <chrono>
#include <future>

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

// Measures one level after another against the full mesh.
class ErrorMeter {
 public:
  explicit ErrorMeter(const Mesh& mesh)
      : mesh_(mesh),
        full_(mesh.positions, mesh.indicesIn(mesh.rangeOfLevel(0))),
        least_(std::max(leastErrorInSize * longestSideOf(boundsOf(mesh.positions)), 1e-30)) {}

  // `threadCount` is asked before each pass, since a thread may have come free.
  float measure(std::span<const std::uint32_t> level, double leastError,
                const std::function<unsigned()>& threadCount) {
    const TriangleBvh tree(mesh_.positions, level);
    double error = full_.farthestFrom(tree, std::max(least_, leastError), threadCount());
    error = tree.farthestFrom(full_, error, threadCount());
    least_ = leastErrorGrowth * error;
    const double stated = error * mesh_.quantization.value_or(Quantization()).scale;
    return static_cast<float>(std::min<double>(stated, std::numeric_limits<float>::max()));
  }

 private:
  const Mesh& mesh_;
  TriangleBvh full_;
  double least_;
};

// Hands over each level through its promise as soon as the level is made, and likewise an
// exception.
void simplifyInTurn(const Mesh& mesh, std::span<const double> shares,
                    std::vector<std::promise<SimplifiedLevel>> promises) {
  std::size_t at = 0;
  try {
    for (Simplifier simplifier(mesh); at < shares.size(); ++at)
      promises[at].set_value(simplifier.simplify(shares[at]));
  } catch (...) {
    promises[at].set_exception(std::current_exception());
  }
}

void appendLevel(const SimplifiedLevel& level, Mesh& mesh) {
  auto first = static_cast<std::uint32_t>(mesh.indices.size());
  for (const std::uint32_t count : level.counts)
    mesh.ranges.push_back({std::exchange(first, first + count), count});
  mesh.indices.insert(mesh.indices.end(), level.indices.begin(), level.indices.end());
}

}  // namespace

void measureLevels(Mesh& mesh) {
  ErrorMeter meter(mesh);
  for (std::size_t level = 1; level < mesh.levelCount(); ++level)
    mesh.levelErrors.push_back(
        meter.measure(mesh.indicesIn(mesh.rangeOfLevel(level)), 0, allowedThreads));
}

// If the job may have a second thread, that one simplifies while this one measures.
void addLevels(Mesh& mesh, std::span<const double> shares) {
  if (shares.empty()) return;
  std::vector<std::promise<SimplifiedLevel>> promises(shares.size());
  std::vector<std::future<SimplifiedLevel>> coming;
  std::ranges::transform(promises, std::back_inserter(coming),
                         &std::promise<SimplifiedLevel>::get_future);
  const bool hasHelper = allowedThreads() > 1;
  const std::shared_future<void> simplifying =
      std::async(hasHelper ? std::launch::async : std::launch::deferred,
                 [&] { simplifyInTurn(mesh, shares, std::move(promises)); });
  if (!hasHelper) simplifying.get();
  const auto freeThreads = [&] {
    return allowedThreads() -
           (simplifying.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? 0 : 1);
  };

  ErrorMeter meter(mesh);
  std::vector<SimplifiedLevel> levels;
  for (std::future<SimplifiedLevel>& next : coming) {
    SimplifiedLevel level = next.get();
    if (level.indices.size() >= (levels.empty() ? mesh.indices : levels.back().indices).size())
      continue;
    mesh.levelErrors.push_back(meter.measure(level.indices, level.slide, freeThreads));
    levels.push_back(std::move(level));
  }
  simplifying.get();
  for (const SimplifiedLevel& level : levels) appendLevel(level, mesh);
}

}  // namespace kiln::pipeline
