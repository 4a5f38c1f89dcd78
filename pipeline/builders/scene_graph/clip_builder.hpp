// The jobs that build clips: those of a model's own file, and the entries of the list `clips`. Each
// reads one clip from the import and the Rig of its model, and has ../clip cook it.
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/clip/clip_choice.hpp"
#include "pipeline/builders/scene_graph/built_model.hpp"

namespace kiln::pipeline {

extern const AssetType clipType;

std::vector<ListedClip> registerClipsOfModel(std::span<const ChosenClip> clips, const Job& model,
                                             Context& context);

}  // namespace kiln::pipeline
