// A pose says where each node of a model is, in memory that the game owns. clip.hpp fills one from
// an animation. These functions mix poses, and turn one into the matrices that a shader needs.
//
// None allocates, each takes time in proportion to the model's nodes or joints, and each gives the
// same bits on every processor.
#pragma once

#include "kiln/model.hpp"

namespace kiln {

struct Pose {
  std::span<LocalTransform> transforms;  // ModelView::nodeCount of them.
  std::span<float> morphWeights;         // ModelView::morphWeightCount of them.
};

// Writes the pose that the source file has.
void makeRestPose(const ModelView& model, Pose pose);

// Moves `pose` towards `other`: not at all with a weight of 0, and all the way with 1. Rotations
// take the shorter way. A mask has a factor for each node's weight, and an empty one means all 1.
//
// To mix more than two poses, blend in each with its weight over the sum of the weights so far.
void blendPose(const ModelView& model, Pose pose, Pose other, float weight,
               std::span<const float> mask = {});

// Applies a pose from an additive clip on top of `pose`. The weight and the mask are as above.
void addPose(const ModelView& model, Pose pose, Pose additive, float weight,
             std::span<const float> mask = {});

// Writes a mask that is 1 for a node and all below it, such as an upper body, and 0 for the rest.
void makeMask(const ModelView& model, std::size_t top, std::span<float> mask);

// Writes, for each node, the matrix from its space to the model's.
void makeNodeMatrices(const ModelView& model, Pose pose, std::span<Matrix> nodeMatrices);

// Writes, for each joint of the node's skin, the matrix from its mesh's space to the model's.
// `skinMatrices` has Node::jointCount items.
void makeSkinMatrices(const ModelView& model, std::size_t node,
                      std::span<const Matrix> nodeMatrices, std::span<Matrix> skinMatrices);

}  // namespace kiln
