#pragma once

#include "pipeline/builders/model/groups.hpp"
#include "pipeline/builders/model/mesh.hpp"

namespace kiln::pipeline {

// The triangles of one level of detail.
struct SimplifiedLevel {
  std::vector<std::uint32_t> indices;
  std::vector<std::uint32_t> counts;  // How many of the indices each submesh has.
  double slide = 0;  // An estimate of how far the surface has moved, with the texture on it.
};

// Makes ever simpler versions of a mesh, each from the one before. They use the mesh's own
// vertices. No triangle joins vertices across a seam of the uvs, the colours, the skin or the
// materials.
//
// A faceted model would be all seams. So the vertices of a submesh that differ only in their
// normals and tangents are simplified as one point.
class Simplifier {
 public:
  explicit Simplifier(const Mesh& mesh);

  // Returns about this share of the mesh's triangles, or more where its seams allow no fewer.
  SimplifiedLevel simplify(double share);

 private:
  void addPointsOf(std::uint32_t submesh, std::vector<std::uint32_t>& pointOfUse);
  void weighAttributes();
  std::vector<std::uint32_t> collapseEdges(std::size_t wanted, unsigned options,
                                           float& error) const;
  SimplifiedLevel toVertices() const;

  const Mesh& mesh_;
  double size_;
  std::vector<std::uint32_t> triangles_;  // The last result, as points.
  std::vector<Vector3> positions_;        // One for each point.
  std::vector<std::uint32_t> submeshes_;  // Likewise.
  std::vector<std::uint32_t> uses_;       // Each vertex, once for each submesh that has it.
  Groups usesOfPoints_;                   // For each point, its places in uses_.
  std::vector<float> attributes_;         // For each point, one number for each weight.
  std::vector<float> weights_;
  double slide_ = 0;
};

}  // namespace kiln::pipeline
