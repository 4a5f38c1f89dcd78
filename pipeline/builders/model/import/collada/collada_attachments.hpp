#pragma once

#include "pipeline/builders/model/import/collada/collada_file.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

// Adds a <node>'s cameras, its lights and the properties in its <extra> to the scene, in which it
// has this place.
void addColladaAttachments(const ColladaFile& file, XmlElement node, std::size_t place,
                           Scene& scene);

}  // namespace kiln::pipeline
