#pragma once

#include "pipeline/builders/model/import/collada/collada_file.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

struct ColladaMaterial {
  ModelMaterial material;
  // What each image calls its set of uvs. Each instance says which set that stands for.
  std::array<std::string_view, imageRoleCount> uvSetSymbols;
};

// Reads a <material> and the common profile of its effect. It adds embedded images to the scene.
ColladaMaterial readColladaMaterial(const ColladaFile& file, XmlElement source, Scene& scene);

// Whether the extras of an effect or a geometry say that both sides are drawn.
bool isDoubleSided(XmlElement element);

}  // namespace kiln::pipeline
