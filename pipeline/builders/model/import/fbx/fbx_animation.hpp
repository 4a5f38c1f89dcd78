#pragma once

#include "pipeline/builders/model/import/fbx/fbx_nodes.hpp"

namespace kiln::pipeline {

// For each BlendShapeChannel, the tracks that its curve drives. They have no keys.
using FbxWeightTracks = std::multimap<const FbxObject*, Track>;

// Adds a clip to the scene for each take that has a curve.
void addFbxClips(const FbxDocument& document, std::span<const FbxNode> nodes,
                 const FbxWeightTracks& weights, Scene& scene);

}  // namespace kiln::pipeline
