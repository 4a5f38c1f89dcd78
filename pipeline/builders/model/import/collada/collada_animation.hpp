#pragma once

#include "pipeline/builders/model/import/collada/collada_file.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Where the things that a <channel> can name are in the scene. One element may be in several
// places.
struct ColladaTargets {
  std::multimap<XmlElement, std::size_t> nodes;
  // For the <source> of a morph's weights, a node and where they start among its own.
  std::multimap<XmlElement, std::pair<std::size_t, std::size_t>> weights;
};

// Adds a clip for each <animation_clip>. If there are none, all the animations are one clip.
void addColladaClips(ColladaFile& file, const ColladaTargets& targets, Scene& scene);

}  // namespace kiln::pipeline
