#pragma once

#include "pipeline/builders/model/import/fbx/fbx_nodes.hpp"

namespace kiln::pipeline {

// Adds a node's camera, its light and the properties that the artist gave it.
void addFbxAttachments(const FbxDocument& document, const FbxNode& node, Attachments& all);

}  // namespace kiln::pipeline
