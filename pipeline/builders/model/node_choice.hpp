// The settings that choose which of a model's nodes and clips are built.
#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

extern const Setting dropClipsSetting;
extern const Setting dropNodesSetting;
extern const Setting keepClipsSetting;
extern const Setting keepNodesSetting;
extern const Warning unknownClipWarning;
extern const Warning unknownNodeWarning;

// Says for each node whether the job's settings keep it, and reports the names that fit no node. A
// node that neither setting names shares the fate of its parent.
std::vector<bool> keptNodes(std::span<const SceneNode> nodes, const Job& job, Context& context);

// Likewise for each clip.
std::vector<bool> keptClips(std::span<const SceneClip> clips, const Job& job, Context& context);

// Reports that `setting` names a clip that is not among `names`, the clips of the job's source.
void reportUnknownClip(std::string_view name, std::vector<std::string_view> names,
                       const Setting& setting, const Job& job, Context& context);

}  // namespace kiln::pipeline
