#include "pipeline/builders/mesh/shrink/simplifier.hpp"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

#include "pipeline/builders/model/geometry.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {
namespace {

// A change from black to white counts as much as moving by this share of the mesh's size.
constexpr float colorWeight = 0.05F;

// The triangles along seams cannot go. Once few others are left, removing those too would wreck the
// shape. So one level moves a surface with uvs or colours by at most this share of its size.
constexpr float mostSlide = 0.1F;

// Returns how far all morphs together move a vertex along each axis, in the stored positions' unit.
Vector3 travelOf(const Mesh& mesh, std::size_t vertex) {
  Point sum(0);
  for (const MeshMorphs::Change& change : mesh.morphs.rows[mesh.morphRows[vertex]])
    sum += glm::abs(pointOf(change.position));
  return vectorOf(sum / double{mesh.quantization.value_or(Quantization()).scale});
}

// Returns how long one unit of the uvs is on the surface, on average.
double lengthOfUvUnit(const Mesh& mesh, std::span<const Vector2> uvs) {
  const std::vector<std::uint32_t>& indices = mesh.indices;
  double area = 0;
  double uvArea = 0;
  for (std::size_t at = 0; at < indices.size(); at += 3) {
    const auto doubleAreaIn = [&](auto pointAt) {
      return glm::length(glm::cross(pointAt(at + 1) - pointAt(at), pointAt(at + 2) - pointAt(at)));
    };
    area +=
        doubleAreaIn([&](std::size_t corner) { return pointOf(mesh.positions[indices[corner]]); });
    uvArea += doubleAreaIn([&](std::size_t corner) {
      return Point(uvs[indices[corner]][0], uvs[indices[corner]][1], 0);
    });
  }
  return uvArea > 0 ? std::sqrt(area / uvArea) : HUGE_VAL;
}

}  // namespace

Simplifier::Simplifier(const Mesh& mesh)
    : mesh_(mesh), size_(longestSideOf(boundsOf(mesh.positions))) {
  std::vector<std::uint32_t> pointOfUse;
  for (std::uint32_t submesh = 0; submesh < mesh.ranges.size(); ++submesh)
    addPointsOf(submesh, pointOfUse);
  usesOfPoints_ = Groups(pointOfUse, positions_.size());
  weighAttributes();
}

void Simplifier::addPointsOf(std::uint32_t submesh, std::vector<std::uint32_t>& pointOfUse) {
  const std::span indices = mesh_.indicesIn(mesh_.ranges[submesh]);
  const std::uint32_t first = std::ranges::min(indices);
  std::vector<meshopt_Stream> streams;
  forEachAttribute(mesh_, [&](Semantic semantic, const auto& values) {
    if (semantic != Semantic::Normal && semantic != Semantic::Tangent)
      streams.push_back({&values[first], sizeof(values[0]), sizeof(values[0])});
  });
  std::vector<Vector3> travels;
  for (std::uint32_t at = first, last = std::ranges::max(indices);
       at <= last && !mesh_.morphRows.empty(); ++at)
    travels.push_back(travelOf(mesh_, at));
  if (!travels.empty()) streams.push_back({travels.data(), sizeof(Vector3), sizeof(Vector3)});
  std::vector<std::uint32_t> local(indices.begin(), indices.end());
  for (std::uint32_t& index : local) index -= first;
  std::vector<unsigned> pointOfVertex(std::ranges::max(local) + 1);
  const std::size_t count =
      meshopt_generateVertexRemapMulti(pointOfVertex.data(), local.data(), local.size(),
                                       pointOfVertex.size(), streams.data(), streams.size());
  const auto firstPoint = static_cast<std::uint32_t>(positions_.size());
  for (const std::uint32_t index : local) triangles_.push_back(firstPoint + pointOfVertex[index]);
  positions_.resize(firstPoint + count);
  submeshes_.resize(firstPoint + count, submesh);

  for (std::uint32_t at = 0; at < pointOfVertex.size(); ++at) {
    if (pointOfVertex[at] == ~0U) continue;
    uses_.push_back(first + at);
    pointOfUse.push_back(firstPoint + pointOfVertex[at]);
    positions_[firstPoint + pointOfVertex[at]] = mesh_.positions[first + at];
  }
}

// The library measures positions in shares of the mesh's size. A uv's weight makes a texture that
// slides along the surface count as much as the surface moving that far. A palette's uvs cover
// almost no area, so the weight has a limit. A morph's moves count as the surface's own do, so that
// a flat wall keeps the vertices of its dent.
void Simplifier::weighAttributes() {
  constexpr double heaviestUv = 4;
  for (const std::vector<Vector2>* uvs : {&mesh_.uvs, &mesh_.uvs1}) {
    if (uvs->empty()) continue;
    const double weight = lengthOfUvUnit(mesh_, *uvs) / size_;
    weights_.insert(weights_.end(), 2,
                    static_cast<float>(weight < heaviestUv ? weight : heaviestUv));
  }
  if (!mesh_.colors.empty()) weights_.insert(weights_.end(), 4, colorWeight);
  if (!mesh_.morphRows.empty())
    weights_.insert(weights_.end(), 3, static_cast<float>(size_ > 0 ? 1 / size_ : 1));
  attributes_.reserve(positions_.size() * weights_.size());
  for (std::size_t point = 0; point < positions_.size() && !weights_.empty(); ++point) {
    const std::uint32_t vertex = uses_[usesOfPoints_[point][0]];
    for (const std::vector<Vector2>* uvs : {&mesh_.uvs, &mesh_.uvs1}) {
      if (!uvs->empty())
        attributes_.insert(attributes_.end(), (*uvs)[vertex].begin(), (*uvs)[vertex].end());
    }
    for (std::size_t channel = 0; channel < 4 && !mesh_.colors.empty(); ++channel)
      attributes_.push_back(static_cast<float>(mesh_.colors[vertex][channel]) / 0xFFFF);
    if (!mesh_.morphRows.empty())
      std::ranges::copy(travelOf(mesh_, vertex), std::back_inserter(attributes_));
  }
}

std::vector<std::uint32_t> Simplifier::collapseEdges(std::size_t wanted, unsigned options,
                                                     float& error) const {
  std::vector<std::uint32_t> result(triangles_.size());
  result.resize(meshopt_simplifyWithAttributes(
      result.data(), triangles_.data(), triangles_.size(), positions_[0].data(), positions_.size(),
      sizeof(Vector3), attributes_.data(), weights_.size() * sizeof(float), weights_.data(),
      weights_.size(), nullptr, wanted, weights_.empty() ? 1 : mostSlide, options, &error));
  return result;
}

// Each corner gets the vertex whose normal is nearest to its triangle's.
SimplifiedLevel Simplifier::toVertices() const {
  std::vector<std::vector<std::uint32_t>> lists(mesh_.ranges.size());
  for (std::size_t at = 0; at < triangles_.size(); at += 3) {
    const auto corner = [&](std::size_t step) {
      return pointOf(positions_[triangles_[at + step]]);
    };
    const Point normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    const auto likeness = [&](std::uint32_t use) {
      return mesh_.normals.empty() ? 0 : glm::dot(normal, pointOf(mesh_.normals[uses_[use]]));
    };
    for (const std::uint32_t point : std::span(triangles_).subspan(at, 3)) {
      lists[submeshes_[triangles_[at]]].push_back(
          uses_[std::ranges::max(usesOfPoints_[point], {}, likeness)]);
    }
  }
  SimplifiedLevel level{.slide = slide_};
  for (const std::vector<std::uint32_t>& list : lists) {
    level.indices.insert(level.indices.end(), list.begin(), list.end());
    level.counts.push_back(static_cast<std::uint32_t>(list.size()));
  }
  return level;
}

// Seams or loose pieces may stop the collapses early. A mesh with only positions and normals then
// has its nearby points joined. Joining would smear a texture, so any other mesh loses its smallest
// loose pieces.
SimplifiedLevel Simplifier::simplify(double share) {
  const std::size_t wanted = std::min(
      triangles_.size(),
      3 * std::max<std::size_t>(
              static_cast<std::size_t>(share * static_cast<double>(mesh_.indices.size()) / 3), 1));
  float error = 0;
  std::vector<std::uint32_t> result = collapseEdges(wanted, 0, error);
  if (result.size() > wanted + wanted / 2) {
    std::vector<std::uint32_t> coarse(triangles_.size());
    float coarseError = error;
    if (weights_.empty() && mesh_.joints.empty() && mesh_.ranges.size() == 1) {
      coarse.resize(meshopt_simplifySloppy(coarse.data(), triangles_.data(), triangles_.size(),
                                           positions_[0].data(), positions_.size(), sizeof(Vector3),
                                           wanted, 1, nullptr));
    } else {
      coarse = collapseEdges(wanted, meshopt_SimplifyPrune, coarseError);
    }
    if (coarse.size() > wanted / 4) result = std::move(coarse);
  }
  if (!result.empty()) triangles_ = std::move(result);
  if (!weights_.empty()) slide_ = std::max(slide_, error * size_);
  return toVertices();
}

}  // namespace kiln::pipeline
