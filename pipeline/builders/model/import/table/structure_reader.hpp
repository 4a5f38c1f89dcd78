#pragma once

// The lists `submeshes` and `skeleton` of a Lua or JSON mesh.

#include "pipeline/builders/model/mesh.hpp"
#include "pipeline/builders/settings.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Either divides the mesh's indices, or if it has none takes each submesh's own. The list may be
// absent.
void readSubmeshes(Value list, const Settings& settings, Mesh& mesh);
// Returns where a submesh of the list names this material, or no place if none does.
Location locateMaterial(Value list, std::string_view path);

std::vector<MeshJoint> readSkeleton(Value list);

}  // namespace kiln::pipeline
