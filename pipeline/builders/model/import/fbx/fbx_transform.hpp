// Works out a node's transform from its properties, at rest or at a moment of a clip.
#pragma once

#include "pipeline/builders/model/decomposition.hpp"
#include "pipeline/builders/model/import/fbx/fbx_document.hpp"

namespace kiln::pipeline {

// The values of the three properties that clips animate.
struct FbxPose {
  Point translation;
  glm::dmat3 rotation;
  Point scale;
};

// The scales that a node hands on to its children.
struct FbxScales {
  Point own{1};        // Along its own axes. With the InheritTypes 0 and 2 it includes `inherited`.
  Point inherited{1};  // The scale of its ancestors that applies along its own axes.

  bool operator==(const FbxScales&) const = default;
};

// A transform from a node's space to its parent's. First comes `pose`, and then `undoing`, which
// takes back a parent's uneven scale. Together they may shear, so that needs a node of its own.
struct FbxPlacement {
  FbxPose pose;
  Point undoing{1};
  FbxScales scales;

  Transform matrix() const;  // Of `pose` alone.
  LocalTransform parts() const;
};

// The properties of a node that clips do not animate.
class FbxTransform {
 public:
  explicit FbxTransform(const FbxProperties& properties);

  // InheritType 1 is the usual product of matrices. With 0 the parent's scale applies along the
  // child's own axes, so nothing shears. With 2, Maya's segment scale compensation, the parent's
  // own scale only moves the child.
  bool undoesParentScale() const { return inheritType_ == 0 || inheritType_ == 2; }
  bool takesParentScale() const { return inheritType_ == 0; }

  // Takes Euler angles in degrees, in the node's own order of axes.
  glm::dmat3 rotationOf(Point degrees) const;
  FbxPlacement place(const FbxPose& pose, const FbxScales& parent) const;

 private:
  double inheritType_;
  double order_ = 0;
  glm::dmat3 before_{1};
  glm::dmat3 after_{1};
  Point rotationOffset_, rotationPivot_, scalingOffset_, scalingPivot_;
};

// Returns the transform that moves a node's own mesh, and not its children.
Transform geometricTransformOf(const FbxProperties& properties);

}  // namespace kiln::pipeline
