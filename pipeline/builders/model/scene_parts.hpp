// In a build, a model is read once, by an import job that has no target. That job keeps the scene
// in these parts (builders/parts.hpp), and the functions below read back only what their caller
// needs:
//
//   outline      the counts, the clips' names, and what is wrong or left out
//   conventions  the unit and axes
//   nodes        the tree
//   instances    which geometry is at which node, with its skin
//   tree         what only `models` needs: attachments, the clips' durations, and of each geometry
//                its materials and its reach
//   geometry N   vertices and triangles
//   clip N
//   material N
//   label N      what a mesh needs of that material: its name and its uv plan
//   image HASH   an embedded image's file
#pragma once

#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/model/flatten/flatten.hpp"

namespace kiln::pipeline {

extern const AssetType importType;

// The scene without its images, and with only the names of its materials and clips. Outside a build
// this imports the model itself, and gives all of it.
SceneForMesh sceneForMesh(const std::string& model, Context& context);

// Likewise, but with the attachments and the clips' durations. In a build only the geometries under
// a skin have their vertices.
Scene sceneForTree(const std::string& model, Context& context);

// A scene that has only these instances, their geometries and these materials. This works only in a
// build.
SceneForMesh sceneOfInstances(const std::string& model, std::vector<Instance> instances,
                              std::span<const SharedMaterial> materials, Context& context);

// A scene that has at least its nodes and its conventions, and of the clips only this one.
Scene sceneOfClip(const std::string& model, std::size_t number, Context& context);

std::vector<ModelMaterial> importedMaterials(const std::string& model,
                                             std::span<const std::size_t> numbers,
                                             Context& context);
Contents importedImage(const std::string& model, Hash contents, Context& context);

}  // namespace kiln::pipeline
