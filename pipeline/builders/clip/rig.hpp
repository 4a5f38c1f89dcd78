#pragma once

#include "kiln/model.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/job.hpp"

namespace kiln::pipeline {

// All that a clip needs to know of its model. It is the summary of the model's job, so a clip is
// cooked again only if this changes.
struct Rig {
  struct Joint {
    float reach =
        0;  // About how far from the node, in its own space, are the vertices that it moves.
    bool isSheared = false;  // Its parent holds a part of its transform.
  };

  std::string skeleton;       // A .kmodel for OpenGL that has only the nodes and the morph weights.
  std::vector<Joint> joints;  // One for each node.
  // For each node of the model's own Scene, its number in the skeleton, or noParent if it was
  // dropped.
  std::vector<std::uint32_t> places;
  std::set<std::string> droppedNames;
  std::string path;  // The model's run-time path.
  Settings space;    // The model's settings `scale` and `up_axis`.

  ModelView view() const { return *viewModel(bytesOf(skeleton), Target::OpenGl); }

  std::vector<std::string_view> nodeNames() const {
    const ModelView model = view();
    std::vector<std::string_view> names(model.nodeCount);
    for (std::size_t number = 0; number < names.size(); ++number)
      names[number] = model.node(number).name;
    return names;
  }
};

// clang-format off
template <typename Wire> void fields(Wire& wire, Rig::Joint& it) { wire(it.reach, it.isSheared); }
template <typename Wire> void fields(Wire& wire, Rig& it) { wire(it.skeleton, it.joints, it.places, it.droppedNames, it.path, it.space); }
// clang-format on

}  // namespace kiln::pipeline
