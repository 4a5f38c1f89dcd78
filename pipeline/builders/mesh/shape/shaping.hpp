#pragma once

#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/vectors.hpp"

namespace kiln::pipeline {

// Returns the transform from a source's space to the built file's. The settings replace what the
// source states.
Transform unitsAndAxesOf(const Conventions& stated, const Settings& settings);

// Whether `shape` will give a normal of its own to each face that a model marks as flat-shaded.
bool shadesFacesFlat(const Settings& settings, bool hasSomeNormals);

// Applies the settings that change what a mesh is: its winding, axes, scale, colours, uvs, normals
// and tangents.
void shape(SourceMesh& source, const Settings& settings, Context& context);

}  // namespace kiln::pipeline
