#pragma once

#include "pipeline/builders/model/import/collada/collada_mesh.hpp"

namespace kiln::pipeline {

// A <geometry>, with what the <controller>s around it add. A skin may be around a morph.
struct ControlledGeometry {
  struct Joint {
    std::string_view name;  // The sid, the id or the name of a node.
    Transform inverseBind;  // Takes a point from the scene's space to the joint's.
  };

  std::vector<ColladaPrimitive> primitives;
  XmlElement source;  // The <geometry> itself.
  std::vector<NamedWeight> morphWeights;
  XmlElement weightSource;  // The <source> of those, through which a clip animates them.
  std::vector<Joint> joints;
  Transform bindShape{1};  // Where the geometry was in the scene when the skin was bound.
};

// `source` is a <geometry> or a <controller>.
ControlledGeometry readControlledGeometry(ColladaFile& file, XmlElement source, Scene& scene);

}  // namespace kiln::pipeline
