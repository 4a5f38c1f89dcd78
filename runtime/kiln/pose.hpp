// A pose is a LocalTransform for each node of a model, in memory that the game owns. These
// functions turn it into the matrices that a shader needs. None allocates, and each takes time in
// proportion to what it writes.
#pragma once

#include "kiln/model.hpp"

namespace kiln {

// Writes the pose that the source file has. `pose` has an item for each node.
void makeRestPose(const ModelView& model, std::span<LocalTransform> pose);

// Writes, for each node, the matrix from its space to the model's. Both spans have an item for each
// node.
void makeNodeMatrices(const ModelView& model, std::span<const LocalTransform> pose,
                      std::span<Matrix> nodeMatrices);

// Writes, for each joint of the node's skin, the matrix from its mesh's space to the model's.
// `skinMatrices` has Node::jointCount items.
void makeSkinMatrices(const ModelView& model, std::size_t node,
                      std::span<const Matrix> nodeMatrices, std::span<Matrix> skinMatrices);

}  // namespace kiln
