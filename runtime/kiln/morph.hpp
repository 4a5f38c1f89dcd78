// Morph targets, or blend shapes. A mesh of a model stores only the vertices that each one moves.
// Morph a mesh before it is skinned.
#pragma once

#include <algorithm>
#include <limits>

#include "kiln/mesh.hpp"

namespace kiln {

// Says how much of a shape applies at each value of its weight. Most targets are one shape, whose
// share is just the weight. One with in-between shapes is several, which take over from each other.
struct MorphStops {
  float full = 1;  // The share is 1 at this weight.
  // On either side of that, it follows a straight line that is 0 at one of these.
  float zeroForLess = 0;
  float zeroForMore = 0;
  // Outside these weights it is 0.
  float least = -std::numeric_limits<float>::infinity();
  float most = std::numeric_limits<float>::infinity();

  float shareAt(float weight) const {
    const float zero = weight < full ? zeroForLess : zeroForMore;
    return weight < least || weight > most ? 0 : (weight - zero) / (full - zero);
  }
};

struct MorphShape {
  std::uint32_t weight;  // Its weight's place among those of the node, Node::morphWeights.
  MorphStops stops;
  IndexRange deltas;  // Numbers for morphDelta, in the order of their vertices.
};

// What a shape adds to one vertex. The position is in the model's units, even if the mesh is
// quantized.
struct MorphDelta {
  std::uint32_t vertex;
  std::array<float, 3> position;
  std::array<float, 3> normal;
};

// These three are for a game that morphs on the GPU. MeshView::morphShapeCount says how many shapes
// there are.
MorphShape morphShape(const MeshView& mesh, std::size_t number);
std::uint32_t morphDeltaCount(const MeshView& mesh);
MorphDelta morphDelta(const MeshView& mesh, std::size_t number);

// Writes each vertex's position and normal under a node's morph weights, which are a part of
// Pose::morphWeights. Weights that are not given count as 0. Each span has an item for each vertex,
// but `normals` may be empty. The normals are not made unit length again, since a shader does that.
// It allocates nothing, and takes time in proportion to the vertices and the deltas that apply.
void morphVertices(const MeshView& mesh, std::span<const float> weights,
                   std::span<std::array<float, 3>> positions,
                   std::span<std::array<float, 3>> normals);

// The sections that a mesh has for them.
inline constexpr Tag morphShapesTag{'M', 'R', 'P', 'H'};
inline constexpr Tag morphDeltasTag{'D', 'L', 'T', 'A'};

}  // namespace kiln
