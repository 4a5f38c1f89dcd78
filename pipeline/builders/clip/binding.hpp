#pragma once

#include "pipeline/builders/clip/rig.hpp"
#include "pipeline/builders/context.hpp"
#include "pipeline/builders/model/scene.hpp"

namespace kiln::pipeline {

extern const Warning otherSkeletonWarning;
extern const Warning unknownJointWarning;

// A clip whose tracks are for a rig: their nodes and weights are numbered as the built model's are,
// and their values are in its unit and axes.
using BoundClip = SceneClip;

struct Binding {
  const Source& clipFile;
  std::string_view modelPath;  // This is empty if the rig was made from the clip's own file.
  Transform unitsAndAxes;
};

// Binds the scene's first clip. The nodes and weights of another file are found by their names.
// Tracks for the nodes that the model drops are left out.
BoundClip bindClip(Scene scene, const Rig& rig, const Binding& binding, Context& context);

}  // namespace kiln::pipeline
