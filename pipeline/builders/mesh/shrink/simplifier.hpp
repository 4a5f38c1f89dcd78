#pragma once

#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// Makes ever simpler versions of one submesh, each from the one before. They use the mesh's own
// vertices. No triangle joins vertices across a seam of the uvs, the colours or the skin.
class Simplifier {
 public:
  Simplifier(const Mesh& mesh, IndexRange range);

  // Returns about this share of the submesh's triangles, or more where its seams allow no fewer.
  std::vector<std::uint32_t> simplify(double share);
  // An estimate of how far the surface, and the texture on it, has moved so far.
  double error() const { return error_; }

 private:
  void joinVertices(std::span<const std::uint32_t> indices);
  void weighAttributes(std::span<const std::uint32_t> indices);
  std::vector<std::uint32_t> collapseEdges(std::size_t wanted, unsigned options,
                                           float& error) const;
  std::vector<std::uint32_t> toVertices(std::vector<std::uint32_t> triangles) const;

  // A faceted model would be all seams, so the vertices that differ only in their normals and
  // tangents are simplified as one point.
  const Mesh& mesh_;
  std::size_t fullCount_;
  std::vector<std::uint32_t> triangles_;  // The last result, as points.
  std::vector<Vector3> positions_;        // One for each point.
  std::vector<std::uint32_t> vertices_;   // Those of each point, one point after another.
  std::vector<std::uint32_t> starts_;     // Where each point's are in vertices_, and then the end.
  std::vector<float> attributes_;         // For each point, one number for each weight.
  std::vector<float> weights_;
  double error_ = 0;
};

}  // namespace kiln::pipeline
